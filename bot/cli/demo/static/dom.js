/** @typedef {Node | string | false | null | undefined} Child */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * An element. A child that is a string stays text, and one that is empty is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Child | Child[])[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().flatMap((child) => child || []));
  return made;
}

/**
 * A button of a list: a menu's option, or a command.
 * @param {string} label
 * @param {string | undefined} detail
 * @param {() => void} onclick
 * @param {Child} [icon]
 */
export function choice(label, detail, onclick, icon) {
  const words = element(
    "span",
    {},
    element("b", {}, label),
    detail && element("small", {}, detail),
  );
  return element("button", { type: "button", className: "choice", onclick }, icon, words);
}
