// Keys and screen readers. Arrows go from card to card. Pressing a card plays its only move or,
// if it has several, offers their places as buttons.

import { byId } from "./dom.js";
import { drawTargets } from "./marks.js";

/** @import {Board} from "./board.js" */
/** @import {Player} from "./pointer.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const CLICK_FOLLOWS_MS = 600;

export class Keyboard {
  #releasedAt = Number.NEGATIVE_INFINITY;
  /** @type {{card: string, targets: HTMLElement[]} | null} */
  #lifted = null;
  #current = ""; // the one card that Tab stops at
  #board;
  #player;

  /**
   * @param {Board} board
   * @param {Player} player
   */
  constructor(board, player) {
    this.#board = board;
    this.#player = player;
    board.table.onclick = (event) => this.#click(event);
    board.table.addEventListener("pointerup", ({ timeStamp }) => {
      this.#releasedAt = timeStamp;
    });
    board.table.onkeydown = (event) => this.#key(event);
    board.table.addEventListener("focusin", ({ target }) => {
      const card = target instanceof HTMLElement && target.dataset.card;
      if (!card) return;
      this.cancel();
      this.#makeCurrent(card);
    });
  }

  cancel() {
    if (!this.#lifted) return;
    const button = this.#board.cards.get(this.#lifted.card)?.element;
    const focused = byId("targets").contains(document.activeElement);
    this.#lifted = null;
    button?.classList.remove("lifted");
    drawTargets(this.#board.layout, []);
    if (focused) button?.focus({ preventScroll: true });
  }

  /** Keeps Tab's stop, and the focus, on a card that is in sight. */
  refresh() {
    const { layout, cards } = this.#board;
    const pile = layout.pileOf(this.#current);
    if (pile?.fan) return;
    const focused = cards.get(this.#current)?.element === document.activeElement;
    const card = (pile ?? layout.piles.find((one) => one.fan && one.cards.length))?.cards.at(-1);
    if (card) this.#makeCurrent(card);
    if (card && focused) cards.get(card)?.element.focus({ preventScroll: true });
  }

  /** @param {string} card */
  #makeCurrent(card) {
    this.#board.cards.get(this.#current)?.element.setAttribute("tabindex", "-1");
    this.#board.cards.get(card)?.element.setAttribute("tabindex", "0");
    this.#current = card;
  }

  /** @param {MouseEvent} event */
  #click({ target, timeStamp }) {
    const button = target instanceof Element ? target.closest("button") : null;
    const lifted = this.#lifted?.card;
    this.cancel();
    if (!button || !this.#player.mayPlay()) return;
    const tapped = timeStamp - this.#releasedAt < CLICK_FOLLOWS_MS; // and so has been played
    if (lifted && button.matches(".target")) this.#player.move(lifted, button.value);
    else if (button.dataset.card && !tapped) this.#choose(button.dataset.card, button);
  }

  /**
   * @param {string} card
   * @param {HTMLElement} button
   */
  #choose(card, button) {
    const { layout } = this.#board;
    const places = this.#player.movesOf(card).map((move) => move.to[0]);
    if (places.length < 2) {
      this.#player.move(card, null);
      return;
    }
    button.classList.add("lifted");
    this.#lifted = { card, targets: drawTargets(layout, places) };
    this.#lifted.targets[0].focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.key === "Escape" && this.#lifted) {
      event.preventDefault();
      this.cancel();
    }
    if (!(event.key in ARROWS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [across, down] = ARROWS[event.key];
    const targets = this.#lifted?.targets;
    const place = targets?.findIndex((target) => target.matches(":focus")) ?? 0;
    const next = targets?.at((place + across + down) % targets.length);
    (next ?? this.#neighbour(across, down))?.focus({ preventScroll: true });
  }

  /**
   * Sideways is the next pile's last card; up and down stay in a fan.
   * @param {number} across
   * @param {number} down
   */
  #neighbour(across, down) {
    const { layout, cards } = this.#board;
    const piles = layout.piles.filter((pile) => pile.cards.length);
    const place = piles.findIndex((pile) => pile.cards.includes(this.#current));
    const pile = piles.at((place + across) % piles.length);
    const depth = down && pile?.fan ? pile.cards.indexOf(this.#current) + down : undefined;
    return cards.get(pile?.cards[depth ?? pile.cards.length - 1] ?? "")?.element;
  }
}
