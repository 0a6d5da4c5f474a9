"""The solver on files of reference rows: python -m tests.benchmarks.solver FILE...

A row has "deck", "draw", "verdict", and optionally "moves" a peer's "peer_cpu_ms" and a
"published_length", which leaves out turning the waste over.
"""

import json
import resource
import statistics
import sys
import time
from pathlib import Path

from games.engine.moves import RECYCLE
from games.solver.exact.solve import decide, solve
from tests.support.tables import position_of

CAP_MS = 1000


def measure(rows):
    times, lengths, excess, wrong, decided = [], [], [], 0, 0
    for row in rows:
        position, began = position_of(row), time.process_time()
        verdict, moves, _ = solve(position, CAP_MS)
        times.append((time.process_time() - began) * 1000)
        decided += verdict != "unknown" and times[-1] <= CAP_MS
        wrong += {verdict, row["verdict"]} == {"winnable", "unwinnable"}
        lengths += [len(moves)] if moves else []
        if published := row.get("published_length"):
            excess.append((len(moves) - moves.count(RECYCLE)) / published - 1)
    print(f"  {len(rows)} rows, {wrong} wrong, {decided / len(rows):.1%} decided in 1 s")
    print(f"  CPU {sum(times) / 1000:.1f} s, median {statistics.median(times):.1f} ms")
    print(f"  median line {statistics.median(lengths)}, longest {max(lengths)}")
    if excess:
        print(f"  {len(excess)} lines are {statistics.mean(excess):.1%} over the published ones")
    if peer := [row["peer_cpu_ms"] for row in rows if "peer_cpu_ms" in row]:
        share = sum(ms <= CAP_MS for ms in peer) / len(peer)
        print(
            f"  peer: {share:.1%} decided, CPU {sum(min(ms, CAP_MS) for ms in peer) / 1000:.1f} s"
        )


def measure_verdicts(rows):
    times, wrong = [], 0
    for row in rows:
        position, began = position_of(row), time.process_time()
        verdict = decide(position, CAP_MS).verdict
        times.append((time.process_time() - began) * 1000)
        wrong += {verdict, row["verdict"]} == {"winnable", "unwinnable"}
    total, median = sum(times) / 1000, statistics.median(times)
    print(f"  verdict only: {wrong} wrong, CPU {total:.2f} s, median {median:.2f} ms")


def main():
    for name in sys.argv[1:]:
        rows = [json.loads(line) for line in Path(name).read_text().splitlines()]
        solve(position_of(rows[0]), CAP_MS)  # compile
        for draw in (1, 3):
            print(f"{Path(name).name}, Draw {draw}")
            for each in (measure, measure_verdicts):
                each([row for row in rows if row["draw"] == draw])
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
