import pytest

from games.jobs import pool
from lessons import course
from tests.support import jobs
from tests.support.players import Player
from tests.support.tables import rows

LOST = rows("mistakes")[0]
DAY = 24 * 3600


def result(player, drill, solved):
    return player.send("POST", f"drills/{drill['id']}/result/", {"solved": solved}).expect(200)


def upcoming(player):
    return [each["id"] for each in player.get("drills/upcoming/")["results"]]


def lose(player):
    game = player.load(LOST)
    player.start()
    jobs.do_all()
    return f"{game['id']}:{LOST['mistake']}"


def test_the_next_drill_stays_until_its_result_is_sent(player):
    first = player.get("drills/next/")
    assert first["id"] in next(t["ids"] for t in course.outline() if t["name"] == first["theme"])
    lose(player)
    assert player.get("drills/next/") == first
    assert result(player, first, True)["solved"] == [first["id"]]
    second = player.get("drills/next/")
    assert ":" in second["id"]
    assert "puts off the question" in second["put_off"]
    result(player, second, False)
    assert player.get("drills/next/")["id"] not in (first["id"], second["id"])


def test_a_round_has_the_costliest_habit_own_mistakes_and_something_new(player):
    own = lose(player)
    found = player.get("drills/upcoming/")
    habit, mistake, _, _, new = found["results"][:5]
    assert habit["theme"] == found["habit"]["theme"] != new["theme"]
    assert ":" in mistake["id"]
    assert own in upcoming(player)
    assert len(set(upcoming(player))) == 10


def test_a_missed_drill_comes_back_at_longer_and_longer_gaps(player, wait):
    drill = player.get("drills/next/")
    assert result(player, drill, False)["solved"] == []
    for days in (1, 3, 10):
        wait((days - 0.5) * DAY)
        assert drill["id"] not in upcoming(player)
        wait(0.5 * DAY + 1)
        assert drill["id"] in upcoming(player)[:5]
        for _ in range(2):  # as after a lost reply
            result(player, drill, True)
    wait(100 * DAY)
    assert drill["id"] not in upcoming(player)


def test_what_is_due_follows_an_import_and_a_join(player, wait):
    own = {"id": lose(player)}
    result(player, own, True)
    result(player, missed := course.drills_of("which-king")[20], False)
    moved, host = Player(), Player()
    moved.send("POST", "me/import/", player.get("me/export/")).expect(200)
    jobs.do_all()
    player.send("POST", "me/join/", {"code": host.send("POST", "me/links/").body["code"]})
    wait(4 * DAY)
    for each in (moved, host):
        ids = upcoming(each)
        assert missed["id"] in ids
        (again,) = (drill for drill in ids if drill.endswith(f":{LOST['mistake']}"))
        result(each, {"id": again}, True)
        assert again not in upcoming(each)


def test_practice_goes_on_without_the_solver(player, monkeypatch):
    lose(player)
    monkeypatch.setattr(pool, "shared", lambda: pool.Pool(0))
    assert [":" in each for each in upcoming(player)] == [False] * 10


@pytest.mark.parametrize("drill", ["0123abcd", "nothing", "own"])
def test_a_drill_that_is_not_there_or_not_ones_own_is_refused(player, drill):
    drill = lose(Player()) if drill == "own" else drill
    player.send("POST", f"drills/{drill}/result/", {"solved": True}).expect(404, "not_found")
    assert player.get("drills/")["solved"] == []
