// Two tabs and a second device play through a bad network, against the server at SERVER_URL.
import assert from "node:assert/strict";
import test from "node:test";
import { setTimeout as delay } from "node:timers/promises";
import { hint } from "../../frontend/static/frontend/js/engine/hint.js";
import { continues, sharedLength } from "../../frontend/static/frontend/js/engine/line.js";
import { legalMoves } from "../../frontend/static/frontend/js/engine/rules.js";
import { played } from "../../frontend/static/frontend/js/sync/saved-game.js";
import { twoDevices } from "./device.js";
import { easyDeals, seeded, winFrom } from "./lines.js";

const SEEDS = Number(process.env.SEEDS ?? 4);
const STEPS = 250;

/** What each device last had of each deal. All of it must reach the server, unless someone let it go. */
class Ledger {
  claims = [];
  wins = [];

  note(device, before, game) {
    const [was, line] = [played(before), played(game)];
    if (line.length < was.length) this.giveUp(game.deal, was, line);
    if (line.length <= was.length) return;
    this.claims.push({ device, deal: game.deal, line });
    if (game.status === "won") this.wins.push({ deal: game.deal, line: line.join(" ") });
  }

  /** The player has seen one line, and knowingly gone on with another. */
  giveUp(deal, seen, kept) {
    for (const claim of this.claims)
      if (claim.deal === deal && continues(seen, claim.line))
        claim.line = claim.line.slice(0, sharedLength(claim.line, kept));
  }

  check(games) {
    for (const deal of new Set(this.claims.map((claim) => claim.deal))) {
      const stored = games.filter((game) => game.deal === deal && game.started_at);
      const claims = this.claims.filter((claim) => claim.deal === deal);
      const wins = this.wins.filter((win) => win.deal === deal).map(({ line }) => line);
      const won = stored
        .filter(({ status }) => status === "won")
        .map(({ moves }) => moves.join(" "));
      assert.deepEqual(new Set(won), new Set(wins), `the wins of deal ${deal}`);
      assert.ok(won.length <= wins.length, `a win of deal ${deal} counts twice`);
      // A win takes the place of the other device's moves in that game.
      for (const { line } of wins.length ? [] : claims)
        assert.ok(
          !line.length || stored.some(({ moves }) => continues(moves, line)),
          `deal ${deal} lost ${line}`,
        );
    }
  }
}

function badNetwork(chance, everyone, late) {
  return async (deliver, path, request) => {
    await delay(chance() * 15);
    if (chance() < 0.08) throw new TypeError("request lost");
    if (chance() < 0.08 && path.endsWith("sync/")) late.push(delay(chance() * 300).then(deliver));
    if (chance() < 0.03)
      return new Response("<h1>Bad gateway</h1>", { status: chance.pick([404, 502]) });
    const response = await deliver();
    const { game, current } = await response.clone().json();
    for (const { live } of current ? everyone() : [])
      if (chance() < 0.6)
        late.push(
          delay(chance() * 40).then(() =>
            live.sender.hear(game, JSON.parse(request.body).request_id),
          ),
        );
    await delay(chance() * 15);
    if (chance() < 0.08) throw new TypeError("reply lost");
    return response;
  };
}

function recount(games) {
  const counted = games.filter((game) => game.started_at);
  const ended = counted.filter((game) => game.ended_at);
  const micros = (time) => time.replace("Z", time.includes(".") ? "" : ".000000");
  const order = (game) => micros(game.ended_at) + micros(game.started_at);
  ended.sort((one, other) => (order(one) < order(other) ? -1 : 1));
  const wins = ended.filter(({ status }) => status === "won");
  const runs = ended
    .map(({ status }) => status[0])
    .join("")
    .split("a")
    .map((run) => run.length);
  return {
    played: counted.length,
    won: wins.length,
    best_time_ms: wins.length ? Math.min(...wins.map((game) => game.elapsed_ms)) : null,
    fewest_moves: wins.length ? Math.min(...wins.map((game) => game.moves.length)) : null,
    current_streak: runs.at(-1),
    best_streak: Math.max(...runs),
  };
}

