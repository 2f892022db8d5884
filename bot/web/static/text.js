// The server's sentences and buttons as elements.

import { element } from "./dom.js";

/** @import {Button, Span, Text} from "./protocol.js" */
/** @typedef {(action: string, value?: string) => void} Press */

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
];

/** @param {number} seconds */
function fromNow(seconds) {
  const [unit, length] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? ["second", 1];
  const format = new Intl.RelativeTimeFormat(document.documentElement.lang);
  return format.format(Math.round(seconds / length), unit);
}

setInterval(() => {
  for (const time of document.querySelectorAll("time")) {
    const words = fromNow((Date.parse(time.dateTime) - Date.now()) / 1000);
    if (time.textContent !== words) time.textContent = words;
  }
}, 1000);

/** @param {Span} span */
function spanOf({ text, bold, code, href, until }) {
  if (until !== undefined) {
    const dateTime = new Date(Date.now() + until * 1000).toISOString();
    return element("time", { dateTime, ariaLive: "off" }, fromNow(until));
  }
  if (href) return element("a", { href, target: "_blank", rel: "noreferrer" }, text);
  return bold || code ? element(code ? "code" : "b", {}, text) : text;
}

/** @param {Text} text */
export function linesOf(text) {
  return text.map(({ small, spans }) =>
    element("p", { className: small ? "small" : "" }, ...spans.map(spanOf)),
  );
}

/**
 * Until the first time to come that a text names.
 * @param {Text} text
 */
export function secondsLeft(text) {
  return text.flatMap(({ spans }) => spans).find(({ until = 0 }) => until > 0)?.until ?? null;
}

/**
 * @param {string} sentence
 * @param {boolean} small
 * @returns {Text}
 */
export function plain(sentence, small = false) {
  return [{ small, spans: [{ text: sentence }] }];
}

/**
 * @param {Button[]} buttons
 * @param {Press} press
 */
export function buttonsOf(buttons, press) {
  return buttons.map(({ label, action, style, disabled }) =>
    element("button", { className: style, disabled, onclick: () => press(action) }, label),
  );
}
