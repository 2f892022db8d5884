// Where everything goes on a table of any size. Until they are scaled, lengths are in card widths.

/** @import {Pile} from "./protocol.js" */
/**
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {Box & {depth: number, squeeze: number}} Spot `squeeze` scales a crowded card's index.
 * @typedef {{across: number, rowsAbove: number, rowsBeside: number, handicap: number,
 *   corner: (group: number, slot: number, span: number) => [number, number]}} Plan
 *   A corner is a distance from the left, and a row.
 */

const HEIGHT = 1.38;
const TALLEST = 1.75; // a narrow card grows taller if there is room, to give a finger more of it
const FINGER_HEIGHT_PX = 72;
const GAP = 0.07;
const PITCH = 1 + GAP;
const TIGHT_PITCH = 1.03;
const ROW_GAP = 0.13;
const DIVIDE = 0.3; // between groups
const LABEL = 0.3; // above a fan
const LABEL_MOST_PX = 24;
const FAN_NEEDS = 5.2;
const FAN_MAY_GROW = 2.5;
const AMPLE_PX = 72;
const WIDEST_PX = 124;
const PICTURE = 0.72; // the foot of a card, which a covered one never shows
const CLEAR_STEP = 0.47; // shows a whole index
const LAST_CARD_SHOWS = 0.62; // a long fan's last card sinks out of sight, down to this
const ROWS_BESIDE = 4;
const WIDE = 1.2;

/**
 * The ways to arrange groups of these sizes. A handicap keeps the usual one unless it is cramped.
 * @param {number[]} sizes
 * @param {boolean} wide Whether the table has room beside the fans.
 * @returns {Plan[]}
 */
function plans([first, second, fans], wide) {
  /** @type {(count: number, slot: number, span: number) => number} */
  const spread = (count, slot, span) => {
    const pitch = Math.min(span / count, 1.4);
    return (span - pitch * count) / 2 + pitch * slot + (pitch - PITCH) / 2;
  };
  const [left, right] = [first, second].map((size) => Math.ceil(size / ROWS_BESIDE));
  const sides = (left + right) * PITCH + 2 * DIVIDE;
  return [
    {
      across: Math.max(fans, first + second) * PITCH + (first + second > fans ? DIVIDE : 0),
      rowsAbove: 1,
      rowsBeside: 0,
      handicap: 1,
      corner: (group, slot, span) => {
        const pitch = span < (first + second) * PITCH + DIVIDE / 2 ? TIGHT_PITCH : PITCH;
        const fromRight = span - PITCH - (second - 1 - slot) * pitch;
        return [[slot * pitch, fromRight, spread(fans, slot, span)][group], 0];
      },
    },
    {
      across: Math.max(first, second, fans) * PITCH,
      rowsAbove: 2,
      rowsBeside: 0,
      handicap: 0.96,
      corner: (group, slot, span) =>
        group === 1
          ? [span - (second - slot) * PITCH, 0]
          : [spread(group ? fans : first, slot, span), group ? 0 : 1],
    },
    {
      across: fans * PITCH + sides,
      rowsAbove: 0,
      rowsBeside: ROWS_BESIDE,
      handicap: wide ? 0.95 : 0,
      corner: (group, slot, span) => {
        if (group === 2) return [left * PITCH + DIVIDE + spread(fans, slot, span - sides), 0];
        const [across, start] = group ? [right, span - right * PITCH] : [left, 0];
        return [start + (slot % across) * PITCH, Math.floor(slot / across)];
      },
    },
  ];
}

/** @param {Plan} plan */
function depthOf({ rowsAbove, rowsBeside }) {
  const row = HEIGHT + ROW_GAP;
  return Math.max(rowsAbove * row + LABEL + FAN_NEEDS, rowsBeside * row) + GAP;
}

/**
 * Whether a point is in a box, or within these margins of it.
 * @param {Box} box
 * @param {{x: number, y: number}} point
 * @param {number} across
 * @param {number} down
 */
export function contains({ x, y, width, height }, point, across, down) {
  const beside = Math.abs(point.x - x - width / 2) - width / 2;
  return beside <= across && Math.abs(point.y - y - height / 2) - height / 2 <= down;
}

