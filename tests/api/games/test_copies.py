"""A game keeps one identity through exports and joins, so that two copies count once."""

import pytest

from tests.support import jobs
from tests.support.players import Player
from tests.support.tables import OPENING, WIN_1, WIN_3

LINE = WIN_1["moves"].split()


def copy_games(source, target, **terms):
    return target.send("POST", "me/import/", source.get("me/export/") | terms).expect(200)


def join(guest, host):
    code = host.send("POST", "me/links/").expect(201)["code"]
    guest.send("POST", "me/join/", {"code": code}).expect(200)


def played_and_won(player, draw=1):
    return [player.results(draw)[name] for name in ("played", "won")]


def lines(player):
    return [(game["status"], game["moves"]) for game in player.get("me/export/")["games"]]


def test_a_newer_download_continues_a_game_and_an_older_one_changes_nothing(player):
    away = Player()
    player.load(WIN_1, 10)
    older = player.get("me/export/")
    copy_games(player, away)
    player.play(LINE[10:])
    assert copy_games(player, away)["continued"] == 1
    assert away.send("POST", "me/import/", older).expect(200)["skipped"] == 1
    assert (lines(away), played_and_won(away)) == ([("won", LINE)], [1, 1])


def test_lines_that_differ_are_both_kept_and_count_once(player):
    away = Player()
    player.start("draw", **OPENING)
    copy_games(player, away)
    away.current()
    away.play("draw")
    player.play("AC>f")
    assert [copy_games(player, away)["kept_apart"] for _ in range(2)] == [1, 0]
    assert sorted(lines(away)) == [("abandoned", ["draw", "AC>f"]), ("playing", ["draw", "draw"])]


@pytest.mark.parametrize("keep_game", [True, False])
def test_the_player_chooses_between_their_game_in_play_and_a_files(player, keep_game):
    away = Player()
    player.load(WIN_1, 10)
    away.start("draw draw")
    assert copy_games(player, away, keep_game=keep_game)["left"] == 1
    assert (away.current()["moves"], played_and_won(away)) == (2 if keep_game else 10, [2, 0])


@pytest.mark.parametrize("winner", ["host", "guest"])
@pytest.mark.parametrize("importer", ["host", "guest"])
def test_a_game_won_on_one_side_of_a_join_is_one_of_one(player, importer, winner):
    sides = {"host": player, "guest": Player()}
    source = sides["guest" if importer == "host" else "host"]
    source.load(WIN_1, 10)
    copy_games(source, sides[importer])
    sides[winner].current()
    sides[winner].play(LINE[10:])
    join(sides["guest"], player)
    assert (lines(player), played_and_won(player)) == ([("won", LINE)], [1, 1])


@pytest.mark.parametrize("fresh", ["host", "guest"])
def test_a_fresh_start_hides_only_what_it_hid_before_a_join(player, wait, fresh):
    sides = {"host": player, "guest": Player()}
    for name, side in sides.items():
        side.load(WIN_3 if name == fresh else WIN_1)
    wait(1)
    sides[fresh].send("POST", "stats/reset/").expect(200)
    wait(1)
    join(sides["guest"], player)
    assert [played_and_won(player, draw) for draw in (1, 3)] == [[1, 1], [0, 0]]
    player.send("DELETE", "stats/reset/").expect(200)
    assert [played_and_won(player, draw) for draw in (1, 3)] == [[1, 1], [1, 1]]


def test_redo_the_mark_of_a_studied_deal_and_levels_come_back_from_a_file(player):
    player.load(WIN_3)
    left = player.start("draw", deal=42)
    player.start("draw draw draw", deal=7)
    player.get(f"games/{left['id']}/review/")
    player.do("undo", to=1)
    file = player.get("me/export/")
    player.send("DELETE", "me/").expect(204)

    returning = Player()
    returning.send("POST", "me/import/", file).expect(200)
    returning.current()
    assert [returning.do("redo")["moves"] for _ in range(2)] == [2, 3]
    assert returning.start(deal=42)["assisted"]
    jobs.do_all()
    assert returning.get("games/?status=won")["results"][0]["level"]


def test_a_line_that_is_kept_apart_is_kept_once_wherever_it_goes(player):
    away = Player()
    player.start("draw", deal=WIN_1["deal"])
    copy_games(player, away)
    away.current()
    away.play(["draw"] * 11)
    player.do("undo")
    player.play(LINE)
    copy_games(away, player)
    for _ in range(2):
        copy_games(player, away)
        assert sorted(lines(away)) == [("abandoned", ["draw"] * 12), ("won", LINE)]


def test_the_first_copy_can_be_the_one_that_is_kept_apart(player):
    away = Player()
    player.start("draw", deal=WIN_1["deal"])
    copy_games(player, away)
    away.current()
    away.do("undo")
    away.play(LINE)
    player.play(["draw"] * 11)
    assert [copy_games(away, player)["added"] for _ in range(2)] == [1, 0]
    assert sorted(lines(player)) == [("abandoned", ["draw"] * 12), ("won", LINE)]
