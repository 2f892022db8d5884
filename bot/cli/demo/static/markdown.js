// Discord's Markdown, with its mentions, emojis and times.
import { element } from "./dom.js";

/** The names that mentions show, and the server's clock. */
export const server = { names: {}, secondsAhead: 0 };

const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
const TIME_STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
};

function relative(moment) {
  const seconds = (new Date(moment) - Date.now()) / 1000 - server.secondsAhead;
  const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS.at(-1);
  return new Intl.RelativeTimeFormat("en").format(Math.round(seconds / size), unit);
}

setInterval(() => {
  for (const shown of document.querySelectorAll("time.relative")) {
    shown.firstChild.data = relative(shown.dateTime);
  }
}, 1000);

export function time(moment, style = "f") {
  const dateTime = moment.toISOString();
  if (style === "R") return element("time", { dateTime, className: "relative" }, relative(moment));
  return element("time", { dateTime }, moment.toLocaleString("en", TIME_STYLES[style]));
}

export function emoji({ id, name }) {
  return id ? element("img", { className: "emoji", src: `/emojis/${id}`, alt: name }) : name;
}

export function link(href, properties, ...children) {
  return element("a", { href, target: "_blank", rel: "noreferrer", ...properties }, ...children);
}

const around = (tag, className = "") => (inner) => element(tag, { className }, markdown(inner));
const mention = (words) => element("span", { className: "mention" }, words);
const spoiler = (inner) => element("span", { className: "spoiler", tabIndex: 0 }, markdown(inner));

// Where two begin at the same place, the first here wins.
const RULES = [
  [/\\([^\w\s]|_)/, (sign) => sign],
  [/```(?:\w*\n)?([^]*?)\n?```\n?/, (code) => element("pre", {}, code)],
  [/`([^`]+)`/, (code) => element("code", {}, code)],
  [/^-# (.*)\n?/, around("div", "subtext")],
  [/^(#{1,3}) (.*)\n?/, (marks, inner) => around(`h${marks.length + 1}`)(inner)],
  [/^> (.*)\n?/, around("blockquote")],
  [/^ *[-*] (.*)\n?/, around("div", "bullet")],
  [/\*\*((?:\\.|[^\\])+?)\*\*(?!\*)/, around("b")],
  [/__((?:\\.|[^\\])+?)__/, around("u")],
  [/\*(?=\S)((?:\\.|[^\\*])+?)\*/, around("i")],
  [/\b_((?:\\.|[^\\_])+?)_\b/, around("i")],
  [/~~(.+?)~~/, around("s")],
  [/\|\|([^]+?)\|\|/, spoiler],
  [/\[([^\]]+)\]\(<?(https?:[^\s>)]+)>?\)/, (inner, href) => link(href, {}, markdown(inner))],
  [/<?(https?:\/\/[^\s<>]+)>?/, (href) => link(href, {}, href)],
  [/<:(\w+):(\d+)>/, (name, id) => emoji({ name, id })],
  [/<([@#])[!&]?(\d+)>/, (sign, id) => mention(sign + (server.names[id] ?? "unknown"))],
  [/<(\/[\w ]+):\d+>/, mention],
  [/<t:(\d{1,12})(?::(\w))?>/, (seconds, style) => time(new Date(seconds * 1000), style)],
].map(([pattern, make]) => [new RegExp(pattern, "my"), make]);

/** A list of nodes and strings. */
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
