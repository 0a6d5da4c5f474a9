import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from games.models import Credential
from games.models import Player as PlayerRow
from games.players import erasure, identity
from tests.support.players import Player


@pytest.fixture
def browser(db, static_files):
    client = Client(enforce_csrf_checks=True, SERVER_NAME="localhost")
    client.get("/")
    return client


def post(browser, path, **headers):
    headers = {"X-CSRFToken": browser.cookies["csrftoken"].value} | headers
    return browser.post(f"/api/v1/{path}", {}, "application/json", headers=headers)


def test_reading_a_page_stores_no_player(browser):
    assert browser.get("/api/v1/stats/").status_code == 401
    assert PlayerRow.objects.count() == 0


def test_every_visit_renews_the_same_session(browser, wait):
    assert post(browser, "session/").json()["game"] is None
    game = post(browser, "games/").json()
    for _ in range(3):
        wait(399 * 24 * 3600)
        response = post(browser, "session/")
        assert response.json()["game"]["id"] == game["id"]
    cookie = response.cookies["solitaire_sessionid"]
    assert (cookie["max-age"], cookie["httponly"]) == (400 * 24 * 3600, True)
    assert PlayerRow.objects.count() == 1


def test_a_visit_that_an_erasure_overtakes_starts_a_new_player(browser, monkeypatch):
    erased, usual = post(browser, "session/").json()["device"], identity.visit

    def visit(session):
        monkeypatch.setattr(identity, "visit", usual)
        credential = usual(session)
        erasure.erase(credential.player_id)
        return credential

    monkeypatch.setattr(identity, "visit", visit)
    assert post(browser, "session/").json()["device"] != erased
    assert post(browser, "games/").status_code == 201


def test_reading_the_lesson_is_a_visit_too(browser):
    assert "solitaire_sessionid" not in browser.get("/learn/").cookies
    post(browser, "session/")
    assert browser.get("/learn/").cookies["solitaire_sessionid"]["max-age"] == 400 * 24 * 3600


def test_a_new_secret_key_loses_no_player(browser, settings):
    post(browser, "session/")
    settings.SECRET_KEY = "another key"
    assert browser.get("/api/v1/stats/").status_code == 200


def test_a_planted_session_key_is_not_adopted(browser):
    browser.cookies["solitaire_sessionid"] = "a" * 32
    assert post(browser, "session/").cookies["solitaire_sessionid"].value != "a" * 32


@pytest.mark.parametrize("path", ["session/", "games/"])
@pytest.mark.parametrize(
    "headers", [{"X-CSRFToken": ""}, {"Origin": "https://elsewhere.example"}], ids=str
)
def test_writes_by_cookie_need_the_csrf_check(browser, path, headers):
    post(browser, "session/")
    response = post(browser, path, **headers)
    assert (response.status_code, response.json()["error"]["code"]) == (403, "forbidden")


def test_with_a_token_cookies_are_ignored(browser, player):
    post(browser, "session/")
    game = player.start()
    assert post(browser, "session/", **player.headers).json()["game"]["id"] == game["id"]
    assert post(browser, "session/", Authorization="Bearer wrong").status_code == 401


def test_tokens_are_stored_hashed(player):
    assert player.token not in str(list(Credential.objects.values()))


@pytest.mark.parametrize(
    "route",
    ["GET ", "GET moves/", "POST undo/", "POST pause/", "POST hint/", "POST coach/", "GET review/"],
)
def test_another_players_game_is_not_found(player, route):
    method, path = route.split(" ")
    Player().send(method, f"games/{player.start('draw')['id']}/{path}").expect(404, "not_found")


def test_the_last_slash_is_optional(player):
    game = player.send("POST", "games", {}).expect(201)
    assert player.get("games/current") == game


def test_a_late_request_with_an_old_key_does_not_wipe_the_new_cookie(browser):
    browser.cookies["solitaire_sessionid"] = "a" * 32
    response = browser.get("/api/v1/me/")
    assert (response.status_code, "solitaire_sessionid" in response.cookies) == (401, False)


def test_a_cookie_under_djangos_usual_name_carries_over(browser):
    post(browser, "session/")
    game, key = post(browser, "games/").json(), browser.cookies.pop("solitaire_sessionid").value
    browser.cookies["sessionid"] = key
    response = browser.get("/api/v1/games/current/")
    assert list(response.cookies) == ["solitaire_sessionid"]
    browser.cookies["sessionid"] = "b" * 32  # another site's, on the same host name
    assert browser.get("/api/v1/games/current/").json()["id"] == game["id"]


def test_another_sites_cookie_is_left_alone(browser):
    browser.cookies["sessionid"] = "b" * 32
    assert list(post(browser, "session/").cookies) == ["solitaire_sessionid"]


def test_a_key_from_another_database_is_kept_for_when_that_is_back(browser):
    post(browser, "session/")
    game, row = post(browser, "games/").json(), Session.objects.get()
    Session.objects.all().delete()
    assert post(browser, "session/").json()["game"] is None
    Session.objects.all().delete()
    row.save()
    assert post(browser, "session/").json()["game"]["id"] == game["id"]
