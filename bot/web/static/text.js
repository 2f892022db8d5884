// The server's sentences and buttons as elements.

import { pip } from "./card.js";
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

/**
 * A suit's sign is drawn as it is on the reader's cards.
 * @param {string} text
 */
function withPips(text) {
  // With its rank, so that no line breaks between the two.
  return text.split(/(\w{0,2}[♣♦♥♠])\uFE0F?/).map((piece, n) => {
    if (n % 2 === 0) return piece;
    const [rank, sign] = [piece.slice(0, -1), piece.slice(-1)];
    const spoken = element("span", { className: "spoken" }, sign);
    return element("span", { className: "named" }, rank, pip("CDHS"["♣♦♥♠".indexOf(sign)]), spoken);
  });
}

/** @param {Span} span */
function spanOf({ text, bold, code, href, until }) {
  if (until !== undefined) {
    const dateTime = new Date(Date.now() + until * 1000).toISOString();
    return element("time", { dateTime, ariaLive: "off" }, fromNow(until));
  }
  if (href) return element("a", { href, target: "_blank", rel: "noreferrer" }, text);
  return element(code ? "code" : bold ? "b" : "span", {}, ...withPips(text));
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
