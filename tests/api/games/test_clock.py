import pytest

from tests.support.tables import WIN_1


def seconds(player):
    return player.current()["clock"]["elapsed_ms"] / 1000


def test_the_clock_starts_at_the_first_legal_move(player, wait):
    player.start()
    player.do("clock", running=True)
    player.attempt("move", moves="recycle").expect(422)
    wait(5)
    assert player.play("draw")["clock"] == {"elapsed_ms": 0, "running": True}
    wait(3)
    assert seconds(player) == 3


def test_a_silent_gap_adds_at_most_15_seconds(player, wait):
    player.start("draw")
    wait(3600)
    assert player.current()["clock"] == {"elapsed_ms": 15000, "running": False}
    assert player.play("draw")["clock"] == {"elapsed_ms": 15000, "running": True}


def test_two_tabs_count_once_and_the_last_hidden_one_stops_the_clock(player, wait):
    version = player.start("draw")["version"]
    for tab in "abab":
        player.do("clock", running=True, tab=tab)
        wait(5)
    assert player.do("clock", running=False, tab="a")["clock"]["running"]
    wait(2)
    assert not player.do("clock", running=False, tab="b")["clock"]["running"]
    wait(10)
    assert (seconds(player), player.game["version"]) == (22, version)


def test_a_killed_tab_does_not_keep_the_clock_running(player, wait):
    player.start("draw")
    player.do("clock", running=True, tab="killed")
    wait(60)
    assert not player.do("clock", running=False, tab="other")["clock"]["running"]


@pytest.mark.parametrize("command", ["move", "undo", "redo", "finish", "hint", "coach"])
def test_paused_nothing_shows_plays_or_ticks(player, wait, command):
    player.start("draw draw")
    board = player.do("undo")["board"]
    wait(2)
    paused = player.do("pause")
    assert (paused["board"], paused["legal"], paused["best"]) == (None, [], {})
    player.attempt(command, **({"moves": "draw"} if command == "move" else {})).expect(
        409, "paused"
    )
    player.do("clock", running=True)
    wait(10)
    assert player.do("resume")["board"] == board
    assert seconds(player) == 2


def test_the_clock_stops_at_the_win(player, wait):
    player.load(WIN_1, -1)
    wait(7)
    player.do("finish")
    wait(7)
    assert player.do("clock", running=True)["clock"] == {"elapsed_ms": 7000, "running": False}


def test_a_hidden_tab_does_not_stretch_another_ones_silence(player, wait):
    player.start("draw")
    player.do("clock", running=True, tab="silent")
    wait(13)
    player.do("clock", running=False, tab="other")
    wait(60)
    assert seconds(player) == 15


def test_a_tab_that_hides_on_an_ended_game_is_gone_for_the_next(player, wait):
    first = player.start()
    player.do("clock", running=True, tab="behind")
    second = player.start("draw")
    player.game = first
    player.do("clock", running=False, tab="behind")
    player.game = second
    assert not player.do("clock", running=False, tab="other")["clock"]["running"]
