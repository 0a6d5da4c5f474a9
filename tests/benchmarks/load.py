"""The server under load: python -m tests.benchmarks.load --help"""

import argparse
import asyncio
import gc
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

from tests.support.server import ROOT, Server
from tests.support.services import Postgres, Redis, free_port, until

from .challenge import challenge
from .crowd import Caller, Page, Visitor, casual_games, play, seat_in_turn

PLAYERS, SECONDS, ROUNDS = 100, 10, 3
STEP, ARRIVALS, MAX_PLAYERS = 200, 50, 3000
AS_A_HOST = {
    "SOLITAIRE_SOLVER_WORKERS": "2",
    "SOLITAIRE_RATE_LIMITS": "on",
    "SOLITAIRE_TRUSTED_PROXIES": "127.0.0.1",
}


def cpu_ms(processes):
    """Ended children count too: PostgreSQL's connections come and go."""
    return sum(sum(process.cpu_times()[:4]) for process in processes) * 1000


def family(process):
    return [parent := psutil.Process(process.pid), *parent.children()]


async def measure(callers, *groups):
    """The median wait, and each group of processes' CPU for one act."""
    before = [cpu_ms(group) for group in groups]
    waits = await play(callers, SECONDS)
    spent = [(cpu_ms(group) - was) / len(waits) for group, was in zip(groups, before, strict=True)]
    return statistics.median(waits), *spent


async def seat(server, count):
    return [await Visitor(server.port).sit_down() for _ in range(count)]


def medians(rounds):
    return [statistics.median(column) for column in zip(*rounds, strict=True)]


@contextmanager
def baseline():
    port = free_port()
    command = [sys.executable, "-m", "daphne", "-v0", "-p", str(port)]
    process = subprocess.Popen([*command, "tests.benchmarks.baseline:application"], cwd=ROOT)
    try:
        until(
            lambda: any(c.status == "LISTEN" for c in psutil.Process(process.pid).net_connections())
        )
        yield [Caller(port) for _ in range(PLAYERS)], [psutil.Process(process.pid)]
    finally:
        process.kill()


async def cost(server, services):
    """CPU for a move, with its push and its share of heartbeats and deals."""
    players, web = await seat(server, PLAYERS), [psutil.Process(server.process.pid)]
    rounds = []
    with baseline() as (callers, stock):
        await play(callers + players, 2)
        for _ in range(ROUNDS):  # in turns, so that both meet the same noise
            others = [each for service in services for each in family(service.process)]
            rounds.append((*await measure(callers, stock), *await measure(players, web, others)))
    _, empty, wait, ours, theirs = medians(rounds)
    print(
        f"baseline {empty:.2f} ms; a move {ours:.2f} ms ({ours / empty:.2f}x), wait {wait:.2f} ms"
    )
    print(f"PostgreSQL and Redis {theirs:.2f} ms; with them {(ours + theirs) / empty:.2f}x")


async def sockets(server, services):
    """What 2,000 idle sockets take, and do to a move."""
    players, web = await seat(server, PLAYERS), [psutil.Process(server.process.pid)]
    await play(players, 5)
    rounds, sizes = [], []
    for _ in range(ROUNDS):
        alone, before = await measure(players, web), server.memory()
        idle = [await Visitor(server.port).arrive() for _ in range(2000)]
        sizes.append((server.memory() - before) / len(idle) / 1024)
        gc.freeze()  # or our own collections would be timed
        crowded = [await measure(players, web) for _ in range(5)]  # long enough for a ping each
        rounds.append((*alone, *map(statistics.mean, zip(*crowded, strict=True))))
        await asyncio.gather(*(visitor.leave() for visitor in idle))
        await asyncio.sleep(2)
    print(f"an idle socket: {sizes[0]:.1f} KB")  # later rounds reuse the memory
    wait, cpu, slower, dearer = medians(rounds)
    print(f"median wait {wait:.2f} -> {slower:.2f} ms ({slower / wait - 1:+.0%})")
    print(f"CPU a move {cpu:.2f} -> {dearer:.2f} ms ({dearer / cpu - 1:+.0%})")


async def capacity(server, services):
    """Players at a move a second with the 99th percentile of their requests under 100 ms."""
    games, web = casual_games(), [psutil.Process(server.process.pid)]
    server.wait_for_solver()
    gc.disable()  # or our own collections would be timed
    players, waits, most, misses = [], [], 0, 0
    while misses < 2 and len(players) < MAX_PLAYERS:
        newcomers = [Page(server.port, waits, games) for _ in range(STEP)]
        for at in range(0, STEP, ARRIVALS):
            seating = asyncio.create_task(seat_in_turn(newcomers[at : at + ARRIVALS]))
            while not seating.done():
                await play(players, 1)
            players += seating.result()
        await play(players, SECONDS)  # for the pace to settle
        waits.clear()
        began, ended = cpu_ms(web), sum(each.ended for each in players)
        await play(players, 3 * SECONDS)
        slow = sorted(waits)[len(waits) * 99 // 100]
        most, misses = (most, misses + 1) if slow >= 100 else (len(players), 0)
        print(
            f"{len(players)} players: p99 {slow:.0f} ms, median {statistics.median(waits):.0f} ms, "
            f"{len(waits) / 3 / SECONDS:.0f} requests a second, "
            f"{(sum(each.ended for each in players) - ended) * 20 / SECONDS:.0f} games a minute, "
            f"pace {statistics.median(each.pace for each in players):.0f} s, "
            f"{(cpu_ms(web) - began) / 3000 / SECONDS:.2f} cores in the web process",
            flush=True,
        )
    print(f"{most} players")
    for each in players:
        each.sending.cancel()


async def hurry(players, moves):
    async def one(player):
        for _ in range(moves // len(players)):
            await player.act()
            await player.between_moves()

    await asyncio.gather(*map(one, players))


async def throughput(server, services):
    """Moves a second, made as fast as they are answered."""
    players, rates = await seat(server, 20), []
    for _ in range(5):
        began = time.monotonic()
        await hurry(players, 600)
        rates.append(600 / (time.monotonic() - began))
    print(f"{statistics.median(rates):.0f} moves a second ({min(rates):.0f} to {max(rates):.0f})")


async def memory(server, services):
    """Resident memory over 100,000 moves."""
    players = await seat(server, 20)
    for tens in range(1, 11):
        await hurry(players, 10_000)
        print(f"{tens * 10_000} moves: {server.memory() / 2**20:.1f} MB", flush=True)


def allow_many_sockets():
    with suppress(ValueError):
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def main():
    measures = {
        each.__name__: each for each in (cost, sockets, capacity, throughput, memory, challenge)
    }
    parser = argparse.ArgumentParser()
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--postgresql", action="store_true", help="with Redis; else SQLite")
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--source", type=Path, default=ROOT, help="another release's folder")
    options = parser.parse_args()
    random.seed(1)
    allow_many_sockets()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        is_hosted = options.measure == "capacity"
        settings = dict(AS_A_HOST) if is_hosted else {"SOLITAIRE_SOLVER_WORKERS": "0"}
        command = (sys.executable, str(options.source / "manage.py"))
        services = [stack.enter_context(each()) for each in (Postgres, Redis) if options.postgresql]
        settings |= zip(
            ("DATABASE_URL", "REDIS_URL"), (each.url for each in services), strict=False
        )
        server = stack.enter_context(Server(folder, command, workers=options.workers, **settings))
        asyncio.run(measures[options.measure](server, services))


if __name__ == "__main__":
    main()
