/** After a win the court cards stream off the foundations, wheel round the table, and settle again. */
/** @import {Renderer} from "./render.js" */
import { FOUNDATIONS } from "./piles.js";
import { halt, prefersStillness, timed } from "./motion.js";

/** Of each suit. More would drop frames on a slow phone. */
const FLYING = 3;
const FLIGHT_MS = 3400;
const TURNS = 1.9;
/** So that the cards of the four suits make an even ring. */
const LAUNCH_STEP_MS = FLIGHT_MS / TURNS / (4 * FLYING);
const SHOW_MS = FLIGHT_MS + (FLYING - 1) * LAUNCH_STEP_MS;
const SAMPLES = 48;

/** @param {number} part From 0 to 1. */
const smooth = (part) => (part <= 0 ? 0 : part >= 1 ? 1 : part * part * (3 - 2 * part));

/** Resolves when it is over or has been skipped. @param {Renderer} renderer @param {AbortSignal} skip */
export async function celebrate(renderer, skip) {
  if (prefersStillness()) return;
  const skipped = new Promise((resolve) => skip.addEventListener("abort", resolve));
  /** @param {Animation[]} animations */
  const over = (animations) =>
    Promise.race([Promise.allSettled(animations.map((each) => each.finished)), skipped]);

  await over(renderer.pieces.flatMap((piece) => piece.body.getAnimations()));
  const flights = skip.aborted ? [] : launch(renderer);
  await over(flights);
  renderer.root.classList.remove("celebrating");
  for (const flight of flights) flight.cancel();
  if (!flights.length)
    for (const piece of renderer.pieces) if (FOUNDATIONS.includes(piece.pile)) halt(piece);
  for (const piece of renderer.pieces) if (!piece.body.getAnimations().length) piece.stack();
}

/** @param {Renderer} renderer */
function launch(renderer) {
  const table = renderer.root.getBoundingClientRect();
  const flying = renderer.pieces.filter(({ index }) => index >= 13 - FLYING);
  const homes = flying.map((piece) => piece.slot.getBoundingClientRect());
  renderer.root.classList.add("celebrating");
  return flying.map((piece, at) => {
    const home = homes[at];
    const suit = FOUNDATIONS.indexOf(piece.pile);
    const radius = (Math.min(table.width, table.height) - home.height) / 2 - 6;
    const center = {
      x: table.x + table.width / 2 - (home.x + home.width / 2),
      y: table.y + table.height / 2 - (home.y + home.height / 2),
    };
    // The four suits fly as the arms of one pinwheel, kings first.
    const path = Array.from({ length: SAMPLES + 1 }, (_, sample) => {
      const part = sample / SAMPLES;
      const away = smooth(part * 6) * smooth((1 - part) * 6);
      const turn = suit / 4 + part * TURNS;
      const reach = radius * (0.78 + 0.22 * Math.cos(part * 6 * Math.PI));
      const x = away * (center.x + reach * Math.sin(turn * 2 * Math.PI));
      const y = away * (center.y - reach * Math.cos(turn * 2 * Math.PI));
      const settle = smooth(part * 6 - 5);
      const spin = turn * smooth(part * 6) * (1 - settle) + Math.round(suit / 4 + TURNS) * settle;
      return `translate(${x}px, ${y}px) rotate(${spin}turn)`;
    });
    // As in a deal, every flight spans the whole show.
    const start = (12 - piece.index) * LAUNCH_STEP_MS;
    const offsets = path.map((_, sample) => (start + FLIGHT_MS * (sample / SAMPLES)) / SHOW_MS);
    return piece.body.animate(
      { transform: [path[0], ...path, path[SAMPLES]], offset: [0, ...offsets, 1] },
      timed(SHOW_MS),
    );
  });
}

/** A smaller joy: a wave runs through the face-up cards. @param {Renderer} renderer */
export async function cheer(renderer) {
  if (prefersStillness()) return;
  await Promise.allSettled(
    renderer.pieces.flatMap((piece) => piece.body.getAnimations()).map((each) => each.finished),
  );
  const left = renderer.root.getBoundingClientRect();
  for (const { card, slot, paper } of renderer.pieces) {
    const delay = ((slot.getBoundingClientRect().x - left.x) / left.width) * 500;
    if (card)
      paper.animate(
        { translate: ["0", "0 -22%", "0"], rotate: ["0deg", "-5deg", "0deg"] },
        { duration: 520, delay, iterations: 2, easing: "ease-in-out" },
      );
  }
}
