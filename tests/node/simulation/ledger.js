// What one person did, written down as they do it, and what the server must therefore hold.
import assert from "node:assert/strict";
import { deal } from "../../../frontend/static/frontend/engine/deal.js";
import { play } from "../../../frontend/static/frontend/engine/rules.js";

const startsWith = (line, start) => start.every((move, at) => line[at] === move);
const shared = (one, other) => one.filter((_, at) => startsWith(other, one.slice(0, at + 1)));
const originOf = (row) => row.imported_from ?? row.id;
const modeOf = ({ draw, passes }) => `draw${draw}${passes ? `_passes${passes}` : ""}`;
const micros = (time) => time.replace("Z", time.includes(".") ? "" : ".000000");
const byTime = (time) => (one, other) => (time(one) < time(other) ? -1 : 1);

export function cardsUp({ deck, draw, passes }, line) {
  let position = deal(deck.split(" "), { draw, passes });
  for (const move of line) [position] = play(position, move);
  return position.foundations.reduce((sum, height) => sum + height);
}

export class Ledger {
  /** By a game's first id. `owed` are the lines that must be kept, and `seen` all there have been. */
  games = new Map();
  /** The games that had ended at the latest fresh start, and whether it is sure to hold still. */
  freshStart = { games: new Set(), holds: false };

  #entry(origin, { deck, draw, passes, date, zone, tz }) {
    if (!this.games.has(origin))
      this.games.set(origin, {
        deck,
        draw,
        passes,
        date,
        zone: zone ?? tz,
        owed: [],
        seen: [],
        chosenAgainst: [],
        undone: [],
        wins: [],
        hands: new Set(),
      });
    return this.games.get(origin);
  }

  /** `hand` names the device and its session, whose games have a sequence. */
  played(origin, game, line, isWon, hand) {
    const entry = this.#entry(origin, game);
    entry.owed = [...entry.owed.filter((each) => !startsWith(line, each)), line];
    entry.seen.push(line);
    const by = hand.split(" ")[0];
    const isOwn = (each) => each.by === by;
    entry.undone = entry.undone.filter((each) => !(isOwn(each) && startsWith(line, each.line)));
    for (const each of entry.undone.filter(isOwn)) each.isReplaced = !startsWith(each.line, line);
    entry.hands.add(hand);
    if (isWon) entry.wins.push(line.join(" "));
    if (this.freshStart.games.delete(origin)) entry.mayBeLeftOut = true;
  }

  /** The person has seen one line, and knowingly gone on with another. */
  gaveUp(origin, seen, kept) {
    const entry = this.games.get(origin);
    if (entry)
      entry.owed = entry.owed.map((line) => (startsWith(seen, line) ? shared(line, kept) : line));
  }

  /** Once that browser goes another way, the line is one that its person has chosen against. */
  undid(origin, line, kept, by) {
    this.gaveUp(origin, line, kept);
    this.games.get(origin)?.undone.push({ line, by, isReplaced: false });
  }

  choseAgainst(origin, seen, kept) {
    this.gaveUp(origin, seen, kept);
    const entry = this.games.get(origin);
    if (!entry) return;
    entry.chosenAgainst = [...entry.chosenAgainst.filter((each) => !startsWith(kept, each)), seen];
  }

  imported(file) {
    for (const row of file.games.filter((each) => each.started_at && each.kind !== "custom")) {
      this.played(originOf(row), row, row.moves, row.status === "won", "a file");
      this.games.get(originOf(row)).mayBeLeftOut ||= row.left_out;
    }
  }

  startedAfresh(originInPlay) {
    const ended = [...this.games.keys()].filter((origin) => origin !== originInPlay);
    this.freshStart = { games: new Set(ended), holds: true };
  }

  /** @param rows The games of an export. */
  judge(rows, modes, currentId) {
    const counted = rows.filter((row) => row.started_at && row.kind !== "custom");
    assert.deepEqual(counted.map(originOf).sort(), [...this.games.keys()].sort(), "each game once");
    const open = rows.filter((row) => !row.ended_at && row.id !== currentId);
    assert.deepEqual(open, [], "only the current game is in play");
    for (const row of counted) this.#judgeGame(row, rows);
    this.#judgeSequence(counted);
    const shown = counted.filter((row) => !row.left_out);
    for (const mode of new Set([...shown.map(modeOf), ...Object.keys(modes)])) {
      const expected = this.#recount(
        shown.filter((row) => modeOf(row) === mode),
        mode,
      );
      assert.deepEqual(modes[mode], { ...modes[mode], ...expected }, `the results in ${mode}`);
    }
  }

  #judgeGame(row, rows) {
    const origin = originOf(row);
    const { deck, owed, chosenAgainst, undone, seen, wins, mayBeLeftOut } = this.games.get(origin);
    assert.equal(row.status === "won", wins.length > 0, `whether ${origin} is won`);
    assert.ok(
      seen.some((line) => startsWith(line, row.moves)),
      `nobody played ${origin} so`,
    );
    const kept = rows.filter(
      (each) => each === row || (each.kind === "custom" && each.deck === deck),
    );
    const replaced = undone.filter(({ isReplaced }) => isReplaced).map(({ line }) => line);
    const givenUp = [...chosenAgainst, ...replaced];
    // A device that has not heard of a choice may come back to that line by an undo or a move.
    for (const line of owed.filter((each) => !givenUp.some((lost) => startsWith(lost, each))))
      assert.ok(
        kept.some(({ moves }) => startsWith(moves, line)),
        `${origin} lost ${line}`,
      );
    const { games, holds } = this.freshStart;
    if (games.has(origin) ? holds : !mayBeLeftOut)
      assert.equal(row.left_out, games.has(origin), `whether ${origin} is left out`);
  }

  /** Games that one device played alone are in the order in which it played them. */
  #judgeSequence(counted) {
    const sequences = new Map();
    for (const [origin, { hands }] of this.games) {
      const [hand] = hands;
      const row = counted.find((each) => originOf(each) === origin);
      if (hands.size === 1 && hand !== "a file")
        sequences.set(hand, [...(sequences.get(hand) ?? []), row]);
    }
    for (const rows of sequences.values()) {
      const wins = rows.filter(({ status }) => status === "won");
      for (const [own, time] of [
        [rows, "started_at"],
        [wins, "ended_at"],
      ]) {
        const stored = own.toSorted(byTime((row) => micros(row[time])));
        const named = (row) => `${originOf(row)} ${row[time]}`;
        assert.deepEqual(stored.map(named), own.map(named), `the order by ${time}`);
      }
    }
  }

  #recount(rows, mode) {
    const isWon = (row) => this.games.get(originOf(row)).wins.length > 0;
    const ended = rows.filter((row) => row.ended_at);
    ended.sort(byTime((row) => micros(row.ended_at) + micros(row.started_at)));
    const runs = ended
      .map((row) => (isWon(row) ? "w" : " "))
      .join("")
      .split(" ");
    const wins = rows.filter(isWon);
    const bank = rows.reduce((sum, row) => sum + 5 * cardsUp(row, row.moves) - 52, 0);
    return {
      played: rows.length,
      won: wins.length,
      best_time_ms: wins.length ? Math.min(...wins.map((row) => row.elapsed_ms)) : null,
      fewest_moves: wins.length ? Math.min(...wins.map((row) => row.moves.length)) : null,
      current_streak: runs.at(-1).length,
      best_streak: Math.max(...runs.map((run) => run.length)),
      ...(mode.includes("passes") && { vegas_bank: bank }),
    };
  }
}

