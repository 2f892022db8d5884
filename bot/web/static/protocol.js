// What the page and the server say to each other. Only the type checker reads this file.

/**
 * @typedef {{text: string, bold?: boolean, code?: boolean, href?: string, until?: number}} Span
 *   With `until`, it is a time, so many seconds from now.
 * @typedef {{small: boolean, spans: Span[]}[]} Text
 * @typedef {{label: string, action: string, style: string, disabled: boolean}} Button
 * @typedef {{prompt: string, action: string, options: Option[]}} Menu
 * @typedef {{label: string, value: string, move: Move | null}} Option
 *   One with a move is chosen by making that move on the board.
 */

/**
 * @typedef {object} Pile
 * @property {string} id
 * @property {string} name
 * @property {string | null} label What sentences call it, such as "5".
 * @property {number} group Groups 0 and 1 go above group 2, or on either side of it.
 * @property {boolean} fan Whether its cards are spread downwards.
 * @property {string[]} cards Buried card first.
 * @property {string | null} empty The rank to show while it is empty.
 * @property {string | null} suit The suit to show while it is empty.
 */

/**
 * @typedef {object} Move
 * @property {string} card It moves with all that lie on it.
 * @property {string[]} to Any of these piles. A tap uses the first.
 * @property {boolean} best Whether a tap on the card plays this move.
 * @property {[string, string][]} then The cards that follow by themselves, and their piles.
 */

/**
 * @typedef {[to: string, then?: Move["then"], next?: Taps]} Tap As far as the server has looked.
 * @typedef {{[card: string]: Tap}} Taps
 */

/**
 * @typedef {object} Board
 * @property {string} title
 * @property {string} status
 * @property {string} deck
 * @property {Pile[]} piles
 * @property {string | null} marked The card that wears a badge.
 * @property {string[]} moved The last move's cards, then those that followed it.
 * @property {{card: string, to: string | null} | null} hint
 * @property {string} rule
 */

/**
 * @typedef {object} Play
 * @property {number} game
 * @property {number} revision
 * @property {"playing" | "won" | "over"} state
 * @property {boolean} watching
 * @property {Move[]} moves
 * @property {Tap[]} [ahead] For each move, if the page has asked for it.
 * @property {Record<string, string[]> | null} undo The piles that it would change.
 * @property {Record<string, string[]> | null} redo
 * @property {{undo: boolean, hint: Button | null}} tools
 * @property {Text} text
 * @property {Button[]} buttons
 * @property {{text: Text, buttons: Button[]}} more
 */

/**
 * @typedef {Board & Play} View
 * @typedef {{text: Text} | {buttons: Button[]} | {menu: Menu} | {picture: string, alt: string}} Part
 * @typedef {{number: number, needed: number | null, quality: string, action: string}} Bar
 *   A reviewed move, with the moves still needed after it.
 * @typedef {{board: Board | null, parts: Part[], chart?: Bar[], number?: number | null}} Sheet
 *   `number` is that of the move which its board comes before.
 * @typedef {{language: string, words: Record<string, string>}} Words
 */

/**
 * A turn that is saved is answered by a view, and any other request by "done".
 * @typedef {({type: "hello"} & Words)
 *   | {type: "view", view: View, answers: number | null}
 *   | {type: "sheet", sheet: Sheet, replaces: boolean}
 *   | {type: "gone", text: Text}
 *   | {type: "done", id: number, ok: boolean, reason: Text | null}} Message
 * @typedef {{do: "move", card: string, to: string | null} | {do: "undo" | "redo"}} Turn
 * @typedef {(Turn & {game: number, revision: number, after: number | null})
 *   | {do: "press", action: string, value?: string}
 *   | {do: "why", card: string, to: string | null}
 *   | {do: "ahead", moves: number}
 *   | {do: "games" | "ping"}} Request
 */

export {};
