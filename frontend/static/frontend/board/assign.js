/** Decides which piece plays which part in a new view, so that motion can follow from it. */
/** @import {Piles} from "./piles.js" */
/** @import {Piece} from "./piece.js" */
import { PILES } from "./piles.js";

/** @typedef {{pile: string, index: number, card: string | null, piece?: Piece}} Part */

/** @param {{pile: string}} place */
const groupOf = ({ pile }) => (pile === "stock" ? "waste" : pile);

/** Through the waste, then down the stock: drawing and turning over never change this order.
 * @param {{pile: string, index: number}} place */
const orderOf = ({ pile, index }) => (pile === "stock" ? 100 - index : index);

/**
 * A named card keeps its piece. The others take what is left in their own pile, in order.
 * @param {Piece[]} pieces @param {Piles} piles
 * @returns {Required<Part>[]} In the order of the piles, bottom first.
 */
export function assign(pieces, piles) {
  /** @type {Part[]} */
  const parts = PILES.flatMap((pile) => piles[pile].map((card, index) => ({ pile, index, card })));
  const free = [...pieces].sort((a, b) => orderOf(a) - orderOf(b));
  const inOrder = [...parts].sort((a, b) => orderOf(a) - orderOf(b));

  /** @param {(piece: Piece, part: Part) => boolean} fits */
  function give(fits) {
    for (const part of inOrder) {
      const at = part.piece ? -1 : free.findIndex((piece) => fits(piece, part));
      if (at >= 0) [part.piece] = free.splice(at, 1);
    }
  }

  give((piece, part) => part.card !== null && piece.card === part.card);
  give((piece, part) => groupOf(piece) === groupOf(part));
  give(() => true);
  return /** @type {Required<Part>[]} */ (parts);
}
