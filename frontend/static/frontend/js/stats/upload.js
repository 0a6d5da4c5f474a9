/** Sends a downloaded file back in parts, so that one of any size gets through a slow line. */
/** @import {Api} from "../sync/http.js" */
import { SOLVER_DEADLINE_MS } from "../sync/http.js";
import { gettext } from "../ui/i18n.js";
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

/** @param {Api} api @param {{games: unknown[]}} download */
export async function upload(api, { games, ...rest }) {
  let [added, done] = [0, 0];
  for (const part of partsOf(games)) {
    say(gettext("Loading games: %(done)s of %(all)s", { done, all: games.length }), {
      lasting: true,
    });
    const body = { ...(done ? {} : { ...rest, entries: [] }), games: part };
    added += (await api.retry("POST", "me/import/", body, SOLVER_DEADLINE_MS)).added;
    done += part.length;
  }
  say(
    gettext("Games added: %(added)s. Here already: %(skipped)s.", { added, skipped: done - added }),
    { lasting: true },
  );
}
