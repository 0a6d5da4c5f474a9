"""Bots, and what else a script or a player can ask of their own record."""

import csv

from games.play.results import recounts
from tests.api.challenges.test_challenges import join, make, table
from tests.support import jobs
from tests.support.players import Player, in_process
from tests.support.tables import LOST_IN_DRAW_3, WIN_1

FIREFOX = "Mozilla/5.0 (Android 14; Mobile; rv:128.0) Gecko/128.0 Firefox/128.0"


def with_token(token):
    return Player(in_process, {"Authorization": f"Bearer {token}"})


def new_bot(player):
    return with_token(player.send("POST", "players/", {"bot": True}).expect(201)["token"])


def test_a_bot_has_its_own_statistics_and_enters_no_public_figure(player, wait):
    def public():
        return player.get("stats/site/"), player.get(f"stats/deals/{WIN_1['deal']}/")

    player.load(WIN_1, 3)
    before, bot, other = public(), new_bot(player), new_bot(player)
    for each in (bot, other):
        each.load(WIN_1, 1)
        wait(10)
        each.play(WIN_1["moves"].split()[1:])
    other.send("POST", "me/join/", {"code": bot.send("POST", "me/links/").body["code"]}).expect(200)
    recounts.settle()
    assert (bot.results(1)["won"], public()) == (2, before)
    path = make(player)
    join(path, "Deep Red", bot)
    assert table(player, path, "bot") == [(False,), (True,)]
    code = player.send("POST", "me/links/").body["code"]
    refusal = bot.send("POST", "me/join/", {"code": code, "merge": True}).expect(400)
    assert "bot" in refusal["error"]["message"]
    bot.send("DELETE", "me/").expect(204)
    assert public() == before


def test_a_read_token_gets_moves_and_analyses_and_makes_no_deal_assisted(player):
    player.start("draw draw", deal=LOST_IN_DRAW_3, draw=3)
    player.do("undo")
    lost = player.do("resign")
    reader = with_token(player.send("POST", "me/tokens/").body["token"])
    assert reader.get("games/?include=analysis")["results"][0]["analysis"] is None
    jobs.do_all()
    (row,) = reader.get("games/?include=moves&include=Analysis")["results"]
    assert (row["moves"], row["line"]) == (1, ["draw"])
    assert row["analysis"] == player.get(f"games/{lost['id']}/analysis/")
    assert not {"line", "analysis"} & reader.get("games/")["results"][0].keys()
    rows = csv.DictReader(reader.get("games/?include=moves&format=csv").splitlines())
    assert [each["line"] for each in rows] == ["draw"]
    for query in ("include=deck", "include=analysis&format=csv"):
        assert "include: " in reader.send("GET", f"games/?{query}").expect(400)["error"]["message"]
    assert not player.start(deal=LOST_IN_DRAW_3, draw=3)["assisted"]


def test_a_browser_is_listed_by_its_name_and_system(player, client):
    client.post("/api/v1/session/", {}, "application/json", headers={"User-Agent": FIREFOX})
    (device,) = client.get("/api/v1/me/devices/").json()["results"]
    assert (device["browser"], device["system"]) == ("Firefox Mobile", "Android")


def test_whole_numbers_may_have_a_point_as_data_frames_write_them(player):
    game = player.start("draw", deal=2.0, draw=3.0)
    assert (game["deal"], game["draw"]) == (2, 3)
    (row,) = player.get("me/export/")["games"]
    floats = {name: float(value) for name, value in row.items() if type(value) is int}
    assert Player().send("POST", "me/import/", {"games": [row | floats]}).expect(200)["added"] == 1
    player.send("POST", "games/", {"deal": 2.5}).expect(400)
