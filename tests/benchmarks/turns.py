"""How long a game waits behind another's import: python -m tests.benchmarks.turns GAMES"""

import statistics
import sys
import tempfile
import time
from pathlib import Path
from uuid import uuid4

from games.engine import notation
from games.engine.deal import numbered_deck
from tests.support.analyses import careless_game
from tests.support.players import Player, over_http
from tests.support.server import Server
from tests.support.services import until

TRIALS = 12
DIFFERENT_GAMES = 400  # more than are reached while this runs


def left_game(number):
    draw = 3 if number % 2 else 1
    moves = notation.format_moves(careless_game(number, draw)[1][:-1])
    return {"draw": draw, "deal": number, "moves": moves}


def import_games(player, count):
    times = dict.fromkeys(("started_at", "ended_at"), "2025-01-01T00:00Z")
    facts = {"kind": "numbered", "status": "abandoned", "elapsed_ms": 60_000, **times}
    games = [left_game(number) for number in range(1001, 1001 + min(count, DIFFERENT_GAMES))]
    rows = [facts | game | {"deck": numbered_deck(game["deal"])} for game in games if game["moves"]]
    file = [rows[at % len(rows)] | {"id": str(uuid4())} for at in range(count)]
    for at in range(0, count, 500):
        player.send("POST", "me/import/", {"games": file[at : at + 500]}).expect(200)


def seconds_for(work):
    began = time.monotonic()
    work()
    return time.monotonic() - began


def is_judged(player):
    game = player.get("games/?limit=1")["results"][0]
    return game["accuracy"] is not None and game["deal_verdict"]


def main(count):
    own_games = [left_game(number) for number in range(1, TRIALS + 1)]
    settings = {"SOLITAIRE_SOLVER_WORKERS": "2"}
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), **settings) as server:
        server.wait_for_solver()
        importer, player = Player(over_http(server)), Player(over_http(server))
        import_games(importer, count)
        solvers, began, waits, hints = server.children(), time.monotonic(), [], []
        before = [sum(each.cpu_times()[:2]) for each in solvers]
        for game in own_games:
            player.start(**game | {"moves": game["moves"][:10]})
            hints.append(seconds_for(lambda: player.do("hint")))
            player.play(game["moves"][10:])
            player.start()
            waits.append(seconds_for(lambda: until(lambda: is_judged(player))))
        spent = [sum(each.cpu_times()[:2]) - was for each, was in zip(solvers, before, strict=True)]
        busy = [f"{each / (time.monotonic() - began):.0%}" for each in spent]
        done = importer.get("stats/mistakes/")["games"]
    for name, times in (("Verdict and analysis", waits), ("Hint", hints)):
        print(f"{name}: median {statistics.median(times):.2f} s, slowest {max(times):.2f} s")
    print(f"Each solver's share of a core: {busy}. Imported games analyzed by then: {done}")


if __name__ == "__main__":
    main(int(sys.argv[1]))
