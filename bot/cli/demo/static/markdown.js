// Discord's Markdown, with its mentions, emojis and times.
import { element } from "./dom.js";

/** @import {Child} from "./dom.js" */
/** @typedef {(...groups: string[]) => Node | string} Maker */

/**
 * The names that mentions show, and the server's clock.
 * @type {{names: Record<string, string>, secondsAhead: number}}
 */
export const server = { names: {}, secondsAhead: 0 };

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
];
/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const TIME_STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
};

/** @param {Date} moment */
function relative(moment) {
  const seconds = (moment.getTime() - Date.now()) / 1000 - server.secondsAhead;
  const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? ["second", 1];
  return new Intl.RelativeTimeFormat("en").format(Math.round(seconds / size), unit);
}

setInterval(() => {
  for (const shown of document.querySelectorAll("time")) {
    const words = shown.matches(".relative") && shown.firstChild;
    if (words) words.nodeValue = relative(new Date(shown.dateTime));
  }
}, 1000);

/** @param {Date} moment */
export function time(moment, style = "f") {
  const dateTime = moment.toISOString();
  if (style === "R") return element("time", { dateTime, className: "relative" }, relative(moment));
  return element("time", { dateTime }, moment.toLocaleString("en", TIME_STYLES[style]));
}

/** @param {import("./events.js").Emoji} emoji */
export function emoji({ id, name }) {
  return id ? element("img", { className: "emoji", src: `/emojis/${id}`, alt: name }) : name;
}

/**
 * @param {string} href
 * @param {Partial<HTMLAnchorElement>} properties
 * @param {Child[]} face
 */
export function link(href, properties, face) {
  return element("a", { href, target: "_blank", rel: "noreferrer", ...properties }, face);
}

/** @type {(tag: keyof HTMLElementTagNameMap, className?: string) => Maker} */
const around =
  (tag, className = "") =>
  (inner) =>
    element(tag, { className }, markdown(inner));
/** @type {Maker} */
const mention = (words) => element("span", { className: "mention" }, words);
/** @type {Maker} */
const spoiler = (inner) => element("span", { className: "spoiler", tabIndex: 0 }, markdown(inner));

// Where two begin at the same place, the first here wins.
/** @type {[RegExp, Maker][]} */
const RULES = [
  [/\\([^\w\s]|_)/, (sign) => sign],
  [/```(?:\w*\n)?([\s\S]*?)\n?```\n?/, (code) => element("pre", {}, code)],
  [/`([^`]+)`/, (code) => element("code", {}, code)],
  [/^-# (.*)\n?/, around("div", "subtext")],
  [/^# (.*)\n?/, around("h2")],
  [/^## (.*)\n?/, around("h3")],
  [/^### (.*)\n?/, around("h4")],
  [/^> (.*)\n?/, around("blockquote")],
  [/^ *[-*] (.*)\n?/, around("div", "bullet")],
  [/\*\*((?:\\.|[^\\])+?)\*\*(?!\*)/, around("b")],
  [/__((?:\\.|[^\\])+?)__/, around("u")],
  [/\*(?=\S)((?:\\.|[^\\*])+?)\*/, around("i")],
  [/\b_((?:\\.|[^\\_])+?)_\b/, around("i")],
  [/~~(.+?)~~/, around("s")],
  [/\|\|([\s\S]+?)\|\|/, spoiler],
  [/\[([^\]]+)\]\(<?(https?:[^\s>)]+)>?\)/, (inner, href) => link(href, {}, markdown(inner))],
  [/<?(https?:\/\/[^\s<>]+)>?/, (href) => link(href, {}, [href])],
  [/<:(\w+):(\d+)>/, (name, id) => emoji({ name, id })],
  [/<([@#])[!&]?(\d+)>/, (sign, id) => mention(sign + (server.names[id] ?? "unknown"))],
  [/<(\/[\w ]+):\d+>/, mention],
  [/<t:(\d{1,12})(?::(\w))?>/, (seconds, style) => time(new Date(Number(seconds) * 1000), style)],
];
for (const rule of RULES) rule[0] = new RegExp(rule[0], "my");

/**
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export function markdown(text) {
  const parts = [];
  let plainFrom = 0;
  for (let at = 0; at < text.length; at++) {
    for (const [pattern, make] of RULES) {
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (!match) continue;
      parts.push(text.slice(plainFrom, at), make(...match.slice(1)));
      plainFrom = at + match[0].length;
      at = plainFrom - 1;
      break;
    }
  }
  return [...parts, text.slice(plainFrom)];
}
