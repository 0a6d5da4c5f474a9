from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.api.common.pace import LONGEST_MS, Pace, pace
from games.deals import winnable
from games.models import Game, Move, ReservedDeal, WinnableDeal
from tests.support.players import Player
from tests.support.tables import WIN_1

LINE = WIN_1["moves"].split()


def ago(seconds):
    return (timezone.now() - timedelta(seconds=seconds)).isoformat()


def sync(player, moves=(), **body):
    keep = body.setdefault("keep", player.game["moves"])
    usual = {"version": player.game["version"], "moves": moves, "cursor": keep + len(moves)}
    reply = player.attempt("sync", **usual | body)
    if reply.status == 200:
        player.game = reply.body["game"]
    return reply


def upload(player, moves=LINE, *, began=600, start=None, game_id=None, **body):
    dealt = {"draw": 1, "kind": "numbered", "deal": WIN_1["deal"], "dealt_at": ago(began)}
    usual = {"keep": 0, "moves": moves, "cursor": len(moves), "started_at": ago(began)}
    whole = usual | {"start": dealt | (start or {})} | body
    return player.send("POST", f"games/{game_id or uuid4()}/sync/", whole)


def everything(player):
    return player.get("me/export/"), player.get("stats/"), Move.objects.count()


def test_a_change_to_the_line_is_stored_with_its_undone_moves(player):
    player.load(WIN_1, 6)
    sync(player, LINE[4:9], keep=4, cursor=7).expect(200)
    assert (player.line(), player.get("games/current/record/")["line"]) == (LINE[:7], LINE[:9])
    assert player.do("redo")["moves"] == 8
    sync(player, LINE[9:12], keep=9).expect(200)
    assert player.game["board"] == Player().load(WIN_1, 12)["board"]
    sync(player, keep=3).expect(200)
    assert (player.line(), player.game["can"]["redo"]) == (LINE[:3], False)


def test_a_repeat_changes_nothing_and_a_stale_version_is_refused(player):
    before = player.start()
    body = {"version": 0, "keep": 0, "moves": "draw", "cursor": 1, "request_id": "once"}
    for _ in range(2):
        assert player.attempt("sync", **body).expect(200)["game"]["version"] == 1
    stale = player.attempt("sync", **body | {"request_id": "other"}).expect(409, "stale_version")
    assert (stale["game"]["id"], player.line()) == (before["id"], ["draw"])


def test_a_report_that_goes_on_from_another_position_is_stale(player):
    player.load(WIN_1, 0)
    dealt = Game.objects.get().position_text
    sync(player, LINE[:2], position=dealt).expect(200)
    sync(player, keep=0, position=dealt).expect(409, "stale_version")
    assert player.line() == LINE[:2]


def test_time_is_no_less_than_is_stored_and_no_more_than_has_passed(player, wait):
    player.load(WIN_1, 0)
    sync(player, LINE[:1], running=True)
    wait(32)
    for claimed, taken in ((20_000, 20_000), (5_000, 20_000), (10**9, 32_000)):
        assert sync(player, elapsed_ms=claimed).body["elapsed_ms"] == taken
    assert player.game["version"] == 1
    wait(60)
    sync(player, LINE[1:], elapsed_ms=92_000).expect(200)
    assert player.results(1)["best_time_ms"] == 92_000


def test_a_game_from_offline_keeps_its_times_and_counts_once(player, wait):
    game_id = uuid4()
    for _ in range(2):
        upload(
            player, game_id=game_id, request_id="a", elapsed_ms=200_000, ended_at=ago(300)
        ).expect(200)
    upload(player, game_id=game_id, request_id="b").expect(409, "stale_version")
    game = Game.objects.get()
    assert (game.ended_at - game.started_at, game.elapsed_ms) == (timedelta(minutes=5), 200_000)
    assert (player.results(1)["played"], player.results(1)["won"]) == (1, 1)


def test_a_late_loss_breaks_the_streak_that_it_fell_in(player, wait):
    for end in (500, 300, 100):
        upload(player, ended_at=ago(end)).expect(200)
    player.start()
    lost = upload(player, ["draw"], start={"ended": True}, status="abandoned", ended_at=ago(400))
    assert (lost.body["current"], lost.body["game"]["status"]) == (False, "abandoned")
    stored = player.results(1)
    assert (stored["best_streak"], stored["current_streak"]) == (2, 2)
    assert player.get("stats/?since=2000-01-01")["modes"]["draw1"] == stored
    assert player.current()["seq"] > lost.body["game"]["seq"]


