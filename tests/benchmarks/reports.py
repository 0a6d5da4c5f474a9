"""Server CPU for a paced report: python -m tests.benchmarks.reports [FOLDER...]

Each folder holds another release, which takes turns with this one.
"""

import asyncio
import gc
import random
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import psutil

from tests.support.server import ROOT, Server

from .crowd import Page, casual_games, play, seat_in_turn
from .load import AS_A_HOST, allow_many_sockets, cpu_ms

PLAYERS, PACE_SECONDS, ROUNDS = 600, 8, 5


async def cost(server, pages):
    """Deals, first moves and wins are reports too. All else in the web process is in their cost."""
    web = [psutil.Process(server.process.pid)]
    for page in pages:
        page.sent_at = time.monotonic() - PACE_SECONDS * random.random()
    began, sent = cpu_ms(web), sum(page.commands for page in pages)
    await play(pages, 2 * PACE_SECONDS)
    spent = (cpu_ms(web) - began) / (sum(page.commands for page in pages) - sent)
    await asyncio.sleep(PACE_SECONDS / 2)  # most of its last reports, before the next one's turn
    return spent


async def compare(servers):
    games, crowds = casual_games(), []
    for server in servers:
        server.wait_for_solver()
        random.seed(1)
        pages = [Page(server.port, [], games, PACE_SECONDS) for _ in range(PLAYERS)]
        crowds.append((server, await seat_in_turn(pages)))
    gc.disable()
    return [[await cost(*each) for each in crowds] for _ in range(ROUNDS)]


def main(*others):
    allow_many_sockets()
    sources = [ROOT, *map(Path, others)]
    with ExitStack() as stack:
        servers = []
        for source in sources:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            command = (sys.executable, str(source / "manage.py"))
            servers.append(stack.enter_context(Server(folder, command, **AS_A_HOST)))
        rounds = asyncio.run(compare(servers))
    for source, costs in zip(sources, zip(*rounds, strict=True), strict=True):
        ratios = [each[0] / theirs for each, theirs in zip(rounds, costs, strict=True)]
        print(
            f"{source}: {statistics.median(costs):.2f} ms a report; this release takes "
            f"{statistics.median(ratios):.2f} of that, from {min(ratios):.2f} to {max(ratios):.2f}"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
