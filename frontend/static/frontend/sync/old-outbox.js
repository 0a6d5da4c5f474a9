/** Release 1.0.0 left a closing tab's unsent inputs in storage. They are still played. */
/** @import {LiveGame} from "./live-game.js" */
import { finishingLine } from "../engine/finish.js";
import { STOCK, moveOf } from "../engine/moves.js";
import { Refused } from "./http.js";
import { isUnsent } from "./saved-game.js";
import { withStorage } from "./store.js";

/**
 * @typedef {{command: string, card?: string, places?: string[], body?: {to?: number}}} Input
 * @typedef {{id: string, version: number, sent: {id: string, inputs: Input[]} | null, queued: Input[]}} Unsent
 */

/** Call this once the saved game is in step with the server's. @param {LiveGame} live @param {string} key */
export async function playOldOutbox(live, key) {
  const { storage } = live.store;
  const text = withStorage(() => storage().getItem(key));
  if (!text) return;
  /** @type {Unsent | null} */
  const unsent = withStorage(() => JSON.parse(text));
  const inputs = unsent ? await stillToPlay(live, unsent) : [];
  if (storage().getItem(key) !== text) return; // they have been played meanwhile
  storage().removeItem(key);
  for (const input of isUnsent(live.game) ? [] : inputs) {
    if (input.command === "deal") break;
    playInput(live, input);
  }
}

/** Versions keep any of them from playing twice. @param {LiveGame} live @param {Unsent} unsent */
async function stillToPlay({ game, api }, { id, version, sent, queued }) {
  if (game.id !== id) return [];
  if (game.base?.version === version) return [...(sent?.inputs ?? []), ...queued];
  if (game.base?.version !== version + 1 || !sent) return [];
  // Was that our request, or another tab's? Only a repeat of ours is accepted at the old version.
  return api.retry("POST", `games/${id}/resume/`, { version, request_id: sent.id }).then(
    () => queued,
    (error) => (error instanceof Refused ? [] : Promise.reject(error)),
  );
}

/** @param {LiveGame} live @param {Input} input */
function playInput(live, { command, card, places = [], body }) {
  if (command === "move" && card) places.some((place) => !live.play([moveOf(card, place)]));
  else if (command === "move") live.play([STOCK]);
  else if (command === "undo") live.step(body?.to === undefined ? -1 : body.to - live.game.cursor);
  else if (command === "redo") live.step(1);
  else if (command === "finish") live.play(finishingLine(live.position) ?? []);
  else live.setPaused(command === "pause");
}
