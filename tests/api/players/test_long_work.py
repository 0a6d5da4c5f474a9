"""No transaction grows with one player's history, and work that is cut short is finished later."""

from contextlib import contextmanager
from itertools import pairwise

import pytest
from django.db import connection

from games.api.common import views
from games.engine import finish
from games.engine.best_finish import best_finish
from games.models import DealTally, Game, Move, Receipt
from games.models import Player as PlayerRow
from games.players import batches, erasure, joining, retention
from tests.support.players import Player
from tests.support.tables import WIN_1, WIN_3, rows


@pytest.fixture
def veteran(player, wait, monkeypatch):
    for name in ("GAMES_A_BATCH", "ROWS_A_BATCH"):
        monkeypatch.setattr(batches, name, 3)
    for number in range(10):
        player.start("draw", deal=number + 1, request_id=str(number))
        wait(1)
    player.load(WIN_1)
    wait(1)
    return player


def code_of(player):
    return {"code": player.send("POST", "me/links/").expect(201)["code"], "merge": True}


@contextmanager
def steps_of(monkeypatch, measure, *, stop_after=None):
    """What `measure` gives after each step."""
    seen, usual = [measure()], batches.giving_way

    @contextmanager
    def watched():
        if len(seen) - 1 == stop_after:
            raise KeyboardInterrupt
        with usual():
            yield
        seen.append(measure())

    with monkeypatch.context() as patch:
        patch.setattr(batches, "giving_way", watched)
        yield seen


def longest(counts):
    return max(abs(one - other) for one, other in pairwise(counts))


@pytest.mark.parametrize("model", [Game, Receipt])
@pytest.mark.parametrize("work", ["erase", "join"])
def test_a_history_goes_a_few_rows_at_a_time(veteran, monkeypatch, model, work):
    own = model.objects.filter(player=PlayerRow.objects.get().pk)
    with steps_of(monkeypatch, own.count) as counts:
        if work == "erase":
            veteran.send("DELETE", "me/").expect(204)
        else:
            veteran.send("POST", "me/join/", code_of(Player())).expect(200)
    assert (counts[0] >= 10, longest(counts) <= 4, counts[-1]) == (True, True, 0)


def test_an_erasure_that_was_cut_short_is_finished(veteran, monkeypatch, wait):
    with steps_of(monkeypatch, int, stop_after=5), pytest.raises(KeyboardInterrupt):
        erasure.erase(PlayerRow.objects.get().pk)
    veteran.send("GET", "me/").expect(401)
    assert 0 < Game.objects.count() < 11
    wait(121)
    retention.finish_left_over()
    assert not any(model.objects.exists() for model in (PlayerRow, Game, Move, DealTally))
    assert Player().get("stats/site/")["modes"]["draw1"]["played"] == 0


@pytest.mark.parametrize("then", ["nothing", "join", "erase"])
def test_a_join_that_was_cut_short_follows_its_host(veteran, monkeypatch, wait, then):
    host, before = Player(), veteran.get("stats/")
    with steps_of(monkeypatch, int, stop_after=5), pytest.raises(KeyboardInterrupt):
        veteran.send("POST", "me/join/", code_of(host))
    if then == "join":
        veteran.send("POST", "me/join/", code_of(Player())).expect(200)
    if then == "erase":
        host.send("DELETE", "me/").expect(204)
        assert not Game.objects.exists()
        return
    wait(4000)
    retention.prune()
    retention.finish_left_over()
    assert (veteran.get("stats/"), PlayerRow.objects.count()) == (before, 1)


def test_in_mid_join_an_answer_is_whole_or_asks_for_patience(veteran, monkeypatch, wait):
    host, games = Player(), veteran.get("me/export/")["games"]
    with steps_of(monkeypatch, int, stop_after=5), pytest.raises(KeyboardInterrupt):
        veteran.send("POST", "me/join/", code_of(host))
    left_behind = f"games/{Game.objects.exclude(player__closed_at=None).first().pk}/"
    repeat = {"version": 1, "keep": 1, "moves": "", "cursor": 1}
    for caller in (veteran, host):
        replies = [
            caller.send("GET", path)
            for path in ("me/export/", "games/", "stats/", left_behind + "record/")
        ]
        for reply in (*replies, caller.send("POST", left_behind + "sync/", repeat)):
            assert (reply.status, int(reply.headers["Retry-After"]) > 0) == (503, True)
    wait(121)
    retention.finish_left_over()
    assert host.get("me/export/")["games"] == games


@pytest.fixture
def overtaken(veteran, monkeypatch):
    """The veteran's next request is overtaken by their own join, just after it is let in."""
    host, usual = Player(), views.PlayerView.initial
    host.load(WIN_3)
    code = code_of(host)["code"]

    def initial(view, *arguments, **settings):
        monkeypatch.setattr(views.PlayerView, "initial", usual)
        usual(view, *arguments, **settings)
        joining.join(view.credential, code)

    monkeypatch.setattr(views.PlayerView, "initial", initial)
    return host


def test_a_deal_that_a_join_overtakes_is_carried_out(veteran, overtaken):
    assert veteran.start(deal=42)["id"] == overtaken.current()["id"]


def test_an_import_that_a_join_overtakes_is_carried_out(veteran, request):
    stranger = Player()
    stranger.start("draw")
    file = stranger.get("me/export/")
    request.getfixturevalue("overtaken")
    assert veteran.send("POST", "me/import/", file).expect(200)["added"] == 1


def test_an_erasure_that_a_join_overtakes_is_refused_truly(veteran, overtaken):
    veteran.send("DELETE", "me/").expect(409, "just_joined")
    assert len(veteran.get("games/")["results"]) == 12


def test_an_export_and_a_csv_come_in_pieces(veteran, client, monkeypatch):
    whole = [veteran.get(path) for path in ("me/export/", "games/?format=csv")]
    monkeypatch.setattr("games.api.players.export_file.GAMES_A_PAGE", 4)
    monkeypatch.setattr("games.api.common.cursors.LONGEST_PAGE", 4)
    for path, same in zip(("me/export/", "games/?format=csv"), whole, strict=True):
        pieces = list(client.get(f"/api/v1/{path}", headers=veteran.headers))
        assert max(piece.count(b"numbered") for piece in pieces) <= 4
        assert veteran.get(path) == same


def test_finishs_search_runs_outside_the_transaction(player, monkeypatch):
    row = next(row for row in rows("endgames") if row["can_finish"])
    player.load(row)
    finish.finishing_line.cache_clear()
    best_finish.cache_clear()
    depth, searched, usual = len(connection.savepoint_ids), [], finish._send_all_up
    monkeypatch.setattr(
        finish,
        "_send_all_up",
        lambda at: searched.append(len(connection.savepoint_ids)) or usual(at),
    )
    assert player.do("finish")["status"] == "won"
    assert set(searched) == {depth}
