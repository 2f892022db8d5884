/** An element. A child that is a string stays text, and one that is empty is left out. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(Boolean));
  return made;
}

/** A button of a list: a menu's option, or a command. */
export function choice(label, detail, onclick, icon) {
  const words = element("span", {}, element("b", {}, label), detail && element("small", {}, detail));
  return element("button", { type: "button", className: "choice", onclick }, icon, words);
}
