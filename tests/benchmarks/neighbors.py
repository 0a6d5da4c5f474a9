"""What one player can cost the rest: python -m tests.benchmarks.neighbors GAMES [--postgresql]

A bystander makes a move every 20 ms while another player, who has that many wins, does each thing.
"""

import json
import os
import statistics
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path
from uuid import uuid4

import django

from tests.support.players import Player, over_http
from tests.support.server import Server, environment, manage
from tests.support.services import Postgres
from tests.support.tables import WIN_1, WIN_3

FLAT_OUT_SECONDS = 8


def veteran(server, count):
    """One real win, and copies of it as first tries at other deals."""
    from django.db import connection, transaction

    from games.models import DealTally, Game

    player = Player(over_http(server))
    key = player.load(WIN_1)["id"]
    first, copies = int(time.time()) % 10**6 * 10**5, []
    facts = Game.objects.filter(pk=key).values().get()
    for number in range(first, first + count - 1):
        copies.append(Game(**facts | {"id": uuid4(), "deal": number}))
    with transaction.atomic(), connection.cursor() as cursor:
        Game.objects.bulk_create(copies)
        DealTally.objects.bulk_create(
            DealTally(deal=game.deal, draw=1, measure=measure, bucket=bucket, count=1)
            for game in copies
            for measure, bucket in (("played", 0), ("won", 0), ("moves", game.cursor))
        )
        own = key if connection.vendor == "postgresql" else key.replace("-", "")
        cursor.execute(
            "INSERT INTO games_move (game_id, number, text, source, turned, points) "
            "SELECT g.id, number, text, source, turned, points FROM games_game g, games_move m "
            "WHERE m.game_id = %s AND g.player_id = %s AND g.id <> m.game_id ORDER BY g.deal",
            [own, facts["player_id"]],
        )
    with connection.cursor() as cursor:  # or filling would be timed with what follows
        cursor.execute(
            "CHECKPOINT; ANALYZE"
            if connection.vendor == "postgresql"
            else "PRAGMA wal_checkpoint(TRUNCATE)"
        )
    return player


def beside(name, bystander, work):
    waits, statuses, began = [], Counter(), time.perf_counter()
    with ThreadPoolExecutor(1) as thread:
        done = thread.submit(work)
        while not done.done():
            asked = time.perf_counter()
            statuses[bystander.attempt("undo" if len(waits) % 2 else "redo").status] += 1
            waits.append((time.perf_counter() - asked) * 1000)
            time.sleep(0.02)
        if len(waits) % 2:
            bystander.do("undo")
    usual = beside.usual = getattr(beside, "usual", None) or statistics.median(waits)
    print(
        f"{name:22} {time.perf_counter() - began:5.1f} s; "
        f"median {statistics.median(waits):5.1f} ms, "
        f"slowest {max(waits):4.0f} ms = {max(waits) / usual:4.1f} times the usual; "
        f"{dict(statuses)} {done.result() or ''}",
        flush=True,
    )


def download(server, player, path):
    """Gives its size, and how far the server's memory rose."""
    before, peak, size = server.memory(), 0, 0
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("GET", f"/api/v1/{path}", headers=player.headers)
        response = connection.getresponse()
        time.sleep(2)  # a slow reader
        while piece := response.read(64 * 1024):
            size, peak = size + len(piece), max(peak, server.memory())
    return f"{size / 1e6:.1f} MB, memory {(peak - before) / 1e6:+.1f} MB"


