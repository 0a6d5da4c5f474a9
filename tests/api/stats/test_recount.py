"""Stored results against a recount that shares no code with them."""

from collections import Counter
from itertools import groupby

from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.models import DealTally, Game
from games.play.results import recounts
from tests.support import jobs
from tests.support.players import Player
from tests.support.tables import LOST_IN_DRAW_3, WINS, rows

DEALS = [*WINS[1:3], rows("limited")[1], {"deal": LOST_IN_DRAW_3, "draw": 3, "moves": "draw"}]
ACTS = ["deal", "deal", "custom", "move", "undo", "win", "win", "coach", "judge", "join", "erase"]
ACTS += ["settle"]


def recount(games, *, streaks=True):
    games = [game for game in games if game.started_at and game.kind != "custom"]
    ended = sorted((game for game in games if game.ended_at), key=lambda game: game.ended_at)
    wins = [game for game in ended if game.status == "won"]
    fair = [game for game in wins if not game.assisted]
    runs = [len(list(run)) if won else 0 for won, run in groupby(g.status == "won" for g in ended)]
    return {
        "played": len(games),
        "won": len(wins),
        "won_unassisted": len(fair),
        "winnable_played": sum(game.deal_verdict == "winnable" for game in ended),
        "best_time_ms": min((game.elapsed_ms for game in fair), default=None),
        "fewest_moves": min((game.cursor for game in fair), default=None),
        "average_moves": sum(game.cursor for game in wins) / len(wins) if wins else None,
    } | (
        {"current_streak": (runs or [0])[-1], "best_streak": max(runs, default=0)}
        if streaks
        else {}
    )


def check(callers):
    site = callers[0].get("stats/site/")["modes"]
    for caller in callers:
        played = [
            each
            for each in caller.get("me/export/")["games"]
            if each["passes"] and each["started_at"] and each["deal"]
        ]
        for query in ("", "?since=2000-01-01"):
            limited = caller.get(f"stats/{query}")["modes"].get("draw3_passes3", {"vegas_bank": 0})
            assert limited["vegas_bank"] == sum(each["score"]["vegas"] for each in played)
    for draw in (1, 3):
        games = Game.objects.filter(draw=draw, passes=0)
        first_tries = games.filter(first_try=True)
        times = [each.elapsed_ms for each in first_tries.filter(status="won", assisted=False)]
        public = {
            "best_time_ms": min((time for time in times if time >= 5000), default=None),
            "fewest_moves": recount(first_tries)["fewest_moves"],
        }
        assert (recount(games, streaks=False) | public).items() <= site[f"draw{draw}"].items()
        for caller in callers:
            ids = [game["id"] for game in caller.get("me/export/")["games"]]
            stored = caller.results(draw)
            assert recount(games.filter(pk__in=ids)).items() <= stored.items()
            assert caller.get("stats/?since=2000-01-01")["modes"][f"draw{draw}"] == stored
    firsts = {}
    for game in Game.objects.exclude(started_at=None).exclude(deal=None).order_by("-started_at"):
        firsts[game.player_id, game.deal, game.draw, game.passes] = game
    expected = Counter()
    for game in firsts.values():
        won, fair = game.status == "won", game.status == "won" and not game.assisted
        timed = fair and game.elapsed_ms >= 5000
        for measure, count in (("played", 1), ("won", won), ("moves", fair), ("time_ms", timed)):
            expected[game.deal, measure] += count
    tallied = Counter()
    for tally in DealTally.objects.all():
        tallied[tally.deal, tally.measure] += tally.count
    assert tallied == expected


def act(name, caller, other, row, request_id):
    """Every write is sent twice, as a retry or a second tab would."""

    def twice(path, status, **body):
        for _ in range(2):
            caller.send("POST", path, {"request_id": request_id, **body}).expect(status)

    game = caller.send("GET", "games/current/").body
    path = f"games/{game.get('id')}/"
    usual = {None: 404, "won": 409, "abandoned": 409, "playing": 200}[game.get("status")]
    if name in ("deal", "custom"):
        cards = {"deal": row["deal"]} if name == "deal" else {"deck": WINS[0]["deck"]}
        twice("games/", 201, draw=row["draw"], passes=row.get("passes"), **cards)
        if int(request_id) % 3:
            caller.current()
            caller.play("stock")
    elif name == "win":
        dealt = [game.get(key) for key in ("deal", "draw", "passes")]
        for known in DEALS[:3]:
            if dealt == [known["deal"], known["draw"], known.get("passes")]:
                caller.send("POST", path + "undo/", {"to": 0}).expect(
                    usual if game["moves"] else 409
                )
                twice(path + "move/", usual, moves=known["moves"])
    elif name == "move":
        twice(path + "move/", usual, moves="stock")
    elif name == "undo":
        twice(path + "undo/", 409 if game.get("moves") == 0 else usual)
    elif name == "coach":
        twice(path + "coach/", usual)
    elif name == "settle":
        recounts.settle()
    elif name == "judge":
        jobs.do_all()
    elif name == "join":
        code = other.send("POST", "me/links/").expect(201)["code"]
        caller.send("POST", "me/join/", {"code": code}).expect(200)
    elif name == "erase":
        caller.send("DELETE", "me/").expect(204)


steps = st.tuples(st.sampled_from(ACTS), st.integers(0, 1), st.sampled_from(DEALS))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=10)
@given(st.lists(steps, min_size=15, max_size=25))
def test_stored_results_equal_a_recount(player, wait, script):
    with transaction.atomic():
        callers = [Player(), Player()]
        for turn, (name, who, row) in enumerate(script):
            wait(3)
            act(name, callers[who], callers[1 - who], row, str(turn))
            if name == "erase":
                callers = [c if c.send("GET", "me/").status == 200 else Player() for c in callers]
            if name in ("join", "erase", "judge"):
                check(callers)
        check(callers)
        transaction.set_rollback(True)
