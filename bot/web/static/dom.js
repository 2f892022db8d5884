// Making and finding elements. Strings only ever become text.

const SVG = "http://www.w3.org/2000/svg";

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Node[]} children
 */
export function vector(tag, attributes, ...children) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * One of the shapes that the bot's pictures are drawn with.
 * @param {string} name
 * @param {string} className
 */
export function art(name, className) {
  const shape = vector("use", { href: `art/shapes.svg#${name}` });
  return vector("svg", { class: className, "aria-hidden": "true" }, shape);
}

/**
 * Setting an attribute to the value that it has would still cost the browser work.
 * @param {Element} target
 * @param {string} name
 * @param {string | boolean} value
 */
export function update(target, name, value) {
  if (target.getAttribute(name) !== String(value)) target.setAttribute(name, String(value));
}

/**
 * @param {HTMLElement} target
 * @param {import("./layout.js").Box} box
 */
export function placed(target, { x, y, width, height }) {
  const [left, top] = [`${x}px`, `${y}px`];
  Object.assign(target.style, { left, top, width: `${width}px`, height: `${height}px` });
  return target;
}
