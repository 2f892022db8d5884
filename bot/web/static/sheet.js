// A question, a list or a review. It covers the board, unless it has a position to show there.

import { byId, element } from "./dom.js";
import { buttonsOf, linesOf } from "./text.js";

/** @import {Part, Sheet as Content} from "./protocol.js" */
/** @import {Press} from "./text.js" */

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
  const menu = element(
    "select",
    { ariaLabel: prompt, onchange: () => press(action, menu.value) },
    element("option", { disabled: true, selected: true }, prompt),
    ...options.map(({ label, value }) => element("option", { value }, label)),
  );
  return menu;
}

export class Sheet {
  /** @type {Content | null} */
  content = null;
  /** @type {Part[]} The last picture, which stays in sight while its game is stepped through. */
  #chart = [];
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
    addEventListener("keydown", ({ key }) => key === "Escape" && this.close());
  }

  /** @param {Content} content */
  open(content) {
    const [dialog, parts] = [this.#dialog, byId("parts")];
    const pictures = content.parts.filter((part) => "picture" in part);
    if (pictures.length || !content.board) this.#chart = pictures;
    const shown = pictures.length ? content.parts : [...this.#chart, ...content.parts];
    const pressed = parts.contains(document.activeElement) && document.activeElement?.textContent;
    if (Boolean(content.board) !== Boolean(this.content?.board)) dialog.close();
    this.content = content;
    parts.replaceChildren(...shown.map((part) => partOf(part, this.#press)));
    document.body.classList.toggle("studying", content.board !== null);
    if (content.board) dialog.show();
    else dialog.showModal();
    // Enter can then go on stepping.
    const again = [...parts.querySelectorAll("button")].find((b) => b.textContent === pressed);
    (again && !again.disabled && content.board ? again : parts).focus();
    this.#onChange();
  }

  close() {
    if (!this.content) return;
    this.content = null;
    this.#chart = [];
    document.body.classList.remove("studying");
    this.#dialog.close();
    byId("parts").replaceChildren();
    this.#onChange();
  }
}
