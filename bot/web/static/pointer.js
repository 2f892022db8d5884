//# allFunctionsCalledOnLoad
// Fingers and mice: a tap plays a card's best move, and a drag plays any.

import { byId } from "./dom.js";
import { runOf } from "./game.js";
import { drawTargets } from "./marks.js";

/** @import {Board} from "./board.js" */
/** @import {Card} from "./card.js" */
/** @import {Box} from "./layout.js" */
/**
 * @typedef {object} Player
 * @property {() => boolean} mayPlay
 * @property {(card: string) => {to: string[]}[]} movesOf The best first; none while they are not known.
 * @property {(card: string, to: string | null) => void} move
 */
/**
 * @typedef {object} Grip
 * @property {PointerEvent} down
 * @property {Card[]} run
 * @property {Box[]} origins
 * @property {number} furthest From where it was pressed.
 * @property {Box | null} carried Where the run's first card is, once it has been lifted.
 */

const LIFT_PX = 7;
const LIFT_MS = 220;
const LOOK_MS = 600; // a card that is held for longer was lifted to see its places
const SLIP = 0.45; // of a card's width: a quick touch that slides less far is still a tap
const SLIP_MS = 250;
const DOUBLE_CLICK_MS = 250;
const LEAST_OVERLAP = 0.12; // of a card

/** @type {(a: PointerEvent, b: PointerEvent) => number} */
const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/**
 * How much of a card is over a zone, from 0 to 1.
 * @param {Box} card
 * @param {Box} zone
 */
function overlap(card, zone) {
  const across = Math.min(card.x + card.width, zone.x + zone.width) - Math.max(card.x, zone.x);
  const down = Math.min(card.y + card.height, zone.y + zone.height) - Math.max(card.y, zone.y);
  return (Math.max(across, 0) * Math.max(down, 0)) / (card.width * card.height);
}

export class Pointer {
  /** @type {Grip | null} */
  #grip = null;
  /** @type {PointerEvent | null} */
  #lastTap = null;
  #timer = 0;
  #board;
  #player;

  /**
   * @param {Board} board
   * @param {Player} player
   */
  constructor(board, player) {
    this.#board = board;
    this.#player = player;
    const { table } = board;
    /** @param {(grip: Grip, event: PointerEvent) => void} handle */
    const gripping = (handle) => (/** @type {PointerEvent} */ event) => {
      if (event.pointerId === this.#grip?.down.pointerId) handle(this.#grip, event);
    };
    table.onpointerdown = (event) => this.#press(event);
    window.onpointermove = gripping((grip, event) => {
      grip.furthest = Math.max(grip.furthest, distance(event, grip.down));
      if (grip.carried || grip.furthest > LIFT_PX) this.#carry(grip, event);
    });
    window.onpointerup = gripping((grip, event) => this.#letGo(grip, event));
    window.onpointercancel = gripping(() => this.cancel());
    addEventListener("keydown", ({ key }) => key === "Escape" && this.cancel());
    // Or the browser would make a gesture of it too, and spend a frame on that before the card moves.
    table.addEventListener("touchstart", (event) => this.#grip && event.preventDefault(), {
      passive: false,
    });
    table.oncontextmenu = (event) => this.#grip && event.preventDefault();
  }

  cancel() {
    clearTimeout(this.#timer);
    if (this.#grip?.carried) drawTargets(this.#board.layout, []);
    for (const card of this.#grip?.run ?? []) card.release();
    this.#grip = null;
  }

  /** The position has changed, or more is known of it, while a card may be in hand. */
  refresh() {
    const grip = this.#grip;
    if (grip?.carried) drawTargets(this.#board.layout, this.#destinations(grip));
  }

  /** @param {PointerEvent} down */
  #press(down) {
    if (down.button !== 0 || !this.#player.mayPlay()) return;
    if (down.target instanceof Element && down.target.matches(".target")) return;
    // A second thumb may land before the first has left.
    if (this.#grip?.carried) return;
    if (this.#grip) this.#letGo(this.#grip, this.#grip.down);
    // The second half of a double click would play the card that the first uncovered.
    const last = this.#lastTap;
    if (last && down.timeStamp - last.timeStamp < DOUBLE_CLICK_MS && distance(down, last) < 5)
      return;
    const { table, cards, layout } = this.#board;
    const { x, y } = table.getBoundingClientRect();
    // A screen reader presses the middle of a card, even where another covers it.
    const named = cards.get((down.target instanceof HTMLElement && down.target.dataset.card) || "");
    const point = { x: down.clientX - x, y: down.clientY - y };
    const card = named && !named.inTheAir ? named : this.#board.cardAt(point);
    if (!card || card.leaving) return;
    const run = runOf(layout.piles, card.code).flatMap((code) => cards.get(code) ?? []);
    const grip = {
      down,
      run,
      origins: run.flatMap(({ spot }) => spot ?? []),
      furthest: 0,
      carried: null,
    };
    this.#grip = grip;
    this.#timer = setTimeout(() => this.#carry(grip, down), LIFT_MS);
  }

  /**
   * @param {Grip} grip
   * @param {PointerEvent} event
   */
  #carry(grip, event) {
    const { down, run, origins, carried } = grip;
    const [across, below] = [event.clientX - down.clientX, event.clientY - down.clientY];
    clearTimeout(this.#timer);
    run.forEach((card, n) => {
      card.hold(origins[n].x + across, origins[n].y + below, n);
    });
    grip.carried = { ...origins[0], x: origins[0].x + across, y: origins[0].y + below };
    if (!carried) this.refresh();
    const over = this.#pileUnder(grip);
    for (const target of byId("targets").querySelectorAll("button")) {
      target.classList.toggle("over", target.value === over);
    }
  }

  /**
   * @param {Grip} grip
   * @param {PointerEvent} up
   */
  #letGo(grip, up) {
    const { down, run, origins, furthest } = grip;
    const held = up.timeStamp - down.timeStamp;
    const slack = held < SLIP_MS ? SLIP * origins[0].width : LIFT_PX;
    const tap = held < LOOK_MS && Math.max(furthest, distance(up, down)) <= slack;
    if (!tap) this.#carry(grip, up);
    const to = tap ? null : this.#pileUnder(grip);
    this.#lastTap = tap ? down : null;
    this.cancel();
    if (tap || (to && to !== run[0].pile)) this.#player.move(run[0].code, to);
  }

  /** @param {Grip} grip */
  #destinations({ run }) {
    return this.#player.movesOf(run[0].code).flatMap((move) => move.to);
  }

  /**
   * The pile that a drop here would mean. A near miss means one that the card may go to.
   * @param {Grip} grip
   */
  #pileUnder(grip) {
    const { piles, zones } = this.#board.layout;
    const { carried, run } = grip;
    /** @param {{id: string}} pile */
    const covered = ({ id }) => {
      const zone = zones.get(id);
      return carried && zone ? overlap(carried, zone) : 0;
    };
    const touched = piles.filter((pile) => covered(pile) > LEAST_OVERLAP);
    const [nearest] = touched.sort((a, b) => covered(b) - covered(a));
    if (!nearest || nearest.id === run[0].pile) return nearest?.id ?? null;
    const destinations = this.#destinations(grip);
    /** @param {{id: string}} pile */
    const allowed = ({ id }) => destinations.includes(id);
    const alike = nearest.fan ? [] : piles.filter((pile) => pile.group === nearest.group);
    return (touched.find(allowed) ?? alike.find(allowed) ?? nearest).id;
  }
}
