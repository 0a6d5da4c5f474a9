/** Plays each lesson step's move on its "after" picture, with the game's own board. */
import { Board } from "../board/board.js";
import { prefersStillness } from "../board/motion.js";
import { find, findAll } from "../ui/dom.js";
import { viewOf } from "../board/piles.js";
import { Line } from "../engine/line.js";
import { parsePosition } from "../engine/notation.js";

const OPENING_MS = 800;
const STEP_MS = 520;

/** @param {HTMLElement} step */
function playerFor(step) {
  /** @type {{position: string, draw: number, moves: string[]}} */
  const film = JSON.parse(find("script", step).textContent ?? "");
  const line = new Line(parsePosition(film.position, film));
  const screen = find("figure:last-child .board", step);
  /** @type {Board | undefined} */
  let board;
  let timer = 0;

  /** @param {number} at */
  function show(at) {
    if (!board) {
      for (const slot of findAll(".slot", screen)) slot.remove();
      board = new Board(screen, null);
    }
    board.show(viewOf(line.at(film.moves, at)), at ? "move" : "still");
    board.point(at ? null : film.moves[0]);
    clearTimeout(timer);
    step.classList.toggle("playing", at < film.moves.length);
    if (at < film.moves.length) timer = setTimeout(() => show(at + 1), at ? STEP_MS : OPENING_MS);
  }
  return { screen, play: () => show(0) };
}

/** Each plays once as it scrolls into view, and again on request. */
export function startAnimations() {
  for (const step of findAll('.step:has([data-action="watch"])')) {
    const { screen, play } = playerFor(step);
    find('[data-action="watch"]', step).onclick = play;
    if (prefersStillness()) continue;
    const watcher = new IntersectionObserver(
      (entries) => {
        if (!entries.some((entry) => entry.intersectionRatio > 0.9)) return;
        watcher.disconnect();
        play();
      },
      { threshold: 0.95 },
    );
    watcher.observe(screen);
  }
}
