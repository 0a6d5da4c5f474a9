"""The one clock of a race, and who may start a rematch and is told of it."""

from tests.support.tables import WIN_1

from .test_challenges import LINE, join, make, own_entry, play, table

PREVIEW = f"challenges/preview/?deal={WIN_1['deal']}"


def news(player):
    count = player.get("challenges/news/")["news"]
    assert count == player.send("POST", "session/").body["news"]
    return count


def test_the_snapshot_has_the_time_that_is_ranked_and_a_latecomer_has_their_own(player, wait):
    path = make(player, "together")
    starts_at = player.send("POST", path + "start/").body["starts_at"]
    wait(8)
    assert play(player, path)["race"]["elapsed_ms"] is None
    wait(60)
    player.play(LINE[:1])
    player.do("pause")
    wait(100)
    player.do("resume")
    won = player.play(LINE[1:])
    assert won["race"]["timed_from"][:19] == starts_at[:19]
    wait(7200)
    late = join(path, "Late")
    play(late, path)
    wait(24)
    times = late.play(LINE)["race"]["elapsed_ms"], won["race"]["elapsed_ms"]
    assert table(player, path, "elapsed_ms") == [(24_000,), (163_000,)] == [*zip(times)]


def test_a_challengers_time_is_the_one_on_their_card(player, wait):
    player.load(WIN_1, 1)
    wait(12)
    player.do("pause")
    wait(9 * 3600)
    player.do("resume")
    wait(12)
    assert player.play(LINE[1:])["clock"]["elapsed_ms"] == 24_000
    assert player.get(PREVIEW) == {"elapsed_ms": 24_000}
    assert table(player, make(player), "status", "elapsed_ms") == [("won", 24_000)]


def test_a_loss_is_never_entered_so_its_player_can_still_play(player):
    player.load(WIN_1, 2)
    player.load(WIN_1)
    assert player.get(PREVIEW) == {"elapsed_ms": None}
    path = make(player)
    assert own_entry(player, path)["status"] == "waiting"
    play(player, path, LINE)
    assert table(player, path, "status", "played_before") == [("won", True)]


def test_resigning_ends_a_try_and_deals_nothing(player, wait):
    path = make(player)
    game = play(player, path, LINE[:2])
    wait(7)
    for _ in range(2):
        ended = player.do("resign", request_id="once")
    assert (ended["status"], player.current()["id"]) == ("abandoned", game["id"])
    assert table(player, path, "status", "elapsed_ms") == [("gave_up", 7000)]
    assert (player.results(1)["played"], player.results(1)["won"]) == (1, 0)
    player.attempt("resign").expect(409, "game_over")


def test_a_rematch_is_news_and_whoever_asked_for_it_can_start_it(player):
    path = make(player, "together")
    ben, cy = join(path, "Ben"), join(path, "Cy")
    again = f"challenges/{ben.send('POST', path + 'rematch/').expect(200)['id']}/"
    assert [news(each) for each in (player, ben, cy)] == [1, 0, 1]
    assert [each["invited"] for each in cy.get("challenges/")["results"]] == [True, False]
    cy.send("POST", again + "seen/").expect(204)
    assert news(cy) == 0
    cy.send("POST", again + "start/").expect(403)
    assert ben.send("POST", again + "start/").expect(200)["starts_at"]


def test_entrants_of_one_name_are_numbered_in_the_order_that_they_came(player):
    path = make(player)
    join(path, "Ben")
    play(join(path, "ana"), path, LINE)
    assert table(player, path, "name", "namesake") == [("ana", 2), ("Ana", 1), ("Ben", None)]