/** The tries in one challenge. One that has been seen ended must never change. */
export class Race {
  /** An entry's game, and every line that was played in it. */
  tries = new Map();
  ended = new Map();

  judge({ entries }) {
    const key = (each) =>
      each.status === "won"
        ? [0, each.elapsed_ms, each.moves]
        : each.status === "waiting"
          ? [2]
          : [1, -each.cards_up];
    const isAhead = (one, other) => {
      const at = key(one).findIndex((part, place) => part !== key(other)[place]);
      return at >= 0 && key(one)[at] < key(other)[at];
    };
    for (const entry of entries) {
      const { id, status, moves, cards_up: up, elapsed_ms: time, undos, rank } = entry;
      assert.equal(rank, 1 + entries.filter((other) => isAhead(other, entry)).length, "a rank");
      const figures = { status, moves, up, time, undos };
      if (this.ended.has(id)) assert.deepEqual(figures, this.ended.get(id), "an ended try");
      else if (status === "won" || status === "gave_up") this.ended.set(id, figures);
      const tried = this.tries.get(id)?.();
      if (!tried || !moves) continue;
      const lines = tried.seen.filter((line) => line.length >= moves);
      assert.ok(
        lines.some((line) => cardsUp(tried, line.slice(0, moves)) === up),
        "a try's cards",
      );
      assert.ok(status !== "won" || (tried.wins.length && up === 52), "a try's win");
    }
  }
}
