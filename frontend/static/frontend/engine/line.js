/** The positions along a line of moves. Undo and Redo only step between them. */
/** @import {Move} from "./moves.js" */
/** @import {Position} from "./position.js" */
import { RECYCLE } from "./moves.js";
import { play } from "./rules.js";
import { points } from "./score.js";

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
  #stages;

  /** @param {Position} start */
  constructor(start) {
    this.#stages = [{ position: start, standard: 0, recycles: 0 }];
  }

  /** The position after some of these moves. @param {Move[]} moves @param {number} count */
  at(moves, count = moves.length) {
    return this.#stage(moves, count).position;
  }

  /** The standard score there. @param {Move[]} moves @param {number} count */
  scoreAt(moves, count = moves.length) {
    return this.#stage(moves, count).standard;
  }

  /** Only what differs from last time is played. @param {Move[]} moves @param {number} count */
  #stage(moves, count) {
    for (let at = sharedLength(moves, this.#moves); at < count; at++) {
      const { position: before, standard, recycles } = this.#stages[at];
      const [position, played] = play(before, moves[at]);
      this.#stages.splice(at + 1, Infinity, {
        position,
        standard: standard + points(played, standard, before.draw, recycles),
        recycles: recycles + Number(moves[at] === RECYCLE),
      });
      this.#moves.splice(at, Infinity, moves[at]);
    }
    return this.#stages[count];
  }
}
