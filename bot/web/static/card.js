//# allFunctionsCalledOnLoad
// One card: its face, and how it travels. The style sheet's transition does the moving.

import { art, element, reducedMotion } from "./dom.js";

/** @import {Spot} from "./layout.js" */

export const TRAVEL_MS = 190; // as in board.css
const IN_THE_AIR = 100;
const IN_HAND = 200;

/** @param {string} rank */
export function rankSign(rank) {
  const sign = element("span", { className: "rank" });
  sign.dataset.rank = rank;
  return sign;
}

/** @param {string} suit */
export function pip(suit) {
  const shapes = [art(suit, "solid"), art(`${suit}-hollow`, "hollow")];
  const sign = element("span", { className: "pip" }, ...shapes);
  sign.dataset.suit = suit;
  return sign;
}

export class Card {
  /** @type {Spot | null} Where it belongs. */
  spot = null;
  /** @type {Spot | null} Where it is, or is on its way to. */
  shownAt = null;
  leaving = false; // it waits for its turn to go
  pile = "";
  #held = false;
  #timer = 0;
  #index;

  /** @param {string} code A rank and a suit, such as "TC". */
  constructor(code) {
    const [rank, suit] = code;
    const picture = "JQK".includes(rank) ? art(`court-${rank}`, "court") : pip(suit);
    this.code = code;
    this.#index = element("span", { className: "index" }, rankSign(rank), pip(suit));
    const properties = { id: `card-${code}`, className: "card", tabIndex: -1 };
    this.element = element("button", properties, this.#index, picture, art("badge", "badge"));
    Object.assign(this.element.dataset, { card: code, suit });
  }

  /**
   * @param {string} pile
   * @param {Spot} spot
   * @param {number} delay
   */
  goTo(pile, spot, delay) {
    const old = this.spot;
    const flies = old !== null && pile !== this.pile;
    const stays = old?.x === spot.x && old.y === spot.y && old.depth === spot.depth;
    this.spot = spot;
    this.pile = pile;
    if (spot.squeeze !== old?.squeeze) this.#index.style.scale = String(spot.squeeze);
    if (this.#held || (stays && !flies)) return;
    if (flies && delay) {
      this.leaving = true;
      this.#later(delay, () => this.#travel(true));
    } else if (flies || !this.leaving) this.#travel(flies);
  }

  /**
   * Follow a finger to this point of the table.
   * @param {number} x
   * @param {number} y
   * @param {number} order In the run that is held.
   */
  hold(x, y, order) {
    clearTimeout(this.#timer);
    this.#held = true;
    this.element.classList.add("held");
    this.element.style.zIndex = String(IN_HAND + order);
    this.element.style.transform = `translate(${x}px, ${y}px)`;
  }

  release() {
    if (!this.#held) return;
    this.#held = false;
    this.element.classList.remove("held");
    this.#travel(true);
  }

  get inTheAir() {
    return Number(this.element.style.zIndex) >= IN_THE_AIR;
  }

  shake() {
    if (reducedMotion.matches) return;
    this.element.animate({ translate: ["0", "-7%", "6%", "-4%", "0"] }, 240);
  }

  /** @param {boolean} above Whether it passes over other piles. */
  #travel(above) {
    const { spot, element: card } = this;
    if (!spot) return;
    const rest = () => {
      card.style.zIndex = String(spot.depth + 1);
    };
    this.shownAt = spot;
    this.leaving = false;
    card.style.transform = `translate(${spot.x}px, ${spot.y}px)`;
    if (above || this.inTheAir) {
      card.style.zIndex = String(IN_THE_AIR + spot.depth);
      this.#later(TRAVEL_MS, rest);
    } else rest();
  }

  /**
   * @param {number} ms
   * @param {() => void} act
   */
  #later(ms, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, ms);
  }
}
