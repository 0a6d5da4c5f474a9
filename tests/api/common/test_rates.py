from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from django.core.cache import cache
from django.test import RequestFactory

from games.api.common import limits
from games.api.common.limits import RATES, Rate, RateLimitedError
from games.play import usage
from tests.support.players import Player


@pytest.fixture(autouse=True)
def clock(settings, monkeypatch):
    settings.RATE_LIMITS = True
    cache.clear()
    now = [6000.0]
    monkeypatch.setattr(limits, "time", SimpleNamespace(time=lambda: now[0]))
    return now


def caller(address):
    return RequestFactory().get("/", REMOTE_ADDR=address)


@pytest.mark.parametrize(
    ("part", "method", "path", "body", "usual"),
    [
        ("games", "POST", "games/", {}, 201),
        ("links", "POST", "me/links/", {}, 201),
        ("links", "POST", "me/join/", {"code": "a guess"}, 400),
        ("solver", "POST", "games/ID/hint/", {}, 200),
        ("solver", "POST", "games/ID/coach/", {}, 200),
        ("solver", "POST", "games/", {"kind": "winnable"}, 201),
        ("exports", "GET", "me/export/", None, 200),
        ("exports", "GET", "games/?format=csv", None, 200),
        ("imports", "POST", "me/import/", {"games": []}, 200),
        ("resets", "POST", "stats/reset/", {}, 200),
    ],
)
def test_a_player_over_a_rate_waits_and_can_still_move(
    player, clock, monkeypatch, part, method, path, body, usual
):
    player.start(deal=42)
    monkeypatch.setitem(RATES, part, Rate(60, 2, 100))
    clock[0] += 75

    def ask():
        return player.send(method, path.replace("ID", player.current()["id"]), body)

    assert [ask().status, ask().status] == [usual, usual]
    reply = ask()
    assert reply.expect(429, "rate_limited")["error"]["part"] == part
    assert reply.headers["Retry-After"] == "45"
    assert player.play("draw")["moves"] == 1
    clock[0] += 45
    assert ask().status == usual


def test_a_retried_deal_costs_nothing(player, monkeypatch):
    monkeypatch.setitem(RATES, "games", Rate(60, 1, 100))
    assert player.start(request_id="a") == player.start(request_id="a")


def test_a_school_gets_in_and_a_flood_of_players_does_not(db, static_files):
    first, *_ = [Player() for _ in range(RATES["players"].an_address)]
    csrf = "a" * 32
    stranger = Player(headers={"Cookie": f"csrftoken={csrf}", "X-CSRFToken": csrf})
    for path in ("players/", "session/"):
        stranger.send("POST", path).expect(429, "rate_limited")
    first.send("POST", "session/").expect(200)


def test_one_players_refusals_cost_their_classmates_nothing(player, monkeypatch):
    monkeypatch.setitem(RATES, "games", Rate(60, 1, 2))
    assert [player.send("POST", "games/").status for _ in range(4)] == [201, 429, 429, 429]
    assert [Player().send("POST", "games/").status for _ in range(2)] == [201, 429]


def test_an_ipv6_network_is_one_address(monkeypatch):
    monkeypatch.setitem(RATES, "players", Rate(60, 0, 1))
    limits.spend("players", caller("2001:db8::1"))
    limits.spend("players", caller("2001:db8:0:1::1"))
    with pytest.raises(RateLimitedError):
        limits.spend("players", caller("2001:db8::2"))


def test_one_player_cannot_fill_the_solvers_queue():
    request = caller("192.0.2.1")
    with ExitStack() as stack:
        for _ in range(limits.MAX_AT_ONCE["solver"]):
            stack.enter_context(limits.working("solver", request, 1))
        stack.enter_context(limits.working("solver", request, 2))
        with pytest.raises(RateLimitedError):
            stack.enter_context(limits.working("solver", request, 1))
    with limits.working("solver", request, 1):
        pass


@pytest.mark.parametrize("way", ["batches", "move and undo", "deals"])
def test_a_player_who_has_stored_a_days_worth_waits_until_midnight(player, wait, monkeypatch, way):
    monkeypatch.setattr(usage, "MAX_BYTES_A_DAY", 20_000)
    player.start("draw", deal=42, request_id="first")
    path = f"games/{player.game['id']}/"
    calls = {
        "batches": [(path + "move/", {"moves": ["stock"] * 50})],
        "move and undo": [(path + "move/", {"moves": "stock"}), (path + "undo/", {})],
        "deals": [("games/", {})],
    }[way]
    for number, (route, body) in enumerate(calls * 60):
        if (reply := player.send("POST", route, body | {"request_id": str(number)})).status > 201:
            break
    assert reply.expect(429, "rate_limited")["error"]["part"] == "storage"
    before = player.current()
    player.send("POST", "games/", {"request_id": "first"}).expect(201)  # a repeat stores nothing
    assert Player().start("draw")["moves"] == 1

    elsewhere = Player()
    code = elsewhere.send("POST", "me/links/").expect(201)["code"]
    player.send("POST", "me/join/", {"code": code}).expect(200)
    wait(int(reply.headers["Retry-After"]) - 2)
    player.attempt("move", moves="stock").expect(429, "rate_limited")
    wait(2)
    assert player.play("stock")["moves"] == before["moves"] + 1
