/** Which moves are legal, and what they do. */
/** @import {Card} from "./cards.js" */
/** @import {Move, Refusal} from "./moves.js" */
/** @import {Position} from "./position.js" */
import { IS_RED, KING, PARENTS, RANK, SUIT } from "./cards.js";
import {
  COLUMN_INDEX,
  COLUMN_PLACES,
  DRAW,
  FOUNDATION,
  IllegalMoveError,
  RECYCLE,
  WASTE,
  moveOf,
  partsOf,
} from "./moves.js";
import {
  columnOf,
  foundationTops,
  isNextUp,
  isUp,
  isWon,
  recyclesLeft,
  withColumn,
} from "./position.js";

/**
 * @typedef {object} Played
 * @property {Move} move
 * @property {string} source The pile that the card left; empty for a move of the stock.
 * @property {number} turned How many cards the move turned face up.
 */

/** @param {Position} position @param {Card} card */
export const acceptingColumns = ({ columns }, card) =>
  COLUMN_PLACES.filter((_, at) => {
    const top = columns[at].cards.at(-1);
    return top ? PARENTS[card].includes(top) : RANK[card] === KING;
  });

/** What a tap on the stock means. @param {Position} position */
export const stockMove = ({ stock }) => (stock.length ? DRAW : RECYCLE);

/** Every legal move, pointless ones included. @param {Position} position @returns {Move[]} */
export function legalMoves(position) {
  if (isWon(position)) return [];
  const moves = stockRefusal(position, stockMove(position)) ? [] : [stockMove(position)];
  /** @param {Card} card */
  const toColumns = (card) => acceptingColumns(position, card).map((to) => moveOf(card, to));
  const fromRuns = [
    position.waste.slice(-1),
    ...position.columns.map(({ cards }) => cards),
  ].flatMap((run) => [
    ...run
      .slice(-1)
      .filter((top) => isNextUp(position, top))
      .map((top) => moveOf(top, FOUNDATION)),
    ...run.flatMap(toColumns),
  ]);
  return [...moves, ...fromRuns, ...foundationTops(position).flatMap(toColumns)];
}

/** The pile where the card lies face up. @param {Position} position @param {Card} card */
export function sourceOf(position, card) {
  const index = columnOf(position, card);
  if (index >= 0) return COLUMN_PLACES[index];
  if (position.waste.includes(card)) return WASTE;
  return isUp(position, card) ? FOUNDATION : "";
}

/** @param {Position} position @param {Card} card @returns {Refusal | null} */
export function refusalToLift(position, card) {
  const source = sourceOf(position, card);
  if (!source) return "face_down";
  const onTop = position.waste.at(-1) === card || foundationTops(position).includes(card);
  return source in COLUMN_INDEX || onTop ? null : "covered";
}

/** Why the move is illegal, or null if it is legal.
 * @param {Position} position @param {Move} move @returns {Refusal | null} */
export function refusal(position, move) {
  const [card, place] = partsOf(move);
  if (isWon(position)) return "already_won";
  if (!card) return stockRefusal(position, move);
  const reason = refusalToLift(position, card);
  if (reason) return reason;
  const source = sourceOf(position, card);
  if (source === place) return "same_pile";
  if (place !== FOUNDATION) return columnRefusal(position.columns[COLUMN_INDEX[place]].cards, card);
  if (source in COLUMN_INDEX && position.columns[COLUMN_INDEX[source]].cards.at(-1) !== card)
    return "covered";
  return isNextUp(position, card) ? null : "foundation_order";
}

/** @param {Position} position @param {Move} move @returns {Refusal | null} */
function stockRefusal(position, move) {
  if (!position.stock.length && !position.waste.length) return "nothing_to_draw";
  if (!position.stock.length && recyclesLeft(position) === 0) return "no_passes_left";
  if (move === stockMove(position)) return null;
  return position.stock.length ? "stock_not_empty" : "stock_empty";
}

/** @param {Card[]} cards @param {Card} card @returns {Refusal | null} */
function columnRefusal(cards, card) {
  const top = cards.at(-1);
  if (!top) return RANK[card] === KING ? null : "king_only";
  if (RANK[top] !== RANK[card] + 1) return "wrong_rank";
  return IS_RED[top] === IS_RED[card] ? "wrong_color" : null;
}

/** Make a move, or throw IllegalMoveError. @param {Position} position @param {Move} move */
export function play(position, move) {
  const reason = refusal(position, move);
  if (reason) throw new IllegalMoveError(move, reason);
  return playUnchecked(position, move);
}

/** Make a move that is known to be legal.
 * @param {Position} position @param {Move} move @returns {[Position, Played]} */
export function playUnchecked(position, move) {
  const { stock, waste, draw, passes, recycles } = position;
  if (move === DRAW) {
    const packet = stock.slice(-draw).reverse();
    const drawn = { ...position, stock: stock.slice(0, -draw), waste: [...waste, ...packet] };
    return [drawn, { move, source: "", turned: packet.length }];
  }
  if (move === RECYCLE)
    return [
      { ...position, stock: waste.toReversed(), waste: [], recycles: passes ? recycles + 1 : 0 },
      { move, source: "", turned: 0 },
    ];

  const [card, place] = partsOf(move);
  const source = sourceOf(position, card);
  const after = carry(position, card, source, place);
  const left = after.columns[COLUMN_INDEX[source]];
  if (!left?.hidden.length || left.cards.length) return [after, { move, source, turned: 0 }];
  const turned = { hidden: left.hidden.slice(0, -1), cards: left.hidden.slice(-1) };
  return [withColumn(after, COLUMN_INDEX[source], turned), { move, source, turned: 1 }];
}

/** @param {Position} position @param {Move[]} moves */
export const replay = (position, moves) => moves.reduce((at, move) => play(at, move)[0], position);

/** Move a card and all that lies on it, turning nothing.
 * @param {Position} position @param {Card} card @param {string} source @param {string} target */
function carry(position, card, source, target) {
  const [foundations, columns] = [[...position.foundations], [...position.columns]];
  let { waste } = position;
  let run = [card];
  if (source === WASTE) waste = waste.slice(0, -1);
  else if (source === FOUNDATION) foundations[SUIT[card]]--;
  else {
    const { hidden, cards } = columns[COLUMN_INDEX[source]];
    const cut = cards.indexOf(card);
    run = cards.slice(cut);
    columns[COLUMN_INDEX[source]] = { hidden, cards: cards.slice(0, cut) };
  }
  if (target === FOUNDATION) foundations[SUIT[card]]++;
  else {
    const { hidden, cards } = columns[COLUMN_INDEX[target]];
    columns[COLUMN_INDEX[target]] = { hidden, cards: [...cards, ...run] };
  }
  return { ...position, waste, foundations, columns };
}
