/** A challenge on the table: the strip with the others' progress, and the ways to the standings. */
/** @import {GameScreen} from "../table/game-screen.js" */
/** @import {Challenge} from "./entries.js" */
import { queryOf } from "../engine/ruleset.js";
import { isOver } from "../sync/saved-game.js";
import { ask } from "../ui/dialogs.js";
import { find, make, setAttributes, setText } from "../ui/dom.js";
import { formatNumber, formatTime, gettext, pagePath } from "../ui/i18n.js";
import { announce, say } from "../ui/notices.js";
import { barOf, challengePath, nameOf, ownEntry, resultOf, shownName } from "./entries.js";
import { Feed } from "./feed.js";

const MAX_RIVALS = 3;

/** Gives what hears the socket. @param {GameScreen} gameScreen */
export function followRaces({ table, live, dealing }) {
  const [standings, invitation, wayBack] = ["standings", "invite", "left"].map((name) =>
    find(`[data-race="${name}"]`),
  );
  /** @type {Feed | null} */
  let feed = null;
  table.onChange((game, before) => {
    const id = game.challenge ?? null;
    standings.hidden = !id;
    invitation.hidden = Boolean(id) || game.deal === null;
    setAttributes(invitation, { href: pagePath(`challenges/?deal=${game.deal}&${queryOf(game)}`) });
    if (game.key !== before?.key) {
      const left = !id && before?.status !== "won" && before?.challenge;
      wayBack.hidden = !left;
      setAttributes(wayBack, { href: left ? challengePath(left) : null });
    }
    wayBack.hidden ||= Boolean(game.startedAt);
    if (id === (feed?.id ?? null)) return;
    feed?.stop();
    feed = id ? new Feed(live.api, id, showStrip) : null;
    for (const link of [standings, find(".race")])
      setAttributes(link, { href: id && challengePath(id) });
    for (const part of ["ol", "strong"]) find(`.race ${part}`).replaceChildren();
    void feed?.ask();
  });

  find('[data-action="give-up"]').onclick = async () => {
    const { challenge, key } = table.game;
    if (!challenge || !(await ask("give-up")) || isOver(table.game) || key !== table.game.key)
      return;
    // With no network, the link under the new deal leads there later.
    if ((await dealing.leave()) && (await live.sender.flush()))
      location.assign(challengePath(challenge));
  };
  return (/** @type {any} */ message) => feed?.hear(message);
}

/** @param {Challenge} challenge @param {Challenge | null} before */
function showStrip(challenge, before) {
  const { entries, rematch } = challenge;
  const own = ownEntry(challenge);
  const rivals = entries.filter(({ you }) => !you);
  const chips = rivals.slice(0, MAX_RIVALS).map((entry) => {
    const figure =
      entry.status === "won" ? formatTime(entry.elapsed_ms) : formatNumber(entry.cards_up);
    const parts = [make("bdi", {}, shownName(entry)), make("b", {}, figure), barOf(entry)];
    return make("li", { className: entry.status, title: resultOf(entry) }, ...parts);
  });
  find(".race ol").replaceChildren(...chips);
  const place = own && gettext("%(rank)s of %(count)s", { rank: own.rank, count: entries.length });
  setText(find(".race strong"), rematch ? gettext("Rematch") : (place ?? ""));

  // Only the first win is news: in a class, the rest would never stop.
  const [leader, wasLeader] = [entries[0], before?.entries[0]];
  if (before && leader.status === "won" && !leader.you && wasLeader?.status !== "won") {
    const values = { name: nameOf(leader), time: formatTime(leader.elapsed_ms) };
    announce(gettext("%(name)s has won in %(time)s.", values));
  }
  if (!own && (!before || ownEntry(before)))
    say(
      gettext("You are no longer in this challenge. Your game still counts in your own results."),
      {
        lasting: true,
      },
    );
}