def test_a_game_in_play_is_replaced_only_by_one_that_names_it(player):
    game = player.start("draw")
    for replaces in (None, {"id": game["id"], "version": 0}):
        upload(player, ["draw"], start={"replaces": replaces}).expect(409, "game_in_play")
    upload(player, ["draw"], start={"replaces": {"id": game["id"], "version": 1}}).expect(200)
    assert player.get(f"games/{game['id']}/")["status"] == "abandoned"


@pytest.mark.parametrize(
    ("change", "status", "cause"),
    [
        ({"moves": ["draw", "shuffle"]}, 400, "'shuffle' is not a move"),
        ({"moves": ["draw", "recycle"]}, 422, "only when the stock is empty"),
        ({"moves": [*LINE, "draw"]}, 422, "won before this move"),
        ({"moves": ["stock"] * 1001}, 400, "1,000 moves"),
        ({"moves": ["draw"] * 12_000}, 413, "64 KB"),
        ({"keep": 1}, 400, "keep: "),
        ({"cursor": 10**30}, 400, "cursor: "),
        ({"cursor": 3}, 400, "cursor: "),
        ({"version": 0}, 400, "only one of"),
        ({"start": {"kind": "custom"}}, 400, "start.deck: "),
        ({"start": {"dealt_at": "yesterday"}}, 400, "start.dealt_at: "),
        ({"device": str(uuid4())}, 409, "another player"),
    ],
)
def test_a_bad_upload_is_told_why_and_changes_nothing(player, change, status, cause):
    player.start()
    before = everything(player)
    assert cause in upload(player, **change).expect(status)["error"]["message"]
    assert everything(player) == before
    upload(player).expect(200)


@pytest.mark.parametrize(
    "change",
    [
        {"began": 2 * 86400},
        {"began": -3600},
        {"started_at": "0001-01-01T00:00:00Z"},
        {"ended_at": "2001-01-01T00:00:00Z"},
        {"ended_at": "9999-12-31T23:59:59Z"},
    ],
    ids=str,
)
def test_a_time_that_cannot_be_true_is_moved_and_costs_no_move(player, change):
    assert upload(player, **change).expect(200)["game"]["status"] == "won"
    game = Game.objects.get()
    earliest = game.player.created_at - timedelta(days=1)
    assert earliest <= game.created_at <= game.started_at <= game.ended_at <= timezone.now()


def test_a_win_is_stored_after_a_fast_server_clock_is_put_right(player, wait):
    wait(3600)
    player.load(WIN_1, 1)
    times = {"started_at": ago(0), "ended_at": ago(-200), "elapsed_ms": 200_000}
    wait(-3400)
    assert sync(player, LINE[1:], **times).expect(200)["game"]["status"] == "won"
    game = Game.objects.get()
    assert game.created_at <= game.started_at <= game.ended_at <= timezone.now()
    assert player.results(1)["best_time_ms"] == 200_000


def test_another_players_game_is_neither_taken_over_nor_shown(player):
    other = Player()
    theirs, device = other.start("draw"), other.send("POST", "session/").body["device"]
    upload(player, game_id=theirs["id"]).expect(404)
    assert "game" not in upload(player, game_id=theirs["id"], device=device).expect(409)
    player.send("GET", f"games/{theirs['id']}/record/").expect(404)
    assert other.line() == ["draw"]


def test_a_session_says_whose_an_earlier_device_is(player):
    other = Player()
    device = other.send("POST", "session/").body["device"]

    def whose():
        return player.send("POST", "session/", {"device": device}).expect(200)["earlier"]

    assert whose() == "other"
    other.send("POST", "me/join/", {"code": player.send("POST", "me/links/").body["code"]})
    assert whose() == "same"
    player.send("DELETE", f"me/devices/{device}/").expect(204)
    assert whose() == "gone"


