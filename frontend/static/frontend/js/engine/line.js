/** The positions along a line of moves. Undo and Redo only step between them. */
/** @import {Move} from "./moves.js" */
/** @import {Position} from "./position.js" */
import { play } from "./rules.js";

export const MAX_MOVES = 10_000;

/** How many moves two lines have in common at their start. @param {Move[]} one @param {Move[]} other */
export function sharedLength(one, other) {
  const at = one.findIndex((move, place) => move !== other[place]);
  return at < 0 ? one.length : at;
}

/** Whether a line is the other, or goes on from it. @param {Move[]} line @param {Move[]} start */
export const continues = (line, start) => sharedLength(start, line) === start.length;

/** @param {Move[]} one @param {Move[]} other */
export const isSameLine = (one, other) => one.length === other.length && continues(one, other);

export class Line {
  /** @type {Move[]} */
  #moves = [];
  #positions;

  /** @param {Position} start */
  constructor(start) {
    this.#positions = [start];
  }

  /** The position after some of these moves. Only what differs from last time is played.
   * @param {Move[]} moves @param {number} count */
  at(moves, count = moves.length) {
    for (let at = sharedLength(moves, this.#moves); at < count; at++) {
      const [position] = play(this.#positions[at], moves[at]);
      this.#positions.splice(at + 1, Infinity, position);
      this.#moves.splice(at, Infinity, moves[at]);
    }
    return this.#positions[count];
  }
}
