import pytest
from django.apps import apps

from games.models import Credential, FormerDevice
from tests.support.players import Player
from tests.support.tables import WIN_1

OWNERS_ONLY = [
    "GET me/tokens/",
    "POST me/tokens/",
    "POST me/links/",
    "POST me/join/",
    "GET me/devices/",
    "GET me/export/",
    "POST me/import/",
    "POST stats/reset/",
    "DELETE stats/reset/",
    "DELETE me/",
]


def holder_of(secret):
    return Player(headers={"Authorization": f"Bearer {secret}"})


def token_of(player, scope):
    return holder_of(player.send("POST", "me/tokens/", {"scope": scope}).expect(201)["token"])


def link_of(player, **body):
    return player.send("POST", "me/links/", body).expect(201)


def join(player, link):
    return player.send("POST", "me/join/", {"code": link["code"]})


@pytest.mark.parametrize("scope", ["read", "play"])
@pytest.mark.parametrize("route", OWNERS_ONLY)
def test_only_owners_manage_the_player(player, scope, route):
    token_of(player, scope).send(*route.split()).expect(403, "forbidden")
    Player(headers={}).send("GET", "me/export/").expect(401)


def test_a_read_token_reads_and_a_play_token_plays(player):
    reader, game = token_of(player, "read"), token_of(player, "play").start("draw")
    assert reader.current()["id"] == game["id"]
    for route in ("POST session/", "PATCH me/", "POST games/", f"POST games/{game['id']}/hint/"):
        reader.send(*route.split()).expect(403, "forbidden")


def test_a_link_works_once_and_briefly_and_is_no_token(player, wait):
    link, late = link_of(player), link_of(player)
    assert link["url"] == f"http://localhost/join/#{link['code']}"
    assert link["code"] not in str(list(Credential.objects.values()))
    holder_of(link["code"]).send("GET", "me/").expect(401)
    join(Player(), link).expect(200)
    join(Player(), link).expect(400, "invalid_request")
    wait(601)
    join(Player(), late).expect(400, "invalid_request")


def test_joining_merges_histories_and_revokes_the_callers_other_credentials(player):
    phone = Player()
    phone.load(WIN_1)
    for _ in range(5):
        phone.start("draw")
    bot, game = token_of(phone, "play"), player.start("draw")
    seen = phone.game["seq"]
    join(phone, link_of(player)).expect(200)
    assert phone.current()["id"] == game["id"]
    assert phone.game["seq"] > seen
    assert [player.results(1)[key] for key in ("played", "won", "best_streak")] == [7, 1, 1]
    assert len(player.get("games/?status=playing")["results"]) == 1
    bot.send("GET", "me/").expect(401)
    assert [device["current"] for device in player.get("me/devices/")["results"]] == [True, False]


@pytest.mark.parametrize(
    ("merge", "has_other_key", "merged"),
    [(None, False, True), (None, True, False), (True, True, True), (False, False, False)],
)
def test_a_join_brings_games_along_only_if_nobody_else_holds_them(
    player, merge, has_other_key, merged
):
    phone = Player()
    phone.load(WIN_1)
    reader = token_of(phone, "read")
    if has_other_key:
        link_of(phone, recovery=True)
    body = {"code": link_of(player)["code"]} | ({} if merge is None else {"merge": merge})
    assert phone.send("POST", "me/join/", body).expect(200)["merged"] == merged
    assert phone.results(1)["won"] == player.results(1)["won"] == merged
    if merged:
        reader.send("GET", "me/").expect(401)
    else:
        assert reader.results(1)["won"] == 1


def test_a_recovery_link_lasts_until_replaced_or_revoked(player, wait):
    game, old = player.start(), link_of(player, recovery=True)
    link = link_of(player, recovery=True)
    wait(1000 * 24 * 3600)
    join(Player(), old).expect(400)
    for returning in (Player(), Player(), player):
        join(returning, link).expect(200)
        assert returning.current()["id"] == game["id"]
    (recovery,) = (d for d in player.get("me/devices/")["results"] if d["kind"] == "recovery")
    Player().send("DELETE", f"me/devices/{recovery['id']}/").expect(404)
    player.send("DELETE", f"me/devices/{recovery['id']}/").expect(204)
    join(Player(), link).expect(400)


def test_the_export_has_every_game_with_its_deal_and_moves(player):
    player.load(WIN_1)
    player.start("draw draw", deck=WIN_1["deck"])
    player.do("undo")
    games = player.get("me/export/")["games"]
    assert [(game["deck"], game["moves"]) for game in games] == [
        (WIN_1["deck"], WIN_1["moves"].split()),
        (WIN_1["deck"], ["draw"]),
    ]


def test_erasing_leaves_nothing_behind(player):
    player.load(WIN_1)
    player.start("draw", deal=42, request_id="a")
    player.do("coach")
    player.start()
    player.send("DELETE", "me/").expect(204)
    left = [
        model.__name__
        for model in apps.get_app_config("games").get_models()
        if model.objects.exists()
    ]
    assert set(left) - {"Database"} == {"FormerDevice", "SiteResult"}
    assert [(len(mark), mark["player_id"]) for mark in FormerDevice.objects.values()] == [(2, None)]
    assert Player().get("stats/site/")["modes"]["draw1"]["played"] == 0


def test_a_read_tokens_review_changes_nothing(player):
    first = player.load(WIN_1, 1)
    restart = player.load(WIN_1, 0)
    token_of(player, "read").get(f"games/{first['id']}/review/")
    assert player.current() == restart


def test_a_browsers_old_key_can_repeat_its_join_and_do_nothing_else(player, client):
    def join(request_id):
        body = {"code": code, "request_id": request_id}
        return client.post("/api/v1/me/join/", body, "application/json").status_code

    game, code = player.start("draw"), player.send("POST", "me/links/").body["code"]
    client.post("/api/v1/session/", {}, "application/json")
    old_key = client.cookies["solitaire_sessionid"].value
    assert [join("a"), join("a"), join("b")] == [200, 200, 400]
    for _ in range(2):
        client.cookies["solitaire_sessionid"] = old_key
        assert (client.get("/api/v1/me/").status_code, join("b")) == (401, 401)
        assert join("a") == 200
        assert client.cookies["solitaire_sessionid"].value != old_key
        assert client.get("/api/v1/games/current/").json()["id"] == game["id"]


def test_a_browser_keeps_the_keys_that_joins_replaced_until_its_player_is_erased(player, client):
    client.post("/api/v1/session/", {}, "application/json")
    keys = []
    for _ in range(5):
        keys.insert(0, client.cookies["solitaire_sessionid"].value)
        client.post("/api/v1/me/join/", {"code": link_of(player)["code"]}, "application/json")
    assert client.cookies["solitaire_other_sessions"].value.split(".") == keys[:4]
    assert client.delete("/api/v1/me/").cookies["solitaire_other_sessions"].value == ""


def test_an_export_lists_the_devices_and_tokens_without_their_secrets(player):
    token = player.send("POST", "me/tokens/", {"scope": "play"}).expect(201)
    code = player.send("POST", "me/links/", {"recovery": True}).expect(201)["code"]
    export = player.get("me/export/")
    assert [each["kind"] for each in export["devices"]] == ["owner", "recovery"]
    assert export["tokens"] == player.get("me/tokens/")["results"]
    assert not any(secret in str(export) for secret in (player.token, token["token"], code))
