// The cards on the table. It is told a position, and animates the difference from the last one.

import { Card, rankSign, TRAVEL_MS } from "./card.js";
import { art, byId, element, placed, reducedMotion, update } from "./dom.js";
import { contains, Layout } from "./layout.js";
import { drawHint } from "./marks.js";
import { word } from "./words.js";

/** @import {Board as Scene, Pile} from "./protocol.js" */
/** @typedef {Pick<Scene, "deck" | "piles" | "marked" | "moved" | "hint"> & {waiting?: string[]}} Shown */

const FOLLOW_MS = 110; // between one card that follows a move and the next
const ALL_FOLLOW_MS = 2400; // at most, so that a whole deck does not keep the winner waiting
const NEAR_MISS_PX = 10;

/** @type {Shown} */
export const NO_CARDS = { deck: "", piles: [], marked: null, moved: [], hint: null };

/** @param {Pile} pile */
function placeOf({ name, label, fan, empty, suit }) {
  const place = element("div", { className: fan ? "place fan" : "place", role: "group" });
  place.ariaLabel = name;
  if (label) place.append(element("span", { className: "label", ariaHidden: "true" }, label));
  if (empty) place.append(rankSign(empty));
  if (suit) place.append(art(suit, "suit"));
  return place;
}

/**
 * Of the last move's cards, those that went after it by themselves.
 * @param {Shown} shown
 */
function followers({ piles, moved }) {
  const target = piles.find((pile) => pile.cards.includes(moved[0]));
  return moved.slice(1).filter((card) => !(target?.fan && target.cards.includes(card)));
}

export class Board {
  /** @type {Map<string, Card>} */
  cards = new Map();
  table = byId("table");
  #size = { width: this.table.clientWidth, height: this.table.clientHeight };
  #shown = NO_CARDS;
  #placesDrawn = "";
  #restsAt = 0;
  layout = new Layout([], this.#size);

  /** @param {() => void} onResize */
  constructor(onResize) {
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = contentRect;
      this.show(this.#shown);
      onResize();
    }).observe(this.table);
  }

  /** How long until the last card has landed. */
  get restsIn() {
    return Math.max(this.#restsAt - performance.now(), 0);
  }

  /** @param {Shown} shown */
  show(shown) {
    const before = this.#shown;
    this.#shown = shown;
    this.layout = new Layout(shown.piles, this.#size);
    update(document.body, "data-deck", shown.deck);
    this.#drawPlaces();
    for (const [code, card] of this.cards) {
      if (this.layout.spots.has(code)) continue;
      card.element.remove();
      this.cards.delete(code);
    }
    const following = reducedMotion.matches ? [] : followers(shown);
    const pause = Math.min(FOLLOW_MS, ALL_FOLLOW_MS / following.length);
    // A tap has little time, so piles that it left alone are skipped. A new size redraws them all.
    const lit = [before, shown].flatMap(({ moved, waiting = [] }) => [...moved, ...waiting]);
    for (const [n, pile] of shown.piles.entries()) {
      const same = shown !== before && pile === before.piles[n];
      if (same && !pile.cards.some((code) => lit.includes(code))) continue;
      // A card that changed parents would lose its motion and the focus, so piles only claim theirs.
      const ids = pile.cards.map((code) => `card-${code}`).join(" ");
      update(byId("places").children[n], "aria-owns", ids);
      for (const code of pile.cards) {
        const turn = following.lastIndexOf(code);
        this.#drawCard(code, pile, turn < 0 ? 0 : TRAVEL_MS + turn * pause);
      }
    }
    drawHint(this.layout, shown.hint);
  }

  /**
   * The card that is seen at a point or, failing that, just beside it.
   * @param {{x: number, y: number}} point
   */
  cardAt(point) {
    const topFirst = [...this.cards.values()].sort(
      (a, b) => (b.shownAt?.depth ?? 0) - (a.shownAt?.depth ?? 0),
    );
    /** @type {(across: number, down: number) => Card | undefined} */
    const near = (across, down) =>
      topFirst.find(({ shownAt }) => shownAt && contains(shownAt, point, across, down));
    return near(0, 0) ?? near(NEAR_MISS_PX / 2, 0) ?? near(0, NEAR_MISS_PX);
  }

  #drawPlaces() {
    const { piles, places, card } = this.layout;
    const wanted = JSON.stringify([...places, piles.map((p) => [p.name, p.empty, p.suit])]);
    if (wanted !== this.#placesDrawn) {
      this.#placesDrawn = wanted;
      this.table.style.setProperty("--width", `${card.width}px`);
      this.table.style.setProperty("--height", `${card.height}px`);
      const boxes = [...places.values()];
      byId("places").replaceChildren(...piles.map((pile, n) => placed(placeOf(pile), boxes[n])));
    }
  }

  /**
   * @param {string} code
   * @param {Pile} pile
   * @param {number} delay
   */
  #drawCard(code, pile, delay) {
    const { marked, moved, waiting } = this.#shown;
    const spot = this.layout.spots.get(code);
    const card = this.cards.get(code) ?? this.#newCard(code);
    if (card.pile && card.pile !== pile.id) {
      this.#restsAt = Math.max(this.#restsAt, performance.now() + delay + TRAVEL_MS);
    }
    if (spot) card.goTo(pile.id, spot, delay);
    const { element: button } = card;
    update(button, "aria-label", word(code));
    update(button, "aria-description", pile.name);
    update(button, "aria-hidden", !pile.fan && code !== pile.cards.at(-1));
    button.classList.toggle("marked", code === marked);
    button.classList.toggle("moved", moved.includes(code));
    button.classList.toggle("waiting", waiting?.includes(code) ?? false);
  }

  /** @param {string} code */
  #newCard(code) {
    const card = new Card(code);
    this.cards.set(code, card);
    byId("cards").append(card.element);
    return card;
  }
}