async function simulate(seed, seen) {
  const [chance, ledger, late] = [seeded(seed * 7919), new Ledger(), []];
  const deals = easyDeals(seed * 1000);
  const nextDeal = () => ({ kind: "numbered", draw: 1, deal: deals.next().value });
  const devices = await twoDevices(process.env.SERVER_URL);
  const everyone = () => devices.flatMap(({ tabs }) => tabs);
  for (const device of [devices[0], ...devices]) await device.sitDown(nextDeal().deal);
  for (const device of devices) device.network = badNetwork(chance, everyone, late);

  function answer(live) {
    const [{ conflict }, { game }] = [live.store.saved, live];
    const [theirs, choice] = [
      conflict.line.slice(0, conflict.game.moves),
      chance.pick(["here", "there"]),
    ];
    const sameGame = conflict.game.id === game.id;
    if (choice === "there") ledger.giveUp(game.deal, played(game), sameGame ? theirs : []);
    else if (sameGame) ledger.giveUp(game.deal, theirs, played(game));
    live.choose(choice);
    seen.questions++;
  }

  const move = ({ live }) =>
    live.play([
      chance() < 0.7
        ? (hint(live.position).move ?? "stock")
        : (chance.pick(legalMoves(live.position)) ?? "stock"),
    ]);
  const reopen = (tab, device) => (tab.kill(), device.openTab());
  const inputs = [
    ...Array(14).fill(move),
    ({ live }) => live.step(-1),
    ({ live }) => live.step(chance.pick([-2, 1])),
    ({ live }) => live.setPaused(chance() < 0.3),
    ({ live }) => live.setPaused(false),
    ({ live }) => (live.game.status === "won" || chance() < 0.6) && live.deal(nextDeal()),
    ({ live }) => chance() < 0.4 && live.play(winFrom(live.position) ?? ["stock"]),
    ({ live }) => void live.sender.checkIn(),
    (tab, device) => (void tab.live.setVisible(false), reopen(tab, device)),
    reopen,
    (_, device) => (device.online = chance() < 0.6),
  ];
  let device = devices[0];
  for (let step = 0; step < STEPS; step++) {
    if (chance() < 0.15) device = chance.pick(devices);
    const tab = chance.pick(device.tabs);
    const { live } = tab;
    live.store.refresh();
    const before = live.game;
    if (live.store.saved.conflict) answer(live);
    else if (before.status === "won" && chance() < 0.3) live.deal(nextDeal());
    else {
      const done = chance.pick(inputs)(tab, device);
      if (live.game.key === before.key) ledger.note(device, before, live.game);
      await done;
    }
    await delay(chance() < 0.2 ? 60 : 2);
  }

  for (const each of devices)
    Object.assign(each, { online: true, network: (deliver) => deliver() });
  await Promise.allSettled(late);
  for (let round = 0; round < 4; round++) {
    for (const each of devices) {
      for (const tab of each.tabs) {
        const { live, ready } = await reopen(tab, each);
        await ready;
        if (live.store.saved.conflict) answer(live);
        await live.sender.checkIn();
      }
    }
  }

  const current = await devices[0].call("GET", "games/current/record/");
  for (const { live } of everyone()) {
    live.store.refresh();
    const { id, line, cursor, status } = live.game;
    assert.deepEqual(
      { id, line, cursor, status, inStep: live.sender.inStep },
      {
        id: current.game.id,
        line: current.line,
        cursor: current.game.moves,
        status: current.game.status,
        inStep: true,
      },
    );
  }
  const { games } = await devices[0].call("GET", "me/export/");
  assert.deepEqual(
    devices.flatMap(({ dropped }) => dropped),
    [],
  );
  assert.deepEqual(
    games.filter((game) => !game.ended_at && game.id !== current.game.id),
    [],
  );
  ledger.check(games);
  const { draw1 } = (await devices[0].call("GET", "stats/")).modes;
  assert.deepEqual(draw1, { ...draw1, ...recount(games) });
  for (const each of devices) each.close();
  seen.games += draw1.played;
  seen.wins += draw1.won;
}

test("all end on the server's game, with no move lost and the results right", async (t) => {
  const seen = { games: 0, wins: 0, questions: 0 };
  for (let seed = 1; seed <= SEEDS; seed++)
    await t.test(`seed ${seed}`, () => simulate(seed, seen));
  t.diagnostic(JSON.stringify(seen));
  assert.ok(Object.values(seen).every((count) => count >= SEEDS));
});
