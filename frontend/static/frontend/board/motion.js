/** Pieces are already where they belong; motion only shows how they got there, so it can be cut
 * short at any moment. */
/** @import {Piece} from "./piece.js" */

/** @typedef {{x: number, y: number}} Offset */

const GLIDE_MS = 210;
const FLIP_MS = 190;
const DEAL_STEP_MS = 24;
const RANK_MS = 200;
const EASE = "cubic-bezier(.2, .7, .25, 1)";
const reduced = matchMedia("(prefers-reduced-motion: reduce)");
const { dataset } = document.documentElement;

export const prefersStillness = () => reduced.matches || dataset.motion === "none";

/** How long something takes at the speed that the player has chosen. @param {number} ms */
export const timed = (ms) => (dataset.motion === "quick" ? ms / 2 : ms);

/** @type {WeakMap<Piece, {flight: Animation, takeOff: number}>} */
const flights = new WeakMap();
/** @type {WeakMap<Piece, Animation[]>} */
const flips = new WeakMap();

/** @param {Piece} piece */
export const isFlying = (piece) => flights.has(piece);

/** @param {Piece} piece */
export function halt(piece) {
  const current = flights.get(piece);
  current?.flight.cancel();
  clearTimeout(current?.takeOff);
  flights.delete(piece);
  piece.body.style.transform = "";
}

/** @param {Offset} offset */
const away = ({ x, y }) => `translate(${x}px, ${y}px)`;

/** @param {Piece} piece @param {Animation} flight Ignored if a later one has taken over. */
function land(piece, flight) {
  if (flights.get(piece)?.flight !== flight) return;
  halt(piece);
  piece.stack();
}

/** @param {Piece} piece @param {Offset} from @param {{delay: number, inAir: boolean}} manner */
export function glide(piece, from, { delay, inAir }) {
  halt(piece);
  if (prefersStillness()) return piece.stack();
  const duration = timed(GLIDE_MS + Math.min(Math.hypot(from.x, from.y) / 8, 90));
  const flight = piece.body.animate(
    { transform: [away(from), "none"] },
    { duration, delay, easing: EASE, fill: "backwards" },
  );
  // Until it leaves, a card keeps its old level in its old pile.
  const takeOff = delay ? setTimeout(() => piece.stack(inAir), delay) : 0;
  if (!delay) piece.stack(inAir);
  flights.set(piece, { flight, takeOff });
  flight.onfinish = () => land(piece, flight);
}

/** One of several flights that start and end together, and each move for a part of that span. A
 * flight that starts or ends on its own costs a slow frame.
 * @param {Piece} piece @param {Offset} from @param {{start: number, span: number, delay?: number}} times */
function glideWithin(piece, from, { start, span, delay = 0 }) {
  const flight = piece.body.animate(
    {
      transform: [away(from), away(from), "none", "none"],
      offset: [0, start / span, (start + GLIDE_MS) / span, 1],
      easing: [EASE],
    },
    { duration: timed(span), delay: timed(delay), fill: "backwards" },
  );
  flight.onfinish = () => land(piece, flight);
  return flight;
}

/** Cards slide out from under the stock, already on their final side: turning seven at once is slow.
 * @param {Piece[]} pieces In the order of the deal. @param {Offset} stock */
export function dealOut(pieces, stock) {
  if (prefersStillness()) return;
  const homes = pieces.map((piece) => piece.slot.getBoundingClientRect());
  const span = pieces.length * DEAL_STEP_MS + GLIDE_MS;
  pieces.forEach((piece, turn) => {
    const from = { x: stock.x - homes[turn].x, y: stock.y - homes[turn].y };
    const flight = glideWithin(piece, from, { start: turn * DEAL_STEP_MS, span });
    flights.set(piece, { flight, takeOff: 0 });
  });
}

/** Cards go up to the foundations, a rank at a time. @param {Map<Piece, Offset>} starts */
export function rise(starts) {
  const pieces = [...starts.keys()];
  const ranks = [...new Set(pieces.map(({ index }) => index))].sort((a, b) => a - b);
  for (const [piece, from] of starts) {
    halt(piece);
    flip(piece, null);
    if (prefersStillness()) {
      piece.stack();
      continue;
    }
    const turn = pieces.filter(({ index }) => index === piece.index).indexOf(piece);
    const delay = ranks.indexOf(piece.index) * RANK_MS;
    flights.set(piece, {
      flight: glideWithin(piece, from, { start: (turn * RANK_MS) / 4, span: 2 * RANK_MS, delay }),
      takeOff: setTimeout(() => piece.stack(true), timed(delay)),
    });
  }
}

/** Show a piece turning to the side that it now has.
 * @param {Piece} piece @param {number | null} delay Null shows that side at once. */
export function flip(piece, delay) {
  flips.get(piece)?.forEach((animation) => animation.cancel());
  if (delay === null || prefersStillness()) return piece.paint();
  const [before, after] = piece.card ? [0, 1] : [1, 0];
  /** @type {KeyframeAnimationOptions} */
  const timing = { duration: timed(FLIP_MS), delay, fill: "backwards" };
  const turn = piece.paper.animate({ transform: ["none", "scale(.02, 1.04)", "none"] }, timing);
  const swap = piece.face.animate(
    { opacity: [before, before, after, after], offset: [0, 0.5, 0.5, 1] },
    timing,
  );
  swap.onfinish = () => piece.paint();
  flips.set(piece, [turn, swap]);
}

/** @param {HTMLElement} element */
export function shake(element) {
  if (prefersStillness()) element.animate({ opacity: [0.55, 0.55] }, 200);
  else element.animate({ translate: ["0", "-7%", "7%", "-5%", "4%", "0"] }, 280);
}
