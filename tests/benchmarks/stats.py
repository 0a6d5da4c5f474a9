"""Statistics on a large site: python -m tests.benchmarks.stats GAMES

One player has a hundredth of the games, ten a day. The rest belong to players with 20 each, every
one of whom has a first try at the deal that is asked about.
"""

import random
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import closing
from datetime import datetime, timedelta
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

from tests.support.players import Player, over_http
from tests.support.server import Server
from tests.support.tables import WIN_1

FIRST_DAY = datetime.fromisoformat("2023-01-01")
ROUTES = (
    "stats/",
    "stats/?since=2020-01-01&kind=random",
    "stats/timeline/?tz=Europe/Paris",
    "stats/timeline/?interval=month",
    "stats/daily/",
    "stats/site/",
    f"stats/deals/{WIN_1['deal']}/",
    "games/",
    "games/?status=won&draw=3&until=2023-02-01",
    "games/?kind=daily",
)


def copy_row(database, table, changes):
    """Insert the table's first row again for each of these changes."""
    database.row_factory = sqlite3.Row
    template = dict(database.execute(f"SELECT * FROM {table} LIMIT 1").fetchone())
    columns, values = ", ".join(f'"{name}"' for name in template), ", :".join(template)
    insert = f"INSERT OR REPLACE INTO {table} ({columns}) VALUES (:{values})"
    database.executemany(insert, (template | change for change in changes))


def games(count, chance):
    for number in range(count):
        own, won = number % 100 == 0, chance.random() < 0.4
        started = FIRST_DAY + timedelta(days=number / 1000)
        yield {
            "id": f"{number:012x}{chance.getrandbits(80):020x}",
            "player_id": 1 if own else 2 + number // 20,
            "draw": chance.choice((1, 3)),
            "kind": "random",
            "deal": number,
            "status": "won" if won else "abandoned",
            "elapsed_ms": (elapsed := chance.randrange(60_000, 900_000)),
            "winning_ms": elapsed if won else None,
            "started_at": str(started),
            "ended_at": str(started + timedelta(minutes=5)),
        }


def fill(path, count):
    chance, others = random.Random(1), range(2, 2 + count // 20)
    with sqlite3.connect(path) as database:
        database.execute("PRAGMA cache_size = -1000000")
        copy_row(database, "games_player", ({"id": n, "current_game_id": None} for n in others))
        copy_row(database, "games_game", games(count, chance))
        records = [{"id": None, "player_id": n, "best_time_ms": 60_000 + n} for n in others]
        for table in ("games_result", "games_publicresult"):
            copy_row(database, table, records)
        buckets = [("moves", n) for n in range(80, 401)]
        buckets += [("time_ms", n) for n in range(10_000, 1_800_001, 10_000)]
        spread = (
            {"id": None, "measure": m, "bucket": b, "count": count // 10_000} for m, b in buckets
        )
        copy_row(database, "games_dealtally", spread)
    database.close()


def fetch(server, player, route):
    """Without parsing the answer, which is the caller's cost."""
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("GET", f"/api/v1/{route}", headers=player.headers)
        response = connection.getresponse()
        assert (response.status, bool(response.read())) == (200, True)


def timed(act):
    began = time.perf_counter()
    act()
    return (time.perf_counter() - began) * 1000


def main(count):
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), SOLITAIRE_SOLVER_WORKERS="0") as server,
    ):
        player = Player(over_http(server))
        player.load(WIN_1)
        fill(Path(folder) / "data" / "solitaire.sqlite3", count)
        player.start("draw")
        for route in ROUTES:
            # In turns with a move, so that both meet the same noise.
            ask = partial(fetch, server, player, route)
            rounds = [(timed(lambda: player.play("stock")), timed(ask)) for _ in range(30)]
            move, cost = map(statistics.median, zip(*rounds, strict=True))
            print(f"{route:45} {cost:6.1f} ms, {cost / move:4.1f} times a move of {move:.1f} ms")


if __name__ == "__main__":
    main(int(sys.argv[1]))
