//# allFunctionsCalledOnLoad
// The position to show: the server's last view, with the turns that it has yet to answer on top.

/** @import {Move, Pile, Request, Taps, Turn, View} from "./protocol.js" */

/**
 * A position, with as much as the server has said of what may follow it.
 * @typedef {object} Position
 * @property {Pile[]} piles
 * @property {string[]} moved
 * @property {string[]} [waiting] Cards that were tapped, and whose move only the server knows.
 * @property {Pile[]} [midway] The piles before the cards that follow a move have done so.
 * @property {(Move & {next?: Taps})[]} [moves]
 * @property {Taps} [taps]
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
    if (pile.id !== to && !pile.cards.includes(card)) return pile;
    const staying = pile.cards.filter((one) => !run.includes(one));
    return { ...pile, cards: pile.id === to ? [...staying, ...run] : staying };
  });
}

/** @param {Pile[]} piles */
const keyOf = (piles) => piles.map((pile) => pile.cards).join("/");

/**
 * As an undo or a redo would show it.
 * @param {Position} position
 */
const revisited = (position) => ({ ...position, moved: [], midway: undefined });

/**
 * @param {View} view
 * @param {Map<string, Position>} seen
 * @returns {Position}
 */
function positionOf({ piles, moved, moves: listed, ahead, undo, redo }, seen) {
  const moves = listed.map((move, n) => ({ ...move, next: ahead?.[n][2] }));
  /** @type {Taps} */
  const taps = {};
  for (const { card, to, best, then, next } of moves) if (best) taps[card] = [to[0], then, next];
  /** @param {Record<string, string[]> | null} changes */
  const changed = (changes) => {
    const there = piles.map((pile) => ({ ...pile, cards: changes?.[pile.id] ?? pile.cards }));
    return changes ? revisited(seen.get(keyOf(there)) ?? { piles: there, moved }) : undefined;
  };
  return { piles, moved, moves, taps, undo: changed(undo), redo: changed(redo) };
}

/**
 * The server foresees a move to one of several piles that are alike. This is for another of them.
 * @param {Taps | undefined} taps
 * @param {Record<string, string>} names
 * @returns {Taps | undefined}
 */
function renamed(taps, names) {
  const entries = Object.entries(taps ?? {}).map(([card, [to, then, next]]) => [
    card,
    [names[to] ?? to, then, renamed(next, names)],
  ]);
  return taps && Object.fromEntries(entries);
}

/**
 * @param {Position} position
 * @param {Turn} turn
 * @returns {Position | null} Null if the server is sure to refuse it.
 */
function after(position, turn) {
  const { piles, moved, moves, taps, waiting = [] } = position;
  if (turn.do !== "move") {
    const [there, back] = [position[turn.do], turn.do === "undo" ? "redo" : "undo"];
    if (there) return { ...there, [back]: revisited(position) };
    return moves ? null : { piles, moved, waiting };
  }
  const { card } = turn;
  const to = turn.to ?? taps?.[card]?.[0];
  if (!to) return taps ? null : { piles, moved, waiting: [...waiting, card] };
  const move = moves?.find((one) => one.card === card && one.to.includes(to));
  if (moves && !move) return null;
  const tap = taps?.[card]?.[0] === to ? taps[card] : [];
  const [foreseen = to, following = [], next] = move ? [move.to[0], move.then, move.next] : tap;
  const midway = shifted(piles, [card, to]);
  return {
    piles: following.reduce(shifted, midway),
    midway,
    moved: [...runOf(piles, card), ...following.map(([one]) => one)],
    waiting,
    taps: foreseen === to ? next : renamed(next, { [foreseen]: to, [to]: foreseen }),
    undo: revisited(position),
  };
}

/**
 * Whether a card was moved for it without asking. The turns behind it then rest on its success.
 * @param {Turn} turn
 */
const isAimed = (turn) => turn.do === "move" && turn.to !== null;

export class Game {
  /** @type {View | null} */
  view = null;
  /** @type {Position} */
  position = { piles: [], moved: [] };
  #stored = this.position;
  /** @type {Map<string, Position>} So that one undo after another need not wait. */
  #seen = new Map();
  /** @type {{id: number, turn: Turn}[]} */
  #unanswered = [];
  #send;

  /** @param {(request: Request) => number} send */
  constructor(send) {
    this.#send = send;
  }

  #foretell() {
    this.position = this.#stored;
    for (const { turn } of this.#unanswered) {
      const next = after(this.position, turn);
      if (next) this.position = next;
      else if (isAimed(turn)) break;
    }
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
    const turn = tap ? { ...wanted, to: position.taps?.[wanted.card]?.[0] ?? null } : wanted;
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
    if (view?.game !== this.view?.game) this.#seen.clear();
    this.view = view;
    this.#stored = view ? positionOf(view, this.#seen) : { piles: [], moved: [] };
    this.#seen.set(keyOf(this.#stored.piles), this.#stored);
    if (answers !== null) this.#unanswered = this.#unanswered.filter(({ id }) => id > answers);
    else if (!same) this.#unanswered = [];
    this.#foretell();
    return answers === null && !same;
  }

  /**
   * An answered turn that no view has included was not played, and nor are those behind it.
   * If it was only a tap that had no move, they are as good as ever, and are sent again.
   * @param {number} answered
   * @returns {boolean} Whether any turn was taken back.
   */
  settle(answered) {
    const index = this.#unanswered.findIndex(({ id }) => id === answered);
    if (index < 0) return false;
    const [refused, ...behind] = this.#unanswered.splice(index).map(({ turn }) => turn);
    this.#foretell();
    if (isAimed(refused) || after(this.position, refused)) return true;
    for (const turn of behind) this.play(turn);
    return true;
  }

  forget() {
    this.#unanswered = [];
    this.#foretell();
  }
}
