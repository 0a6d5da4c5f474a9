"""100 entrants at a move a second, and a bystander: python -m tests.benchmarks.load challenge"""

import asyncio
import bisect
import gc
import json
import random
import statistics
import time

from tests.support.tables import WIN_1

from .crowd import Visitor, play

ENTRANTS, SECONDS, ROUNDS = 100, 10, 5
WATCHERS = 10  # reading every socket's JSON would take more of the machine than the server does


class Entrant(Visitor):
    watches = False

    def __init__(self, port):
        super().__init__(port)
        self.heard, self.sent = [], []

    async def join(self, path):
        joined = await self.post(f"{path}join/", name=f"Player {random.randrange(10**6)}")
        self.entry = next(each["id"] for each in joined["entries"] if each["you"])
        self.called_at = None

    async def enter(self, path):
        self.game, self.line = await self.post(f"{path}play/"), WIN_1["moves"].split()
        self.sent.clear()

    async def act(self):
        self.sent.append((time.monotonic(), self.game["moves"] + 1))
        await super().act()

    async def _listen(self):
        async for text in self.socket:
            if text.startswith('{"type":"challenge"'):
                self.heard.append((time.monotonic(), text if self.watches else None))
            elif '"call"' in text[:20]:
                self.called_at = time.monotonic()


def delays(players):
    """From sending each move until a watcher has standings that hold it."""
    for watcher in players[:WATCHERS]:
        entries = [json.loads(text)["challenge"]["entries"] for _, text in watcher.heard]
        counts = [{each["id"]: each["moves"] for each in rows} for rows in entries]
        for player in players:
            shown = [each.get(player.entry, 0) for each in counts]
            for sent, moves in player.sent:
                yield watcher.heard[bisect.bisect_left(shown, moves)][0] - sent


async def bystander_waits(bystander, players):
    crowd = asyncio.create_task(play(players, SECONDS))
    waits = []
    while not crowd.done():
        await asyncio.sleep(random.uniform(0, 0.2))
        began = time.monotonic()
        await bystander.act()
        waits.append((time.monotonic() - began) * 1000)
        await bystander.between_moves()
    await asyncio.sleep(1.5)  # for the last standings
    return waits


async def challenge(server, services):
    """In turns with the same players in games of their own."""
    bystander = await Visitor(server.port).sit_down()
    players = [await Entrant(server.port).sit_down() for _ in range(ENTRANTS)]
    for watcher in players[:WATCHERS]:
        watcher.watches = True
    gc.disable()  # or our own collections would be timed
    ordinary, racing, late, rates, calls = [], [], [], [], []
    for _ in range(ROUNDS):
        for player in players:
            await player._deal()
        ordinary += await bystander_waits(bystander, players)
        terms = {"name": "Host", "start": "together", "deal": WIN_1["deal"], "draw": 1}
        path = f"challenges/{(await players[0].post('challenges/', **terms))['id']}/"
        for player in players:
            await player.join(path)
        began = time.monotonic()
        await players[0].post(f"{path}start/")
        await asyncio.sleep(5.1)
        calls.append(max(player.called_at for player in players) - began)
        for player in players:
            await player.enter(path)
        await asyncio.sleep(1)
        for player in players:
            player.heard.clear()
        racing += await bystander_waits(bystander, players)
        late += delays(players)
        rates += ((len(p.heard) - 1) / (p.heard[-1][0] - p.heard[0][0]) for p in players)
    print(f"the call reached everyone within {max(calls):.2f} s")
    print(f"progress on a screen: p95 {statistics.quantiles(late, n=20)[-1]:.2f} s")
    print(f"pushes a second on the busiest socket: {max(rates):.2f}")
    for name, pick in (("median", statistics.median), ("mean", statistics.mean)):
        alone, beside = pick(ordinary), pick(racing)
        print(
            f"a bystander's {name} move: {alone:.1f} -> {beside:.1f} ms ({beside / alone - 1:+.0%})"
        )
