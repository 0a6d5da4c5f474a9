// Runs seeds side by side on one site. tests/node/simulate.py starts this.
import { writeFileSync } from "node:fs";
import { host } from "../host.js";
import { seeded } from "../lines.js";
import { World, stepsOf } from "./world.js";

const [first, last, count, shortenings] = process.argv.slice(2).map(Number);
const SEEDS_A_SITE = 25;
/** A folder for every step and request of the seeds that fail. */
const { TRACES } = process.env;
const STUCK_MS = 45000;

/** What befalls the server before which step. Seeds that share a site share this. */
function eventsOf(seed) {
  const site = Math.floor((seed - 1) / SEEDS_A_SITE);
  const chance = seeded(1 + site * 104729);
  const near = (share) => Math.floor(count * (share + chance() * 0.12));
  const events = [
    [near(0.1), "kill"],
    [near(0.3), "back up"],
    [near(0.55), "restore"],
  ];
  if (site % 2) events.push([near(0.7), "use another database"], [near(0.83), "go back"]);
  return new Map(events);
}

/** A world is stuck if it begins no step for that long. */
function unlessStuck(trial, act) {
  let [timer, before] = [0, -1];
  const stuck = new Promise((_, reject) => {
    timer = setInterval(() => {
      const steps = trial.world.log.filter((line) => !line.startsWith(" ")).length;
      if (steps === before) reject(new Error(`stuck after ${trial.world.log.at(-1)}`));
      before = steps;
    }, STUCK_MS);
  });
  return Promise.race([act(trial), stuck]).finally(() => clearInterval(timer));
}

/** Gives each trial its `error`, if it has one. */
async function runTogether(trials, events) {
  const site = await host("open a new site");
  for (const trial of trials) trial.world = new World(trial.seed, site);
  const everyone = (act) =>
    Promise.all(
      trials.map(
        async (trial) =>
          trial.error ?? unlessStuck(trial, act).catch((error) => (trial.error = error)),
      ),
    );
  const takeSteps = (from, to) =>
    everyone(async ({ world, steps }) => {
      for (const step of steps) if (from <= step.at && step.at < to) await world.take(step);
    });

  await everyone(({ world }) => world.begin());
  let from = 0;
  for (const [at, deed] of events) {
    await takeSteps(from, at);
    const isCrash = deed === "kill";
    const underWay =
      isCrash &&
      everyone(async ({ world }) => world.take({ browser: "A", action: "crowd", seed: at }));
    await Promise.all([host(deed), underWay]);
    for (const { world } of trials) {
      world.willGoBack = deed === "back up" || deed === "use another database";
      if (!isCrash && deed !== "back up") world.forgetWhatWasSeen();
    }
    from = at;
  }
  await takeSteps(from, count);
  await everyone(({ world }) => world.judge());
  for (const { world } of trials) world.close();
}

/** Take out runs of steps for as long as it fails without them. */
async function shorten(failed, events) {
  let { steps, error } = failed;
  for (let round = 0, parts = 4; round < shortenings && steps.length > 1; round++) {
    const size = Math.ceil(steps.length / parts);
    const without = (part) => steps.filter((_, at) => Math.floor(at / size) !== part);
    const trials = Array.from({ length: Math.ceil(steps.length / size) }, (_, part) => ({
      seed: failed.seed,
      steps: without(part),
    }));
    await runTogether(trials, events);
    const needed = steps.filter((_, at) => !trials[Math.floor(at / size)].error);
    const boldest = { seed: failed.seed, steps: needed };
    if (needed.length < steps.length - size) await runTogether([boldest], events);
    const shorter = [boldest, ...trials].find((trial) => trial.error);
    if (shorter) ({ steps, error } = shorter);
    else if (size === 1) break;
    if (!shorter || shorter === boldest) parts = Math.min(parts * 2, SEEDS_A_SITE);
  }
  const lines = [
    ...events,
    ...steps.map(({ at, browser, action }) => [at + 0.5, `${browser}: ${action}`]),
  ];
  lines.sort(([one], [other]) => one - other);
  console.log(`Seed ${failed.seed}, in ${steps.length} steps: ${error.message}`);
  console.log(lines.map(([at, text]) => `  ${Math.floor(at)} ${text}`).join("\n"));
}

const [seen, failures] = [{ passed: 0 }, []];
for (let seed = first; seed <= last;) {
  const trials = [];
  do trials.push({ seed, steps: stepsOf(seed, count) });
  while (seed++ % SEEDS_A_SITE && seed <= last);
  await runTogether(trials, eventsOf(trials[0].seed));
  for (const trial of trials) {
    if (trial.error) {
      failures.push(trial);
      if (TRACES) writeFileSync(`${TRACES}/${trial.seed}.txt`, trial.world.log.join("\n"));
      console.log(`Seed ${trial.seed} fails: ${trial.error.stack}`);
    } else seen.passed++;
    for (const [name, number] of Object.entries(trial.world.seen))
      seen[name] = (seen[name] ?? 0) + number;
  }
}
if (failures.length) await shorten(failures[0], eventsOf(failures[0].seed));
console.log(JSON.stringify({ ...seen, failed: failures.map(({ seed }) => seed) }));
process.stdout.write("", () => process.exit());
