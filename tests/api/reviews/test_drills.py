import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine import notation
from games.models import Mistake
from lessons import course
from tests.support import jobs
from tests.support.analyses import careless_game
from tests.support.players import Player
from tests.support.sentences import check_drill
from tests.support.tables import rows

LOST = rows("mistakes")[0]
FIRST, SECOND = course.outline()[0]["ids"][:2]


def solve(player, *ids):
    return player.send("POST", "drills/", {"solved": ids}).expect(200)


def lose(player, row):
    game = player.load(row)
    player.start()
    jobs.do_all()
    return game["id"]


def test_progress_is_kept_joined_exported_and_touches_no_game(player):
    game, other = player.start("draw"), Player()
    for _ in range(2):
        assert solve(player, FIRST) == {"solved": [FIRST], "mistakes": 0}
    assert player.current()["seq"] == game["seq"]
    player.send("POST", "drills/", {"solved": ["<b>"]}).expect(400, "invalid_request")
    solve(other, SECOND)
    other.send("POST", "me/join/", {"code": player.send("POST", "me/links/").body["code"]})
    moved = Player()
    moved.send("POST", "me/import/", player.get("me/export/")).expect(200)
    assert moved.get("drills/")["solved"] == sorted([FIRST, SECOND])


def test_a_mistake_comes_back_until_it_is_solved(player):
    own = f"{lose(player, LOST)}:{LOST['mistake']}"
    before, count = player.get("games/"), player.get("drills/")["mistakes"]
    solve(Player(), own)
    for _ in range(2):
        drill = {each["id"]: each for each in player.get("drills/mistakes/")["results"]}[own]
    judged = {each["moves"][-1].partition(">")[0]: each["right"] for each in drill["tries"]}
    assert (judged["TD"], judged["draw"]) == (True, False)

    assert solve(player, own)["mistakes"] == count - 1
    assert own not in [each["id"] for each in player.get("drills/mistakes/")["results"]]
    assert player.get("games/") == before
    moved = Player()
    moved.send("POST", "me/import/", player.get("me/export/")).expect(200)
    jobs.do_all()
    assert moved.get("drills/")["mistakes"] == count - 1


@pytest.mark.parametrize(("draw", "passes"), [(1, None), (3, None), (1, 3), (3, 3)])
def test_the_move_that_was_played_is_wrong_and_each_sentence_true(player, draw, passes):
    lines = {}
    for number in range(1, 7):
        line = notation.format_moves(careless_game(number, draw, passes)[1])
        row = {"deal": number, "draw": draw, "passes": passes, "moves": " ".join(line)}
        lines[lose(player, row)] = line
        if player.get("drills/")["mistakes"]:
            break
    drills = player.get("drills/mistakes/")["results"]
    assert drills
    for drill in drills:
        game_id, number = drill["id"].split(":")
        card = lines[game_id][int(number) - 1].partition(">")[0]
        assert drill["tries"][0]["right"]
        assert any(t["moves"][-1].startswith(card) and not t["right"] for t in drill["tries"])
        check_drill(drill, Mistake.objects.get(game=game_id, move=number).drill["plan"].split())


def test_counts_of_mistakes_are_kept_up_and_read_no_game(player, wait):
    def check(open_count):
        with CaptureQueriesContext(connection) as made:
            stored = player.get("stats/mistakes/?draw=" + str(LOST["draw"]))
            assert player.get("drills/")["mistakes"] == open_count
        assert not any("games_game" in each["sql"] for each in made)
        assert stored == player.get("stats/mistakes/?since=2000-01-01")
        return stored["games"]

    own = f"{lose(player, LOST)}:{LOST['mistake']}"
    each_game = Mistake.objects.exclude(reason="left_game").count()
    assert check(each_game) == 1
    guest = Player()
    lose(guest, LOST)
    guest.send("POST", "me/join/", {"code": player.send("POST", "me/links/").body["code"]})
    assert check(2 * each_game) == 2
    solve(player, own)
    wait(1)
    player.send("POST", "stats/reset/").expect(200)
    assert check(2 * each_game - 1) == 0
    wait(1)
    lose(player, LOST)
    assert check(3 * each_game - 1) == 1
    drills = player.get("drills/mistakes/")["results"]
    assert len(drills) == min(8, player.get("drills/")["mistakes"])