export class Layout {
  /** @type {Map<string, Box>} Each pile's place. */
  places = new Map();
  /** @type {Map<string, Spot>} */
  spots = new Map();
  /** @type {Map<string, Box>} Where a card may be dropped on each pile. */
  zones = new Map();

  /**
   * @param {Pile[]} piles
   * @param {{width: number, height: number}} table
   */
  constructor(piles, { width, height }) {
    const groups = [0, 1, 2].map((group) => piles.filter((pile) => pile.group === group));
    /** @param {Plan} plan */
    const fit = (plan) => Math.min(width / (plan.across + GAP), height / depthOf(plan), WIDEST_PX);
    /** @param {Plan} plan */
    const worth = (plan) =>
      Math.min(fit(plan), height / (depthOf(plan) + FAN_MAY_GROW), AMPLE_PX) * plan.handicap;
    const sizes = groups.map((group) => group.length);
    const [plan] = plans(sizes, width > WIDE * height).sort((a, b) => worth(b) - worth(a));
    const unit = Math.min(
      fit(plan),
      Math.max(AMPLE_PX, height / (depthOf(plan) + FAN_MAY_GROW / 2)),
    );
    const span = Math.min(width / unit - GAP, plan.across * 1.12);
    const margin = (width - (span - GAP) * unit) / 2;
    const tallest = Math.min(TALLEST, (HEIGHT * height) / (depthOf(plan) * unit));
    const tall = Math.max(HEIGHT, Math.min(tallest, FINGER_HEIGHT_PX / unit));
    const fansTop =
      plan.rowsAbove * (tall + ROW_GAP) * unit + Math.min(LABEL * unit, LABEL_MOST_PX);
    this.piles = piles;
    this.card = { width: Math.floor(unit), height: Math.round(unit * tall) };
    for (const pile of piles) {
      const [x, row] = plan.corner(pile.group, groups[pile.group].indexOf(pile), span);
      const top = (row * (tall + ROW_GAP) + GAP) * unit + (pile.group === 2 ? fansTop : 0);
      this.#add(
        pile,
        { x: Math.round(margin + x * unit), y: Math.round(top), ...this.card },
        height,
      );
    }
  }

  /**
   * A growing fan closes up, then sinks its last card, and only then takes a smaller index.
   * @param {Pile} pile
   * @param {Box} place
   * @param {number} floor
   */
  #add({ id, fan, cards }, place, floor) {
    const { x, y, width, height } = place;
    const [room, covered] = [floor - y - GAP * width, Math.max(cards.length - 1, 1)];
    const ifSunk = Math.min((room - LAST_CARD_SHOWS * width) / covered, CLEAR_STEP * width);
    const step = fan
      ? Math.min(Math.max((room - height) / covered, ifSunk), height - PICTURE * width)
      : 0;
    const squeeze = fan ? Math.min(step / (CLEAR_STEP * width), 1) : 1;
    this.places.set(id, place);
    this.zones.set(id, fan ? { ...place, height: floor - y } : place);
    cards.forEach((card, depth) => {
      const [top, scale] = [y + Math.round(depth * step), depth < cards.length - 1 ? squeeze : 1];
      this.spots.set(card, { x, y: top, width, height, depth, squeeze: scale });
    });
  }

  /** @param {string} card */
  pileOf(card) {
    return this.piles.find((pile) => pile.cards.includes(card));
  }

  /**
   * What a card moved to this pile would cover: its last card, or its empty place.
   * @param {string} id
   */
  landing(id) {
    const last = this.piles.find((pile) => pile.id === id)?.cards.at(-1);
    return last ? this.spots.get(last) : this.places.get(id);
  }

  /**
   * A card, with all that lie on it.
   * @param {string} card
   * @returns {Box | undefined}
   */
  run(card) {
    const [first, last] = [this.spots.get(card), this.landing(this.pileOf(card)?.id ?? "")];
    return first && last && { ...first, height: last.y + last.height - first.y };
  }
}
