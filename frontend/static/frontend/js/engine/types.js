/**
 * The shapes that board/, sync/ and pages/ share. This file is never loaded.
 *
 * @typedef {string} Card A name such as "6H".
 * @typedef {string} PileName "stock", "waste", "fC" to "fS", or "t1" to "t7".
 * @typedef {Record<PileName, (Card | null)[]>} Piles From bottom to top; null is face down.
 *
 * @typedef {object} BoardState
 * @property {number} stock
 * @property {Card[]} waste
 * @property {Record<string, number>} foundations
 * @property {{hidden: number, cards: Card[]}[]} tableau
 *
 * @typedef {object} Snapshot
 * @property {string} id
 * @property {number} seq
 * @property {number} version
 * @property {number} draw
 * @property {string} kind
 * @property {number | null} deal
 * @property {string | null} date
 * @property {boolean} first_try
 * @property {"playing" | "paused" | "won" | "abandoned"} status
 * @property {number} moves
 * @property {boolean} started
 * @property {boolean} assisted
 * @property {{elapsed_ms: number, running: boolean}} clock
 * @property {BoardState | null} board
 * @property {string[]} legal
 * @property {Record<Card, string>} best
 * @property {Card[]} safe
 * @property {{undo: boolean, redo: boolean, finish: boolean}} can
 *
 * @typedef {object} View What a board shows.
 * @property {Piles} piles
 * @property {number} draw
 * @property {string[] | null} legal Null while a reply is awaited.
 * @property {Card[]} lifted Cards that wait to learn their place.
 *
 * @typedef {object} Input Something that the player did, on its way to the server.
 * @property {"move" | "undo" | "redo" | "finish" | "pause" | "resume" | "deal"} command
 * @property {Card} [card] Absent for a tap on the stock.
 * @property {string[]} [places] Where to try the card, in order.
 * @property {number} [tappedAt] Set while a second tap could still change the place.
 * @property {boolean} [automatic]
 * @property {Record<string, any>} [body]
 */
export {};
