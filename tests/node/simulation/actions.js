// What people do, and what happens to them. Each action has a weight, and gets its own chance.
import assert from "node:assert/strict";
import { legalMoves } from "../../../frontend/static/frontend/engine/rules.js";
import { hint } from "../../../frontend/static/frontend/engine/hint.js";
import { Refused, unless } from "../../../frontend/static/frontend/sync/http.js";
import { previewJoin } from "../../../frontend/static/frontend/sync/joining.js";
import { isOver, originOf } from "../../../frontend/static/frontend/sync/saved-game.js";
import { winFrom } from "../lines.js";
import { Race } from "./ledger.js";

const HOUR_MS = 3600000;
const ZONES = ["Pacific/Pago_Pago", "America/Los_Angeles", "Asia/Kathmandu", "Pacific/Kiritimati"];
const MISHAPS = ["request lost", "reply lost", "reply lost", "bad gateway", "repeated", "repeated"];

/** An input at the table, unless a question is open there. Mostly the next step waits for it to be sent. */
const atTable = (act) => async (scene) => {
  const { browser, chance } = scene;
  const live = browser.table(chance);
  if (!browser.answer(live, chance)) browser.input(live, () => act(live, scene));
  const sent = live.sender.flush();
  if (chance() < 0.75) await sent;
};

function move(live, { chance, world }) {
  if (isOver(live.game)) return live.deal(world.newDeal(1));
  live.setPaused(false);
  const legal = chance.pick(legalMoves(live.position));
  live.play([(chance() < 0.5 ? hint(live.position).move : legal) ?? "stock"]);
}

function win(live) {
  if (live.game.status === "playing") live.play(winFrom(live.position) ?? ["stock"]);
}

/** By default, one of the days that are today somewhere. */
function dealDaily(
  live,
  { browser, world, chance },
  date = chance.pick(world.daily.dates.slice(-3)),
) {
  live.deal({ kind: "daily", draw: 1, deal: world.daily.deal, date, zone: browser.zone });
}

async function makeUpAMonth(scene) {
  for (const date of scene.world.daily.dates.slice(0, -3)) {
    await atTable((live) => dealDaily(live, scene, date))(scene);
    await atTable(win)(scene);
  }
}

const sibling = ({ browser, person, chance }) =>
  chance.pick(person.browsers.filter((each) => each !== browser));

async function joinBy(code, { browser, person, chance }) {
  const live = await browser.settle(chance);
  if (!(await previewJoin(live.store, live.api, code))) return;
  browser.mishaps = chance() < 0.3 ? [null, "reply lost"] : [];
  person.ledger.freshStart.holds = false;
  await browser.follow(code, { merge: chance() < 0.7, keep_game: chance() < 0.5 });
}

async function link(scene) {
  const other = sibling(scene);
  if (!other) return;
  await other.settle(scene.chance);
  await joinBy(await other.link(), scene);
}

async function makeRecoveryLink({ browser, person, chance }) {
  await browser.settle(chance);
  person.recoveryCodes.push(await browser.link({ recovery: true }));
}

async function loseCookies({ browser, person, chance }) {
  browser.cookies.clear();
  person.ledger.freshStart.holds = false;
  if (chance() < 0.7) await browser.reload();
}

async function exportGames({ browser, world, chance }) {
  await browser.settle(chance);
  world.files.push(await browser.direct.retry("GET", "me/export/"));
}

async function importGames({ browser, person, world, chance }) {
  const found = chance.pick(world.files);
  if (!found) return;
  const file = { games: found.games, keep_game: chance() < 0.5 };
  await browser.settle(chance);
  await browser.direct.retry("POST", "me/import/", file);
  person.files.push({ games: file.games });
  person.ledger.imported(file);
  world.seen.imports++;
}

async function startAfresh({ browser, person, world, chance }) {
  if (world.willGoBack) return;
  await person.gather(chance);
  await browser.direct.retry("POST", "stats/reset/", {});
  for (const each of person.browsers) await each.reload();
  const { game } = await browser.settle(chance);
  person.ledger.startedAfresh(isOver(game) ? null : originOf(game));
}

async function erase({ browser, person, world, chance }) {
  if (world.willGoBack) return;
  await person.gather(chance);
  for (const each of person.browsers) {
    each.erased = each.tabs[0].live.store.saved.device;
    each.online = each === browser || chance() < 0.5;
  }
  await unless(401, browser.direct.retry("DELETE", "me/"));
  browser.close();
  browser.items.clear();
  await browser.reload();
  person.forget();
}

/** Enter the latest challenge, or make a new one, and take its deal. */
async function race({ browser, person, world, chance }) {
  const live = await browser.settle(chance);
  const ask = (path, body) => browser.direct.retry("POST", `challenges/${path}`, body);
  if (!world.races.size || chance() < 0.3) {
    const terms = { name: browser.name, start: "anytime", draw: 1, deal: world.newDeal(1).deal };
    world.races.set((await ask("", terms)).id, new Race());
  }
  const [id, tries] = [...world.races].at(-1);
  const entered = await unless(404, ask(`${id}/join/`, { name: browser.name }));
  if (!entered) return world.races.delete(id);
  const game = await ask(`${id}/play/`, {});
  const { ledger } = person;
  tries.tries.set(entered.entries.find(({ you }) => you).id, () => ledger.games.get(game.id));
  if (!isOver(game)) live.sender.hear(game);
  await live.sender.flush();
  world.seen.tries++;
}

