// Two devices of one player at SERVER_URL, and what the tests of saving ask of them.
import { randomUUID } from "node:crypto";
import { legalMoves } from "../../frontend/static/frontend/engine/rules.js";
import { twoDevices } from "./device.js";
import { easyDeals } from "./lines.js";

export const [DEAL, ...MORE] = (function* (deals) {
  for (let count = 0; count < 4; count++) yield deals.next().value;
})(easyDeals());
export const numbered = (deal) => ({ kind: "numbered", draw: 1, deal });
export const stock = (count) => Array(count).fill("stock");
export const otherMove = (live) => legalMoves(live.position).find((move) => move.includes(">"));

export const gamesOf = async (device) => (await device.call("GET", "me/export/")).games;

export const summaryOf = async (device) =>
  (await gamesOf(device)).map(({ deal, status, moves }) => [deal, status, moves.length]);

/** Played and won, in Draw 1. */
export async function resultsOf(device) {
  const { played, won } = (await device.call("GET", "stats/")).modes.draw1;
  return [played, won];
}

/** Both have a game with one move in it. Then the phone loses its network. */
export async function cutOff(t, { dealt = numbered(DEAL), minutesAgo = 0 } = {}) {
  const [device, other] = await twoDevices(process.env.SERVER_URL);
  const began = new Date(Date.now() - minutesAgo * 60000).toISOString();
  const report = { keep: 0, moves: "draw", cursor: 1, started_at: began };
  await device.call("POST", `games/${randomUUID()}/sync/`, {
    ...report,
    start: { ...dealt, dealt_at: began },
  });
  const [phone, laptop] = [await device.sitDown(), await other.sitDown()];
  device.online = false;
  t.after(() => [device, other].forEach((each) => each.close()));
  return {
    device,
    other,
    phone,
    laptop,
    async reconnect() {
      await laptop.sender.flush();
      device.online = true;
      await phone.sender.flush(); // which may still have met the dead network
      return phone.sender.checkIn();
    },
    games: () => gamesOf(device),
    summary: () => summaryOf(device),
    results: () => resultsOf(device),
  };
}
