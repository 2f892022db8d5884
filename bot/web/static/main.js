//# allFunctionsCalledOnLoad
// That line has a file compiled at once, and not during the first tap.
// The wiring: what the server says and what the player does both end in `draw`.

import { Board, NO_CARDS } from "./board.js";
import { Connection } from "./connection.js";
import { byId, update } from "./dom.js";
import { Game, runOf } from "./game.js";
import { Keyboard } from "./keyboard.js";
import { clearToast, showHeading, showNote, showTools, startClock, toast } from "./panel.js";
import { showWin } from "./party.js";
import { Pointer } from "./pointer.js";
import { offersIn, Sheet } from "./sheet.js";
import { buttonsOf, linesOf, plain, secondsLeft } from "./text.js";
import { fetchWords, learnWords, word } from "./words.js";

/** @import {State} from "./connection.js" */
/** @import {Message, Request, Turn, View} from "./protocol.js" */

const connection = new Connection(receive, lineChanged);
const game = new Game((request) => connection.send(request));
const board = new Board(() => pointer.refresh());
const sheet = new Sheet(press, draw);
const player = { mayPlay, movesOf, move };
const pointer = new Pointer(board, player);
const keyboard = new Keyboard(board, player);
/** @type {Map<number, string>} The buttons that await an answer, by the id of their request. */
const pressed = new Map();
let lastHeard = "";

function mayPlay() {
  if (sheet.content) return sheet.offers.length > 0;
  return connection.open && game.view?.state === "playing" && !game.view.watching;
}

/** @param {string} card */
function movesOf(card) {
  const all = sheet.content ? sheet.offers : (game.position.moves ?? []);
  return all.filter((one) => one.card === card).sort((a, b) => Number(b.best) - Number(a.best));
}

/**
 * @param {string} card
 * @param {string | null} to Null for its best move.
 */
function move(card, to) {
  if ((sheet.content ? pick(card, to) : play({ do: "move", card, to })) || to) return;
  for (const code of runOf(board.layout.piles, card)) board.cards.get(code)?.shake();
}

/**
 * A guess or a suggestion, which the sheet asks for.
 * @param {string} card
 * @param {string | null} to
 */
function pick(card, to) {
  const offer = sheet.offers.find((o) => o.card === card && (to ? o.to.includes(to) : o.best));
  if (offer) press(offer.action, offer.value);
  else ask({ do: "why", card, to });
  return Boolean(offer);
}

/** @param {Turn} turn */
function play(turn) {
  if (sheet.content || !mayPlay()) return false;
  putDown();
  if (!game.play(turn)) return false;
  const { midway, moved } = game.position;
  // A card that moves and then follows on by itself is seen to do both.
  if (game.view && midway && new Set(moved).size < moved.length) {
    board.show({ ...game.view, piles: midway, moved: [] });
  }
  clearToast();
  draw();
  return true;
}

/**
 * @param {string} action
 * @param {string} [value]
 */
function press(action, value) {
  if (action === "cancel") sheet.close();
  else ask({ do: "press", action, value });
}

/**
 * An impatient second tap would deal a second game, or pay for a second hint.
 * @param {Request} request
 */
function ask(request) {
  const key = JSON.stringify(request);
  if (!connection.open || [...pressed.values()].includes(key)) return;
  pressed.set(connection.send(request), key);
  lastHeard = "";
  clearToast();
  draw();
}

function putDown() {
  pointer.cancel();
  keyboard.cancel();
}

function draw() {
  const { view, position, saved } = game;
  const studied = sheet.content?.board;
  const own = view ? { ...view, ...position, hint: saved ? view.hint : null } : NO_CARDS;
  board.show(studied ?? own);
  pointer.refresh();
  keyboard.refresh();
  showHeading(studied ?? view);
  showNote(view, press);
  showWin(view?.state === "won" && !studied ? view : null, board.restsIn);
  const undoes = connection.open && Boolean(view?.tools.undo);
  showTools({
    games: connection.open,
    undo: undoes && Boolean(position.undo || !position.moves),
    redo: undoes && Boolean(position.redo || !(position.moves || position.midway)),
    "ask-hint": connection.open && view?.tools.hint?.disabled === false,
    more: Boolean(view && view.more.text.length + view.more.buttons.length),
  });
  update(board.table, "aria-busy", !saved || !connection.open);
  document.body.classList.toggle("asking", pressed.size > 0);
}

/**
 * @param {View} view
 * @param {number | null} answers
 */
function showView(view, answers) {
  const before = game.view;
  if (game.accept(view, answers)) putDown();
  if (view.game !== before?.game) history.replaceState(null, "", `?game=${view.game}`);
  if (view.revision !== before?.revision) {
    const where = (/** @type {string} */ card) => view.piles.find((p) => p.cards.includes(card));
    const said = view.moved.map((card) => `${word(card)}: ${where(card)?.name}.`);
    byId("announcement").textContent = [...said, view.status].join(" ");
  }
  byId("notice").replaceChildren();
  startClock(view.state === "playing" ? secondsLeft([...view.text, ...view.more.text]) : null);
  draw();
}

/** @param {Node[]} notice What to show in place of any game. */
function wipe(...notice) {
  putDown();
  game.accept(null, null);
  sheet.close();
  byId("announcement").replaceChildren();
  byId("notice").replaceChildren(...notice);
  startClock(null);
  draw();
}

/** @param {Message} message */
function receive(message) {
  switch (message.type) {
    case "hello":
      if (message.language !== document.documentElement.lang) {
        sheet.close();
        clearToast();
      }
      learnWords(message);
      byId("tools").hidden = false;
      break;
    case "view":
      showView(message.view, message.answers);
      break;
    case "sheet": {
      const { board, parts } = message.sheet;
      putDown();
      // A menu of moves leaves the cards within reach.
      sheet.open({ ...message.sheet, board: board ?? (offersIn(parts).length ? game.view : null) });
      break;
    }
    case "gone":
      wipe(...linesOf(message.text));
      break;
    case "done":
      if (pressed.has(message.id) && lastHeard === "view") sheet.close();
      if (game.settle(message.id) || pressed.delete(message.id)) draw();
      if (message.reason) toast(message.reason);
  }
  lastHeard = message.type;
}

/** @param {State} state */
async function lineChanged(state) {
  document.body.dataset.line = state;
  byId("line").textContent = state === "slow" || state === "reconnecting" ? word(state) : "";
  if (connection.open) return;
  if (!game.saved) toast(plain(word("unsaved")));
  game.forget();
  pressed.clear();
  putDown();
  draw();
  if (state === "reconnecting") return;
  byId("tools").hidden = true;
  wipe();
  if (!word(state)) await fetchWords();
  const again = { label: word("tryAgain"), action: "", style: "primary", disabled: false };
  const retry = buttonsOf(state === "tooManyTabs" ? [again] : [], () => connection.connect());
  wipe(...linesOf(plain(word(state))), ...retry);
}

/** @type {Record<string, () => unknown>} */
const TOOLS = {
  games: () => ask({ do: "games" }),
  undo: () => play({ do: "undo" }),
  redo: () => play({ do: "redo" }),
  "ask-hint": () => game.view?.tools.hint && press(game.view.tools.hint.action),
  more: () => {
    const { text = [], buttons = [] } = game.view?.more ?? {};
    sheet.open({ board: null, parts: [{ text }, { buttons }] });
  },
};
for (const [id, use] of Object.entries(TOOLS)) {
  byId(id).onclick = () => byId(id).ariaDisabled === "true" || use();
}
addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  byId(key === "y" || event.shiftKey ? "redo" : "undo").click();
});
connection.connect();