def test_only_an_erasure_marks_a_device_as_erased(player):
    def device_of(owner):
        return owner.send("POST", "session/").body["device"]

    erased, revoked, stranger = Player(), Player(), Player()
    owners = {device_of(erased): "erased", device_of(revoked): "same", str(uuid4()): "unknown"}
    owners[device_of(stranger)] = "other"
    revoked.send("POST", "me/join/", {"code": player.send("POST", "me/links/").body["code"]})
    player.send("DELETE", f"me/devices/{device_of(revoked)}/").expect(204)
    erased.send("DELETE", "me/").expect(204)
    held = player.send("POST", "session/", {"held": list(owners)}).expect(200)["held"]
    assert {each["device"]: each["owner"] for each in held} == owners


def test_only_deals_that_we_proved_are_stored_as_winnable_or_daily(player, monkeypatch):
    monkeypatch.setattr(winnable, "_prove_one", lambda draw: pytest.fail("nobody waits"))
    WinnableDeal.objects.bulk_create(WinnableDeal(draw=1, number=n) for n in range(1, 9))
    held = player.send("POST", "deals/reserve/").expect(200)
    assert [each["deal"] for each in held["winnable"] + held["daily"]] == [2, 3, 4, 5, 6, 1]
    today = held["daily"][0]["date"]
    for start, kind in (
        ({"kind": "winnable", "deal": 2}, "winnable"),
        ({"kind": "winnable", "deal": 99}, "numbered"),
        ({"kind": "daily", "deal": 1, "date": today}, "daily"),
        ({"kind": "daily", "deal": 99, "date": today}, "numbered"),
    ):
        assert upload(player, [], start=start).expect(200)["game"]["kind"] == kind
    again = player.send("POST", "deals/reserve/", {"used": [3]}).expect(200)
    assert [each["deal"] for each in again["winnable"]] == [4, 5, 6, 7, 8]
    player.send("DELETE", "me/").expect(204)
    assert not ReservedDeal.objects.exists()


def written(act):
    with CaptureQueriesContext(connection) as queries:
        act()
    statements = (part.strip() for query in queries for part in query["sql"].split(";"))
    return [each for each in statements if each.startswith(("UPDATE", "INSERT", "DELETE"))]


def test_a_heartbeat_writes_no_game_that_has_not_changed(player, wait):
    for prepare in (player.start, lambda: (player.play("draw"), player.do("pause"))):
        prepare()
        player.do("clock", running=True)
        assert written(lambda: player.do("clock", running=True)) == []
        assert written(lambda: sync(player, status=player.game["status"], running=True)) == []


def test_a_move_writes_no_column_of_an_index(player):
    player.start("draw")
    indexed = {field for index in Game._meta.indexes for field in index.fields} - {"id"}
    for act in (lambda: player.play("draw"), lambda: sync(player, ["draw"], elapsed_ms=5)):
        (update,) = (each for each in written(act) if each.startswith("UPDATE games_game"))
        assert [name for name in indexed if f'"{name}"' in update] == []


@pytest.mark.django_db(transaction=True)
def test_earlier_wins_gain_their_indexed_figures(static_files):
    player = Player()
    player.load(WIN_1)
    expected = player.results(1)
    executor = MigrationExecutor(connection)
    executor.migrate([("games", "0001_initial")])
    MigrationExecutor(connection).migrate(executor.loader.graph.leaf_nodes())
    assert player.get("stats/?since=2000-01-01")["modes"]["draw1"] == expected


def test_the_pace_lengthens_under_load_and_goes_when_it_has_passed():
    own = Pace()
    now, paces = own._since, []
    for load in [0.3] * 3 + [0.8] * 4 + [0.3] * 3 + [0.05] * 35:
        now += 1.01
        own.note(load, now)
        paces.append(own.ms)
    assert paces[:3] == [0, 0, 0]
    assert 0 < paces[3] < paces[6] == paces[9] == LONGEST_MS
    assert paces[-1] == 0


def test_the_clock_runs_through_a_silence_that_the_server_has_asked_for(player, wait, monkeypatch):
    monkeypatch.setattr(pace, "ms", LONGEST_MS)
    player.start(deal=1)
    assert sync(player, ["draw"], running=True, tab="a").expect(200)["pace_ms"] == 30_000
    wait(29)
    assert player.current()["clock"] == {"elapsed_ms": 29_000, "running": True}
    wait(600)
    assert player.current()["clock"] == {"elapsed_ms": 35_000, "running": False}