def flat_out(server, moves):
    """On eight connections, in games of up to 10,000 moves that are undone in one go."""
    player, until, answers = (
        Player(over_http(server)),
        time.monotonic() + FLAT_OUT_SECONDS,
        Counter(),
    )
    player.start(deal=42)

    def loop():
        while time.monotonic() < until:
            reply = player.attempt("move", moves=["stock"] * moves, request_id=uuid4().hex)
            answers[reply.status] += 1
            if reply.status == 409 or moves == 1:
                player.attempt("undo", to=reply.body.get("game", {"moves": 0})["moves"] // 2)

    threads = [threading.Thread(target=loop) for _ in range(8)]
    for step in (threading.Thread.start, threading.Thread.join):
        list(map(step, threads))
    return dict(answers)


def stored_bytes():
    from django.db import connection

    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT pg_database_size(current_database())")
        else:
            cursor.execute(
                "SELECT (page_count - freelist_count) * page_size "
                "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
            )
        return cursor.fetchone()[0]


def disk(server):
    """What the database grows by, as a share of what the budget charges."""
    from games.models import Player as Row

    ways = {
        "batches": (100, lambda p: (p.start(deal=42), p.play(["stock"] * 1000))),
        "move and undo": (
            500,
            lambda p: [
                p.do(name, request_id=uuid4().hex * 2, **body)
                for name, body in (("move", {"moves": "stock"}), ("undo", {}))
            ],
        ),
        "deals": (100, lambda p: p.start("draw", request_id=uuid4().hex * 2)),
    }
    for name, (times, act) in ways.items():
        player, before = Player(over_http(server)), stored_bytes()
        player.start(deal=42)
        for _ in range(times):
            act(player)
        share = (stored_bytes() - before) / Row.objects.latest("pk").day_bytes
        print(f"disk by {name}: {share * 200:.0f} MB when the budget is spent", flush=True)


def a_class(server):
    pupils = [Player(over_http(server)) for _ in range(40)]
    for number, pupil in enumerate(pupils):
        pupil.load(WIN_3, number + 1)
    ended = {pupil: pupil.game["id"] for pupil in pupils}
    asks = {
        "coach": lambda p: p.attempt("coach"),
        "easy Draw 3 deal": lambda p: p.send("POST", "games/", {"level": "easy", "draw": 3}),
        "review": lambda p: p.send("GET", f"games/{ended[p]}/review/"),
    }
    for name, ask in asks.items():
        began = time.perf_counter()
        with ThreadPoolExecutor(40) as threads:
            statuses = Counter(reply.status for reply in threads.map(ask, pupils))
        print(f"40 ask, {name}: {dict(statuses)} in {time.perf_counter() - began:.1f} s")


def long_work(server, count, settings):
    bystander, player = Player(over_http(server)), veteran(server, count)
    bystander.start("draw", deal=42)
    bystander.do("undo")
    host = Player(over_http(server))
    code = host.send("POST", "me/links/").expect(201)["code"]
    host.load(WIN_1)
    game = host.get("me/export/")["games"][0]
    file = json.dumps({"games": [game | {"id": str(uuid4())} for _ in range(1000)]}).encode()

    def call(caller, *request):
        return lambda: caller.send(*request).status

    beside("nothing", bystander, lambda: time.sleep(5))
    beside("export", bystander, lambda: download(server, player, "me/export/"))
    beside("CSV", bystander, lambda: download(server, player, "games/?format=csv"))
    beside("fresh start", bystander, call(player, "POST", "stats/reset/"))
    beside("join", bystander, call(player, "POST", "me/join/", {"code": code}))
    beside("erasure", bystander, call(player, "DELETE", "me/"))
    player = veteran(server, count)
    player.send("DELETE", f"me/devices/{player.get('me/devices/')['results'][0]['id']}/")
    beside("prune", bystander, lambda: manage(server.folder, "prune", **settings).stdout.strip())
    beside(
        "import of 1,000", bystander, call(Player(over_http(server)), "POST", "me/import/", file)
    )
    beside("batches of 1,000", bystander, lambda: flat_out(server, 1000))
    beside("move and undo", bystander, lambda: flat_out(server, 1))


def main(count):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        settings = {"SOLITAIRE_RATE_LIMITS": "on"}
        if "--postgresql" in sys.argv:
            settings["DATABASE_URL"] = stack.enter_context(Postgres()).url
        os.environ.update(
            environment(folder, **settings), DJANGO_SETTINGS_MODULE="solitaire.settings"
        )
        django.setup()
        with Server(folder, SOLITAIRE_SOLVER_WORKERS="0", **settings) as server:
            if count <= 1000:
                disk(server)
            long_work(server, count, settings)
        with Server(folder, SOLITAIRE_SOLVER_WORKERS="2", **settings) as server:
            a_class(server)


if __name__ == "__main__":
    main(int(sys.argv[1]))
