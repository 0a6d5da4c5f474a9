/** How the table will look once pending inputs are answered, as far as that can be known. */
/** @import {BoardState, Input, Snapshot, View} from "../engine/types.js" */
import { carry, pileAt, pilesOf, turnStock } from "../engine/piles.js";

/**
 * @param {Pick<Snapshot, "board" | "draw" | "legal" | "best" | "moves">} game @param {Input[]} pending
 * @param {Map<number, BoardState>} trail The boards seen on this line, by move count.
 * @returns {View & {moves: number}}
 */
export function preview(game, pending, trail) {
  /** @type {View & {moves: number}} */
  const view = {
    piles: pilesOf(game.board),
    draw: game.draw,
    legal: pending.length ? null : game.legal,
    lifted: [],
    moves: game.moves,
  };
  let onTrail = true;
  pending.forEach(({ command, card, places, tappedAt, body }, turn) => {
    if (!game.board) return;
    if (command === "undo" || command === "redo") {
      const moves = body?.to ?? view.moves + (command === "undo" ? -1 : 1);
      const board = onTrail && trail.get(moves);
      if (board) Object.assign(view, { piles: pilesOf(board), moves });
      else onTrail = false;
      return;
    }
    onTrail = false;
    if (command !== "move") return;
    if (!card) {
      view.moves += Number(turnStock(view.piles, game.draw));
      return;
    }
    // `best` and `legal` hold only for the first input.
    const place = places?.[0] === "best" ? turn === 0 && !tappedAt && game.best[card] : places?.[0];
    const doubtful = turn === 0 ? !game.legal.includes(`${card}>${place}`) : view.lifted.length > 0;
    if (place && !doubtful && carry(view.piles, card, pileAt(card, place))) view.moves++;
    else view.lifted.push(card);
  });
  return view;
}
