// A win: penguins dance, and confetti falls.

import { art, byId, element, reducedMotion } from "./dom.js";
import { word } from "./words.js";

/** @import {View} from "./protocol.js" */

const DANCERS = ["chick", "penguin", "penguin", "emperor", "penguin", "penguin", "chick"];
const COLOURS = ["gold", "pink", "mint", "ice", "coral", "paper"];
const PIECES = 54;

let timer = 0;
/** @type {number | undefined} */
let celebrated;

/** @param {number} n */
function confetto(n) {
  const piece =
    n % 5 < 2 ? art("CDHS"[n % 4], "confetto") : element("i", { className: "confetto" });
  piece.style.color = `var(--${COLOURS[n % COLOURS.length]})`;
  piece.style.left = `${(100 * (n + Math.random())) / PIECES}%`;
  const [drift, turns] = [120 * Math.random() - 60, 4 * Math.random() - 2];
  const fall = { transform: ["none", `translate(${drift}px, 110vh) rotate(${turns}turn)`] };
  const timing = { duration: 2200 + 1600 * Math.random(), delay: 1500 * Math.random() };
  piece.animate(fall, { ...timing, easing: "ease-in" }).onfinish = () => piece.remove();
  return piece;
}

/**
 * @param {View | null} won
 * @param {number} delay Until the last card has landed: 0 for a game that was won earlier.
 */
export function showWin(won, delay) {
  if (won?.game === celebrated) return;
  celebrated = won?.game;
  const party = byId("party");
  clearTimeout(timer);
  party.replaceChildren();
  if (!won) return;
  timer = setTimeout(() => {
    // A lesson or a puzzle can be won with cards left, and those must stay readable.
    if (!won.piles.some((pile) => pile.fan && pile.cards.length)) {
      const dancers = DANCERS.map((name) => art(name, name));
      const cheer = element("h2", {}, word("solved"));
      cheer.dataset.word = "solved";
      party.append(cheer, element("div", {}, ...dancers));
    }
    if (reducedMotion.matches || !delay) return;
    party.append(...Array.from({ length: PIECES }, (_, n) => confetto(n)));
  }, delay);
}
