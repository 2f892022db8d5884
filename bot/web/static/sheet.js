// A question, a list or a review. It covers the board, unless it has a position to show there.

import { byId, element } from "./dom.js";
import { buttonsOf, linesOf } from "./text.js";

/** @import {Bar, Part, Sheet as Content} from "./protocol.js" */
/** @import {Press} from "./text.js" */

/** @type {Record<string, string>} A key presses the button that bears its sign. */
const STEPS = { ArrowLeft: "◀", ArrowRight: "▶" };

const buttons = () => [...byId("parts").querySelectorAll("button")];

/**
 * @param {Part} part
 * @param {Press} press
 */
function partOf(part, press) {
  if ("text" in part) return element("div", { className: "lines" }, ...linesOf(part.text));
  if ("picture" in part) return element("img", { src: part.picture, alt: part.alt });
  if ("buttons" in part) {
    return element("div", { className: "buttons" }, ...buttonsOf(part.buttons, press));
  }
  const { prompt, action, options } = part.menu;
  if (options.some(({ move }) => move)) return "";
  const menu = element(
    "select",
    { ariaLabel: prompt, onchange: () => press(action, menu.value) },
    element("option", { disabled: true, selected: true }, prompt),
    ...options.map(({ label, value }) => element("option", { value }, label)),
  );
  return menu;
}

/**
 * A review's chart as a strip, which marks the move on the board, and leads to any other.
 * @param {Bar[]} bars
 * @param {number} shown
 * @param {Press} press
 */
function stripOf(bars, shown, press) {
  const most = Math.max(...bars.map(({ needed }) => needed ?? 0), 1);
  const current = bars.find(({ number }) => number >= shown);
  const strip = element("div", { id: "chart", ariaHidden: "true" });
  for (const one of bars) {
    const bar = element("i", { className: one.quality, onclick: () => press(one.action) });
    bar.style.setProperty("--part", String((one.needed ?? most) / most));
    bar.classList.toggle("current", one === current);
    strip.append(bar);
  }
  return strip;
}

/** @param {Part[]} parts */
export function offersIn(parts) {
  const menus = parts.filter((part) => "menu" in part);
  return menus.flatMap(({ menu: { action, options } }) =>
    options.flatMap(({ move, value }) => (move ? [{ ...move, action, value }] : [])),
  );
}

export class Sheet {
  /** @type {Content | null} */
  content = null;
  /** @type {Bar[]} The last review's, which stays in sight while its game is stepped through. */
  #chart = [];
  /** @type {string[]} The labels of the buttons that were pressed since it was drawn. */
  #presses = [];
  #dialog = /** @type {HTMLDialogElement} */ (byId("sheet"));
  #press;
  #onChange;

  /**
   * @param {Press} press
   * @param {() => void} onChange
   */
  constructor(press, onChange) {
    this.#press = press;
    this.#onChange = onChange;
    byId("close").onclick = () => this.close();
    this.#dialog.onclick = ({ target }) => target === this.#dialog && this.close();
    this.#dialog.onclose = () => this.#dialog.open || this.close();
    byId("parts").addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement) this.#presses.push(target.textContent);
    });
    addEventListener("keydown", ({ key, target, defaultPrevented }) => {
      if (defaultPrevented && this.offers.length) return; // the keys are choosing a move
      if (key === "Escape") this.close();
      if (!(key in STEPS) || target instanceof HTMLSelectElement) return;
      buttons()
        .find((button) => button.textContent.includes(STEPS[key]))
        ?.click();
    });
  }

  /** The moves that can be picked from its menus by making them. */
  get offers() {
    return offersIn(this.content?.parts ?? []);
  }

  /** @param {Content} content */
  open(content) {
    const [dialog, parts] = [this.#dialog, byId("parts")];
    if (content.chart?.length) this.#chart = content.chart;
    const [pressed, ...more] = this.#presses.splice(0);
    if (Boolean(content.board) !== Boolean(this.content?.board)) dialog.close();
    this.content = content;
    parts.replaceChildren(...content.parts.map((part) => partOf(part, this.#press)));
    if (content.number && this.#chart.length) {
      parts.append(stripOf(this.#chart, content.number, this.#press));
    }
    parts.classList.toggle("review", Boolean(content.chart?.length));
    document.body.classList.toggle("studying", content.board !== null);
    if (content.board) dialog.show();
    else dialog.showModal();
    const again = content.board && buttons().find((b) => b.textContent === pressed && !b.disabled);
    (again || parts).focus();
    this.#onChange();
    // Steps that were asked for before this one arrived are taken one after another.
    if (again && more[0] === pressed && Object.values(STEPS).some((s) => pressed.includes(s))) {
      again.click();
      this.#presses.push(...more.slice(1));
    }
  }

  close() {
    if (!this.content) return;
    this.content = null;
    this.#chart = [];
    this.#presses = [];
    document.body.classList.remove("studying");
    this.#dialog.close();
    byId("parts").replaceChildren();
    this.#onChange();
  }
}
