/** Sends a downloaded file back in parts, so that one of any size gets through a slow line. */
/** @import {Api} from "../sync/http.js" */
import { SOLVER_DEADLINE_MS, unless } from "../sync/http.js";
import { ask, dialog } from "../ui/dialogs.js";
import { find, setText } from "../ui/dom.js";
import { gettext, ngettext } from "../ui/i18n.js";
import { modeName, thisDevicesGame } from "../ui/names.js";
import { say } from "../ui/notices.js";

const PART_CHARACTERS = 200_000;

/** @param {unknown[]} games */
function* partsOf(games) {
  let [start, size] = [0, 0];
  for (const [at, game] of games.entries()) {
    if ((size += JSON.stringify(game).length) < PART_CHARACTERS) continue;
    yield games.slice(start, at + 1);
    [start, size] = [at + 1, 0];
  }
  yield games.slice(start);
}

/** Null if the file is no download of ours. @param {File} file */
export async function readDownload(file) {
  try {
    const read = JSON.parse(await file.text());
    return Array.isArray(read.games) ? read : null;
  } catch {
    return null;
  }
}

/** Which game goes on, where the file and the player each have one under way.
 * @param {Api} api @param {any[]} games @returns {Promise<string>} Empty if the player cancels. */
async function chooseGame(api, games) {
  const isUnderWay = (/** @type {any} */ game) => ["playing", "paused"].includes(game?.status);
  const theirs = games.findLast((game) => isUnderWay(game) && game.started_at);
  const own = theirs && (await unless(404, api.retry("GET", "games/current/")));
  if (!isUnderWay(own) || !(own.started || own.challenge) || !Array.isArray(theirs.moves))
    return "here";
  const origin = encodeURIComponent(theirs.imported_from ?? theirs.id);
  const copy = await unless(404, api.retry("GET", `games/${origin}/record/`));
  if (copy && (copy.game.id === own.id || copy.game.moves >= theirs.moves.length)) return "here";
  const box = dialog("which");
  setText(find('[value="here"]', box), thisDevicesGame(own));
  setText(
    find('[value="there"]', box),
    ngettext(
      "The file’s game: %(mode)s, %(count)s move",
      "The file’s game: %(mode)s, %(count)s moves",
      theirs.moves.length,
      { mode: modeName(theirs) },
    ),
  );
  find("[data-in-challenge]", box).hidden = !own.challenge;
  return ask("which");
}

/** @param {Api} api @param {{games: any[], entries?: unknown[], stats_since?: string}} download */
export async function upload(api, { games: all, entries, ...rest }) {
  // A deal that was never touched is no game. One whose cards were seen still marks later tries.
  const games = all.filter(
    (game) => game?.started_at !== null || game.studied || game.moves?.length,
  );
  const choice = await chooseGame(api, games);
  if (!choice) return;
  const total = { added: 0, skipped: 0, continued: 0, kept_apart: 0 };
  let done = 0;
  for (const part of partsOf(games)) {
    say(gettext("Loading games: %(done)s of %(all)s", { done, all: games.length }), {
      lasting: true,
    });
    const head = done ? { stats_since: rest.stats_since } : rest;
    const body = { ...head, games: part, keep_game: choice === "here" };
    const answer = await unless(400, api.retry("POST", "me/import/", body, SOLVER_DEADLINE_MS));
    if (!answer) {
      const text = gettext(
        "This file is damaged, so loading stopped. Games added: %(added)s. Download the file again if you can.",
        { added: total.added },
      );
      return say(text, { lasting: true });
    }
    for (const name of /** @type {(keyof typeof total)[]} */ (Object.keys(total)))
      total[name] += answer[name];
    done += part.length;
  }
  const { skipped, continued, kept_apart: apart } = total;
  const added = total.added - continued - apart;
  const sentences = [
    gettext("Games added: %(added)s. Here already: %(skipped)s.", { added, skipped }),
    continued && gettext("Games that now go further: %(count)s.", { count: continued }),
    apart &&
      gettext("Games played in two ways, kept both ways and counted once: %(count)s.", {
        count: apart,
      }),
    entries?.length && gettext("Challenges are not loaded from a file."),
  ];
  say(sentences.filter(Boolean).join(" "), { lasting: true });
}
