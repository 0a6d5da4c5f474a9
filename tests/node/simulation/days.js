// What a person's daily deals must come to, counted from what they did.
import assert from "node:assert/strict";

const DAY_MS = 86400000;
const dateIn = (timeZone, time) => new Date(time).toLocaleDateString("sv", { timeZone });

function longestRun(dates) {
  const runs = new Map();
  for (const day of dates.map(Date.parse).sort((one, other) => one - other))
    runs.set(day, (runs.get(day - DAY_MS) ?? 0) + 1);
  return Math.max(0, ...runs.values());
}

/** Gives how many medals there are. @param rows The games of their export. */
export async function judgeDays({ browsers: [browser], ledger }, rows) {
  const ask = (path) => browser.direct.retry("GET", path);
  const [days, cabinet] = await Promise.all(["stats/daily/", "stats/trophies/"].map(ask));
  const wins = [...ledger.games].filter(([, game]) => game.wins.length);
  const inTime = [];
  for (const [origin, { date, zone }] of wins.filter(([, game]) => game.date)) {
    const row = rows.find((each) => (each.imported_from ?? each.id) === origin);
    assert.deepEqual([row.date, row.tz], [date, zone], "a daily deal's day and zone");
    if (dateIn(zone, row.dealt_at) <= date) inTime.push(date);
  }
  // Only a journey east can join two runs.
  const [least, most] = [longestRun(inTime), new Set(inTime).size];
  const best = days.best_day_streak;
  assert.ok(least <= best && best <= most, `${best} days in a row, of these: ${inTime}`);
  const madeUp = new Set(wins.map(([, { date }]) => date).filter((date) => date < "2020-03"));
  assert.deepEqual(
    cabinet.medals.map(({ id, days_won: won }) => [id, won]),
    madeUp.size < 10 ? [] : [["2020-02-bronze", madeUp.size]],
    "the medals",
  );
  const { progress } = cabinet.results.find(({ id }) => id === "wins-250");
  assert.equal(progress, wins.length, "the wins toward a trophy");
  return cabinet.medals.length;
}
