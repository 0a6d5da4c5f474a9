import json
from contextlib import contextmanager

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.engine import notation, rules
from games.engine.cards import CARDS
from games.models import Game
from games.play.snapshot import board
from tests.support.players import Player
from tests.support.tables import WIN_1, WIN_3, WINS, all_cards, face_down, position_of, rows

actions = st.lists(
    st.one_of(st.integers(0, 99), st.sampled_from(["undo", "redo", "rewind"])), max_size=40
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(WINS), st.integers(0, 100), actions)
def test_any_mix_equals_a_clean_replay_and_names_no_face_down_card(player, row, opening, actions):
    player.load(row, opening)
    line, undone = row["moves"].split()[:opening], []
    for action in actions:
        if action == "redo" and undone:
            player.do("redo")
            line.append(undone.pop(0))
        elif action in ("undo", "rewind") and line:
            count = len(line) - 1 if action == "undo" else len(line) // 2
            player.do("undo", **({} if action == "undo" else {"to": count}))
            line, undone = line[:count], line[count:] + undone
        elif isinstance(action, int):
            move = player.game["legal"][action % len(player.game["legal"])]
            player.play(move)
            line, undone = [*line, move], []
        position = position_of({**row, "moves": " ".join(line)})
        stored = Game.objects.get(pk=player.game["id"]).position
        assert stored == position
        assert all_cards(stored) == sorted(CARDS)
        assert (player.game["board"], player.game["moves"]) == (board(position), len(line))
        assert player.game["can"]["redo"] == bool(undone)
        text = json.dumps(player.game)
        assert not [card for card in face_down(position) if card in text]
    assert player.line() == line


def test_history_holds_resolved_moves(player):
    card, place = next(iter(player.load(WIN_1, 30)["best"].items()))
    player.play([f"{card}>best", "stock"])
    assert player.line()[-2] == f"{card}>{place}"
    assert player.line()[-1] in ("draw", "recycle")


def test_a_refused_batch_changes_nothing_and_keeps_its_id(player):
    before = player.start(deal=42)
    body = player.attempt("move", moves="draw recycle", request_id="a").expect(422, "illegal_move")
    assert (body["error"]["index"], body["error"]["reason"]) == (1, "stock_not_empty")
    assert body["game"] == body["error"]["game"] == player.current() == before
    assert player.results(1)["played"] == 0
    assert player.do("move", moves="draw", request_id="a")["moves"] == 1


def test_a_face_down_card_gives_no_clue(player):
    player.load(WIN_1, 0)
    cards = face_down(position_of(WIN_1, 0))
    errors = [player.attempt("move", moves=f"{card}>t2").expect(422) for card in cards]
    assert all(error == errors[0] for error in errors)


def test_the_id_is_checked_before_the_version_and_lasts_a_day(player, wait):
    version = player.start()["version"]
    player.do("move", moves="draw", version=version, request_id="a")
    player.attempt("move", moves="draw", version=version).expect(409, "stale_version")
    wait(25 * 3600)
    first = player.game
    player.start()
    player.game = first
    assert player.do("move", moves="draw", version=version, request_id="a")["moves"] == 1


def test_nothing_to_undo_or_redo(player):
    player.start()
    player.attempt("undo").expect(409, "nothing_to_undo")
    player.play("draw")
    player.attempt("undo", to=2).expect(409, "nothing_to_undo")
    player.attempt("redo").expect(409, "nothing_to_redo")


@pytest.mark.parametrize("command", ["undo", "redo", "finish", "pause", "resume", "hint", "coach"])
def test_a_won_game_is_final(player, command):
    player.load(WIN_3)
    player.attempt(command).expect(409, "game_over")


@pytest.mark.parametrize("row", rows("endgames"))
def test_finish_plays_ordinary_moves(player, row):
    assert player.load(row)["can"]["finish"] == row["can_finish"]
    if not row["can_finish"]:
        player.attempt("finish").expect(409, "cannot_finish")
        return
    assert player.do("finish")["status"] == "won"
    assert rules.replay(position_of(row, 0), notation.parse_moves(player.line())).won


def test_a_hint_plays_nothing(player):
    before = player.start(deal=42)
    hint = player.do("hint")
    assert hint["move"] in before["legal"]
    assert player.current() == before


@contextmanager
def database_effort():
    """The database's own count of its steps or of the moves that it read, to show any scan."""
    effort = []
    if connection.vendor == "sqlite":
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)
        yield effort
        connection.connection.set_progress_handler(None, 1)
        effort.append(len(steps))
    else:
        read = (
            "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relname = %s"
        )
        connection.connection.execute(
            "SET LOCAL enable_seqscan = off"
        )  # as for a real site's table
        before = connection.connection.execute(read, ["games_move"]).fetchone()[0]
        yield effort
        effort.append(connection.connection.execute(read, ["games_move"]).fetchone()[0] - before)


def test_a_move_does_the_same_work_at_move_5000_and_a_game_has_a_limit(player):
    def work():
        with CaptureQueriesContext(connection) as queries, database_effort() as effort:
            player.play("stock")
            player.do("undo")
            player.do("redo")
        return len(queries), *effort

    player.start(["stock"] * 5, deal=42)
    early = work()
    for _ in range(5):
        player.play(["stock"] * 1000)
    assert work() == pytest.approx(early, rel=0.05)

    while player.game["moves"] < 10_000:
        player.play(["stock"] * min(1000, 10_000 - player.game["moves"]))
    player.attempt("move", moves="stock").expect(409, "game_too_long")
    assert player.do("undo")["moves"] == 9999


def test_a_repeated_id_answers_for_the_game_that_was_asked_about(player):
    player.start()
    player.do("move", moves="draw", request_id="a")
    second = player.start()
    assert player.do("move", moves="draw", request_id="a") == second
    player.game = Player().start()
    player.attempt("move", moves="draw", request_id="a").expect(404, "not_found")
