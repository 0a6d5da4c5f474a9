// One seed's two people, the steps that they take, and the judgment at the end.
import assert from "node:assert/strict";
import { unless } from "../../../frontend/static/frontend/sync/http.js";
import { easyDeals, seeded } from "../lines.js";
import { ACTIONS, isCutShort } from "./actions.js";
import { judgeDays } from "./days.js";
import { Browser, Person } from "./people.js";

const OWNERS = { A: 0, B: 0, C: 1 };
/** Deal 3 is the daily deal, and the server would count it as that. */
const EASY = [
  ...(function* (deals) {
    for (let count = 0; count < 150; count++) yield deals.next().value;
  })(easyDeals(4)),
];

/** Small seeds begin with small numbers. */
function chanceOf(seed) {
  const chance = seeded(((seed * 7919) % 2147483646) + 1);
  for (let count = 0; count < 3; count++) chance();
  return chance;
}

/** Each has a seed of its own, so that it does much the same when others are taken out. */
export function stepsOf(seed, count) {
  const chance = chanceOf(seed);
  const names = Object.entries(ACTIONS).flatMap(([name, [weight]]) =>
    Array(Math.round(weight * 10)).fill(name),
  );
  let browser = "A";
  return Array.from({ length: count }, (_, at) => {
    if (chance() < 0.3) browser = chance.pick(["A", "A", "B", "B", "C"]);
    return { at, browser, action: chance.pick(names), seed: Math.floor(chance() * 1e9) };
  });
}

export class World {
  people = [new Person(), new Person()];
  files = [];
  races = new Map();
  faults = [];
  /** Every step and request. */
  log = [];
  seen = {
    games: 0,
    wins: 0,
    sideLines: 0,
    questions: 0,
    imports: 0,
    tries: 0,
    rematches: 0,
    medals: 0,
  };
  /** Whether the server is going to lose what it is told now. */
  willGoBack = false;
  #dealt = 0;

  constructor(seed, { url, daily }) {
    Object.assign(this, { seed, url, daily });
    this.browsers = Object.entries(OWNERS).map(([name, owner]) => {
      const browser = new Browser(this, this.people[owner], name);
      this.people[owner].browsers.push(browser);
      return browser;
    });
  }

  /** Draw 1 deals are mostly ones that hints win. */
  newDeal(draw) {
    return { kind: "numbered", draw, deal: EASY[(this.seed * 31 + this.#dealt++) % EASY.length] };
  }

  async begin() {
    for (const browser of this.browsers) await browser.reload();
    await this.people[0].gather(chanceOf(this.seed));
  }

  async take({ browser: name, action, seed }) {
    const browser = this.browsers.find((each) => each.name === name);
    const scene = { world: this, browser, person: browser.person, chance: chanceOf(seed) };
    this.log.push(`${name}: ${action}`);
    try {
      await ACTIONS[action][1](scene);
    } catch (error) {
      if (!isCutShort(error)) throw error;
    }
  }

  /** The server has gone back in time, or to another database. */
  forgetWhatWasSeen() {
    for (const race of this.races.values()) race.ended.clear();
    for (const race of this.races.values()) race.tries.clear();
    for (const { ledger } of this.people) ledger.freshStart.holds = false;
  }

  async judgeRaces() {
    for (const [id, race] of this.races) {
      const found = await unless(404, this.browsers[0].direct.retry("GET", `challenges/${id}/`));
      if (found) race.judge(found);
    }
  }

  async judge() {
    for (const person of this.people) {
      await person.gather(chanceOf(this.seed));
      const games = await person.judge();
      this.seen.medals += await judgeDays(person, games);
      this.seen.games += person.ledger.games.size;
      this.seen.wins += [...person.ledger.games.values()].filter(({ wins }) => wins.length).length;
      this.seen.sideLines += games.filter(({ kind }) => kind === "custom").length;
    }
    await this.judgeRaces();
    assert.deepEqual(this.faults, [], "no request fails in the server");
  }

  close() {
    for (const browser of this.browsers) browser.close();
  }
}
