// The position to show: the server's last view, with the turns that it has yet to answer on top.

/** @import {Move, Pile, Request, Turn, View} from "./protocol.js" */

/**
 * A position, with as much as the server has said of what may follow it.
 * @typedef {object} Position
 * @property {Pile[]} piles
 * @property {string[]} moved
 * @property {string[]} [waiting] Cards that were tapped, and whose move only the server knows.
 * @property {Pile[]} [midway] The piles before the cards that follow a move have done so.
 * @property {Move[]} [moves]
 * @property {Record<string, string>} [taps]
 * @property {Position} [undo]
 * @property {Position} [redo]
 */

/**
 * The card, and all that lie on it.
 * @param {Pile[]} piles
 * @param {string} card
 */
export function runOf(piles, card) {
  const cards = piles.find((pile) => pile.cards.includes(card))?.cards ?? [];
  return cards.slice(cards.indexOf(card));
}

/**
 * @param {Pile[]} piles
 * @param {[string, string]} move
 */
function shifted(piles, [card, to]) {
  const run = runOf(piles, card);
  return piles.map((pile) => {
    const staying = pile.cards.filter((one) => !run.includes(one));
    return { ...pile, cards: pile.id === to ? [...staying, ...run] : staying };
  });
}

/**
 * @param {View} view
 * @returns {Position}
 */
function positionOf({ piles, moved, moves, undo, redo }) {
  const taps = Object.fromEntries(moves.filter((m) => m.best).map((m) => [m.card, m.to[0]]));
  /** @param {Record<string, string[]> | null} changes */
  const changed = (changes) =>
    changes
      ? { piles: piles.map((p) => ({ ...p, cards: changes[p.id] ?? p.cards })), moved: [] }
      : undefined;
  return { piles, moved, moves, taps, undo: changed(undo), redo: changed(redo) };
}

/**
 * @param {Position} position
 * @param {Turn} turn
 * @returns {Position | null} Null if the server is sure to refuse it.
 */
function after(position, turn) {
  const { piles, moved, moves, taps, waiting = [] } = position;
  if (turn.do !== "move") return position[turn.do] ?? (moves ? null : { piles, moved, waiting });
  const { card } = turn;
  const to = turn.to ?? taps?.[card];
  if (!to) return taps ? null : { piles, moved, waiting: [...waiting, card] };
  const move = moves?.find((one) => one.card === card && one.to.includes(to));
  if (moves && !move) return null;
  const midway = shifted(piles, [card, to]);
  const following = move?.then ?? [];
  return {
    piles: following.reduce(shifted, midway),
    midway,
    moved: [...runOf(piles, card), ...following.map(([one]) => one)],
    waiting,
    taps: move?.to[0] === to ? move.next : undefined,
    undo: { piles, moved: [] },
  };
}

export class Game {
  /** @type {View | null} */
  view = null;
  /** @type {Position} */
  position = { piles: [], moved: [] };
  /** @type {{id: number, turn: Turn}[]} */
  #unanswered = [];
  #send;

  /** @param {(request: Request) => number} send */
  constructor(send) {
    this.#send = send;
  }

  #foretell() {
    /** @type {Position} */
    let position = this.view ? positionOf(this.view) : { piles: [], moved: [] };
    for (const { turn } of this.#unanswered) {
      const next = after(position, turn);
      if (!next) break;
      position = next;
    }
    this.position = position;
  }

  /** Whether all that is shown has been saved. */
  get saved() {
    return this.#unanswered.length === 0;
  }

  /**
   * Even a turn that is sure to be refused is sent, since the answer says why.
   * @param {Turn} wanted
   * @returns {boolean} Whether it may succeed.
   */
  play(wanted) {
    const { view, position } = this;
    if (!view) return false;
    const tap = wanted.do === "move" && !wanted.to;
    const turn = tap ? { ...wanted, to: position.taps?.[wanted.card] ?? null } : wanted;
    const previous = this.#unanswered.at(-1)?.id ?? null;
    const id = this.#send({ ...turn, game: view.game, revision: view.revision, after: previous });
    const next = after(position, turn);
    if (!next) return false;
    this.#unanswered.push({ id, turn });
    this.position = next;
    return true;
  }

  /**
   * @param {View | null} view
   * @param {number | null} answers
   * @returns {boolean} Whether the position was changed from elsewhere.
   */
  accept(view, answers) {
    const same = view?.game === this.view?.game && view?.revision === this.view?.revision;
    this.view = view;
    if (answers !== null) this.#unanswered = this.#unanswered.filter(({ id }) => id > answers);
    else if (!same) this.#unanswered = [];
    this.#foretell();
    return answers === null && !same;
  }

  /**
   * An answered turn that no view has included was not played, and nor are those behind it.
   * @param {number} answered
   * @returns {boolean} Whether any turn was taken back.
   */
  settle(answered) {
    const index = this.#unanswered.findIndex(({ id }) => id === answered);
    if (index < 0) return false;
    this.#unanswered.splice(index);
    this.#foretell();
    return true;
  }

  forget() {
    this.#unanswered = [];
    this.#foretell();
  }
}
