/** Lights the menu's dot as soon as a friend's try ends, or a rematch is asked for. */
import { find } from "../ui/dom.js";

/** For each challenge, how many of the others' tries had ended at its latest push. @type {Map<string, number>} */
const ended = new Map();

/** @param {(count: number) => unknown} show */
export async function askForNews(show) {
  const answer = await fetch("/api/v1/challenges/news/").catch(() => null);
  const found = answer?.ok && (await answer.json().catch(() => null));
  if (found) show(found.news);
}

/** Once the dot is lit there is no more to ask, however many finish.
 * @param {any} message From the socket. @param {(count: number) => unknown} show */
export function noteNews({ type, challenge }, show) {
  let isNews = type === "call";
  if (challenge) {
    /** @type {{you: boolean, status: string}[]} */
    const entries = challenge.entries;
    const count = entries.filter((each) => !each.you && /won|gave_up/.test(each.status)).length;
    isNews = count > (ended.get(challenge.id) ?? 0);
    ended.set(challenge.id, count);
  }
  if (isNews && find("nav .news").hidden) void askForNews(show);
}