/** Ask twice at once for a rematch of the latest challenge, which later tries are then at. */
async function rematch({ browser, world, chance }) {
  const [id] = [...world.races].at(-1) ?? [];
  await browser.settle(chance);
  const ask = (method, path) => browser.direct.retry(method, `challenges/${path}`);
  const before = id && (await unless(404, ask("GET", `${id}/`)));
  if (!before?.entries.some(({ you }) => you)) return;
  const [again, same] = await Promise.all([1, 2].map(() => ask("POST", `${id}/rematch/`)));
  assert.equal(again.id, same.id, "one rematch");
  if (before.rematch) return;
  const names = ({ entries }) => entries.map(({ name }) => name).sort();
  assert.deepEqual(names(again), names(before), "the same entrants");
  assert.ok(again.entries.find(({ you }) => you).can_start, "whoever asked can start it");
  world.races.set(again.id, new Race());
  world.seen.rematches++;
}

/** Requests that change the same rows, all at once. */
async function crowd({ world, chance }) {
  const [id] = [...world.races].at(-1) ?? [];
  const requests = world.browsers.flatMap((browser) => {
    const live = browser.table(chance);
    if (!live.store.saved.conflict) browser.input(live, () => move(live, { chance, world }));
    const others = [
      ["PATCH", "me/", { options: { felt: "blue" } }],
      ["POST", "deals/reserve/", {}],
      ["GET", "stats/"],
      ...(id
        ? [
            ["POST", `challenges/${id}/seen/`, {}],
            ["POST", `challenges/${id}/start/`, {}],
          ]
        : []),
    ];
    const headers = { "Content-Type": "application/json" };
    const ask = ([method, path, body]) =>
      browser
        .fetch(`/api/v1/${path}`, { method, headers, body: body && JSON.stringify(body) })
        .then((each) => each.text());
    return [
      live.sender.flush(),
      ...browser.echoes.splice(0).map((send) => send()),
      ...others.map(ask),
    ];
  });
  await Promise.allSettled(requests);
}

/** As the socket would tell it. */
async function hearPush({ browser, chance }) {
  const live = browser.table(chance);
  const game = browser.online && (await browser.call("GET", "games/current/").catch(() => null));
  if (game) live.sender.hear(game);
  await live.sender.flush();
}

/** For the page, a clock that is set is the same as a wrong offset from the server's. */
function setClock({ browser, chance }) {
  const hours = chance.pick([5, -72, 0.02, -0.02, 24 * 400]);
  browser.table(chance).store.update(({ time }) => (time.offset += hours * HOUR_MS));
}

export const ACTIONS = {
  move: [70, atTable(move)],
  undo: [8, atTable((live) => live.step(-1))],
  redo: [2, atTable((live) => live.step(1))],
  pause: [2, atTable((live) => live.setPaused(true))],
  win: [12, atTable(win)],
  deal: [8, atTable((live, { world, chance }) => live.deal(world.newDeal(chance.pick([1, 1, 3]))))],
  "deal Vegas": [5, atTable((live, { world }) => live.deal({ ...world.newDeal(3), passes: 3 }))],
  "deal a daily": [3, atTable(dealDaily)],
  "make up a month": [0.4, makeUpAMonth],
  travel: [3, ({ browser, chance }) => (browser.zone = chance.pick(ZONES))],
  "go offline": [10, ({ browser }) => (browser.online = false)],
  "come online": [
    8,
    ({ browser, chance }) => (browser.mend(), browser.table(chance).sender.checkIn()),
  ],
  mishaps: [
    8,
    ({ browser, chance }) => browser.mishaps.push(chance.pick(MISHAPS), chance.pick(MISHAPS)),
  ],
  "hear a push": [6, hearPush],
  reload: [6, ({ browser }) => browser.reload()],
  "open a second tab": [
    1,
    async ({ browser }) => browser.tabs.length > 1 || (await browser.openTab()).ready,
  ],
  "set the clock": [3, setClock],
  "lose cookies": [1.5, loseCookies],
  "add kept games": [2, ({ browser, chance }) => browser.addKeptGames(browser.table(chance))],
  link: [2.5, link],
  "make a recovery link": [1.5, makeRecoveryLink],
  "use a recovery link": [
    2,
    (scene) =>
      scene.person.recoveryCodes.length && joinBy(scene.person.recoveryCodes.at(-1), scene),
  ],
  export: [2, exportGames],
  import: [2, importGames],
  "start afresh": [0.7, startAfresh],
  erase: [0.3, erase],
  race: [3, race],
  rematch: [1.5, rematch],
  "look at standings": [3, ({ world }) => world.judgeRaces()],
  crowd: [3, crowd],
};

/** A crash or a lost cookie may cut an action short, as it would for a person. */
export const isCutShort = (error) => error instanceof Refused && error.status === 401;
