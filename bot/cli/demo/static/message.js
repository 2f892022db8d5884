// A message and its components, with the menus and forms that they open.
import { byId, choice, element } from "./dom.js";
import { emoji, link, markdown, time } from "./markdown.js";

/** @import {Child} from "./dom.js" */
/** @import {Client, Component, Form, Message, Option} from "./events.js" */

const [ROW, BUTTON, MENU, TEXT_BOX, ROLE_MENU, TEXT, GALLERY, FILE, LABEL] = [
  1, 2, 3, 4, 6, 10, 12, 13, 18,
];
/** @type {Record<number, string>} */
const BUTTON_STYLES = { 1: "primary", 3: "success", 4: "danger" };
const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));

/**
 * @param {string} title
 * @param {Child | Child[]} content
 */
function openSheet(title, content) {
  sheet.ariaLabel = title;
  sheet.replaceChildren(element("div", {}, element("h2", {}, title), content));
  sheet.showModal();
}

/**
 * @param {Form} form
 * @param {string} on
 * @param {Client["send"]} send
 */
export function openForm(form, on, send) {
  const fields = form.components.map(({ label, component }) => {
    const { custom_id: name, placeholder = "", required } = component;
    const properties = { name, placeholder, required, maxLength: 4000 };
    return element("label", {}, label, element("input", { ...properties, autocomplete: "off" }));
  });
  const onsubmit = () => {
    const components = [...new FormData(made)].map(([custom_id, value]) => ({
      type: LABEL,
      component: { type: TEXT_BOX, custom_id, value },
    }));
    send({ use: { custom_id: form.custom_id, components }, on });
  };
  const submit = element("button", { className: "primary" }, "Submit");
  const made = element("form", { method: "dialog", onsubmit }, fields, submit);
  openSheet(form.title, made);
}

/**
 * @param {Message} message
 * @param {{url: string}} attachment
 */
function file(message, { url }) {
  const name = url.replace("attachment://", "");
  return { name, address: `data:application/octet-stream;base64,${message.files[name]}` };
}

/**
 * @param {Component} part
 * @param {Message} message
 * @param {Client} client
 * @returns {Node | Node[]}
 */
function component(part, message, client) {
  const use = (more = {}) => {
    const data = { component_type: part.type, custom_id: part.custom_id, ...more };
    client.send({ use: data, on: message.id });
  };
  const inner = () => part.components.flatMap((one) => component(one, message, client));
  switch (part.type) {
    case TEXT:
      return element("div", { className: "text" }, markdown(part.content));
    case ROW:
      return element("div", { className: "row" }, inner());
    case BUTTON: {
      const className = `button ${BUTTON_STYLES[part.style] ?? ""}`;
      const face = [part.emoji && emoji(part.emoji), part.label && element("span", {}, part.label)];
      if (part.url) return link(part.url, { className }, face);
      return element("button", { className, disabled: part.disabled, onclick: () => use() }, face);
    }
    case MENU:
    case ROLE_MENU: {
      const options = part.options ?? client.roles;
      /** @param {Option} option */
      const offer = (option) => {
        const pick = () => {
          sheet.close();
          use({ values: [option.value] });
        };
        return choice(option.label, option.description, pick, option.emoji && emoji(option.emoji));
      };
      const onclick = () => openSheet(part.placeholder, options.map(offer));
      const words = options.find((option) => option.default)?.label ?? part.placeholder;
      const properties = { className: "menu", ariaHasPopup: "dialog", disabled: part.disabled };
      return element("button", { ...properties, onclick }, element("span", {}, words));
    }
    case GALLERY:
      return part.items.map(({ media, description: alt }) =>
        element("img", { className: "picture", src: file(message, media).address, alt }),
      );
    case FILE: {
      const { name, address } = file(message, part.file);
      return element("a", { className: "file", href: address, download: name }, name);
    }
    default:
      return element("div", { className: "body" }, inner());
  }
}

/**
 * It is ready once its pictures are, so that nothing jumps when it is put on the page.
 * @param {Message} message
 * @param {Client} client
 */
export async function article(message, client) {
  const { author, byBot, cause, elsewhere } = message;
  const dismiss = () => client.send({ dismiss: message.id });
  const made = element(
    "article",
    { id: message.id, className: byBot ? "by-bot" : "", ariaBusy: String(message.thinking) },
    cause?.words &&
      element(
        "p",
        { className: "cause" },
        element("b", {}, cause.member),
        " ",
        markdown(cause.words),
      ),
    element("span", { className: "avatar", ariaHidden: "true" }, byBot ? "🐧" : author[0]),
    element(
      "p",
      { className: "author" },
      element("b", {}, author),
      byBot && element("span", { className: "tag" }, "APP"),
      time(new Date(message.time), "t"),
      elsewhere && element("small", {}, `in ${elsewhere}`),
    ),
    element(
      "div",
      { className: "body" },
      message.thinking && element("i", { className: "subtext" }, `${author} is thinking…`),
      message.content && element("div", { className: "text" }, markdown(message.content)),
      message.components.flatMap((part) => component(part, message, client)),
      message.private &&
        element(
          "p",
          { className: "subtext" },
          "Only you can see this · ",
          element("button", { className: "dismiss", onclick: dismiss }, "Dismiss"),
        ),
    ),
  );
  const pictures = [...made.querySelectorAll("img")].filter((image) => image.matches(".picture"));
  await Promise.allSettled(pictures.map((image) => image.decode()));
  return made;
}
