// All that is around the table: the heading, the clock, the note, the tools and the toast.

import { byId, element, update } from "./dom.js";
import { buttonsOf, linesOf, plain } from "./text.js";

/** @import {Board, Text, View} from "./protocol.js" */
/** @import {Press} from "./text.js" */

const TOAST_MS = 2500;
const TOAST_MS_A_LETTER = 45;
const CLOCK_SECONDS = 3600; // with longer to go, the note's words are enough
const HURRY_SECONDS = 60;

/** @type {Map<string, string>} */
const drawn = new Map();
let toastTimer = 0;
let clockTimer = 0;

/**
 * What has not changed is left alone, so that it keeps the focus and is not read out again.
 * @template Content
 * @param {string} id
 * @param {Content} content
 * @param {(content: Content) => (Node | string)[]} draw
 */
function fill(id, content, draw) {
  const key = JSON.stringify(content, (name, value) => (name === "until" ? null : value));
  if (drawn.get(id) !== key) byId(id).replaceChildren(...draw(content));
  drawn.set(id, key);
}

/** @param {Board | null} board */
export function showHeading(board) {
  fill("title", board?.title ?? "Penguin", (title) => {
    document.title = title;
    return [title];
  });
  fill("status", board?.status ?? "", (status) =>
    status.split(/(?<=·) /).flatMap((fact) => [element("span", {}, fact), " "]),
  );
}

/**
 * @param {View | null} view
 * @param {Press} press
 */
export function showNote(view, press) {
  const rule = view?.state === "playing" && view.rule ? plain(view.rule, true) : [];
  fill("text", view?.text.length ? view.text : rule, linesOf);
  fill("buttons", view?.buttons ?? [], (buttons) => buttonsOf(buttons, press));
  update(document.body, "data-state", view?.piles.length ? view.state : "bare");
}

/**
 * A tool that can't be used just now keeps its place, so that the others stay under the thumb.
 * @param {Record<string, boolean>} usable By id.
 */
export function showTools(usable) {
  for (const [id, may] of Object.entries(usable)) update(byId(id), "aria-disabled", !may);
}

/** @param {number | null} seconds */
export function startClock(seconds) {
  const clock = byId("clock");
  const end = Date.now() + 1000 * (seconds ?? 0);
  const tick = () => {
    const left = Math.max(Math.ceil((end - Date.now()) / 1000), 0);
    const digits = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    clock.textContent = left > CLOCK_SECONDS ? "" : digits;
    clock.classList.toggle("hurry", left <= HURRY_SECONDS);
  };
  clearInterval(clockTimer);
  clock.textContent = "";
  if (seconds === null) return;
  tick();
  clockTimer = setInterval(tick, 250);
}

export function clearToast() {
  byId("toast").replaceChildren();
}

/** @param {Text} text */
export function toast(text) {
  const box = byId("toast");
  // An open sheet would cover it.
  (document.querySelector("dialog:modal") ?? byId("note").parentElement)?.prepend(box);
  box.replaceChildren(...linesOf(text));
  clearTimeout(toastTimer);
  const ms = TOAST_MS + TOAST_MS_A_LETTER * (box.textContent?.length ?? 0);
  toastTimer = setTimeout(clearToast, ms);
}
