// What the demo's server sends. Only the type checker reads this file.

/**
 * @typedef {{id?: string, name: string}} Emoji
 * @typedef {{label: string, value: string, description?: string, emoji?: Emoji, default?: boolean}} Option
 * @typedef {{label: string, detail?: string, text: string}} Offer
 * @typedef {{send: (action: object) => void, me: string, roles: Option[]}} Client
 */

/**
 * One of Discord's components. Its type says which of the other fields it has.
 * @typedef {object} Component
 * @property {number} type
 * @property {string} custom_id
 * @property {Component[]} components
 * @property {Component} component
 * @property {string} content
 * @property {number} style
 * @property {string} label
 * @property {Emoji} [emoji]
 * @property {string} [url]
 * @property {boolean} disabled
 * @property {boolean} required
 * @property {Option[]} [options]
 * @property {string} placeholder
 * @property {{media: {url: string}, description: string}[]} items
 * @property {{url: string}} file
 */

/**
 * @typedef {object} Message
 * @property {string} id
 * @property {string} author
 * @property {boolean} byBot
 * @property {{member: string, words: string} | null} cause
 * @property {string | null} elsewhere
 * @property {string} time
 * @property {boolean} thinking
 * @property {boolean} private
 * @property {string} content
 * @property {Component[]} components
 * @property {Record<string, string>} files In Base64, by name.
 */

/**
 * @typedef {object} Hello
 * @property {string} me
 * @property {string[]} visitors
 * @property {Record<string, string>} names
 * @property {Option[]} roles
 * @property {number} secondsAhead
 * @property {Record<string, string>} suggestions
 * @property {Message[]} messages
 */

/**
 * @typedef {{title: string, custom_id: string, components: Component[]}} Form
 * @typedef {{hello: Hello} | {message: Message} | {deleted: string} | {form: Form, on: string}
 *   | {unreadable: string, text: string} | {offers: Offer[], text: string}
 *   | {secondsAhead: number}} ServerEvent
 */

export {};
