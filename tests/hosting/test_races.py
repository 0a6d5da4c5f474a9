"""Requests that arrive together, at two workers on PostgreSQL."""

import threading
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from tests.support.players import Player, over_http
from tests.support.server import Server
from tests.support.services import new_database

TRIES = 10


@pytest.fixture(scope="module")
def workers(postgres, redis, tmp_path_factory):
    settings = {"DATABASE_URL": new_database(postgres.url), "REDIS_URL": redis.url}
    folder = tmp_path_factory.mktemp("workers")
    with Server(folder, workers=2, **settings) as running:
        yield running
    assert "deadlock" not in postgres.log


def together(*calls):
    """Each is a player and the arguments of their request. Gives the statuses."""
    start = threading.Barrier(len(calls))

    def send(call):
        start.wait()
        return call[0].send(*call[1:]).status

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(send, calls))


def challenge(server, size):
    host, *guests = players = [Player(over_http(server)) for _ in range(size)]
    terms = {"name": "0", "start": "anytime", "deal": 7}
    path = f"challenges/{host.send('POST', 'challenges/', terms).expect(201)['id']}/"
    for number, guest in enumerate(guests, 1):
        guest.send("POST", path + "join/", {"name": str(number)}).expect(200)
    return path, players


def test_a_rematch_waits_for_a_try_a_new_name_and_an_erasure(workers):
    for _ in range(TRIES):
        path, (host, plays, renames, goes) = challenge(workers, 4)
        assert together(
            (host, "POST", path + "rematch/"),
            (plays, "POST", path + "play/"),
            (renames, "POST", path + "join/", {"name": "Cy"}),
            (goes, "DELETE", "me/"),
        ) == [200, 200, 200, 204]
        again = host.get(f"challenges/{host.get(path)['rematch']}/")
        assert len(again["entries"]) == 3


def test_a_join_beside_the_erasure_of_the_codes_owner(workers):
    for _ in range(TRIES):
        owner, guest = (Player(over_http(workers)) for _ in range(2))
        guest.start("draw")
        code = owner.send("POST", "me/links/").body["code"]
        joined, erased = together(
            (guest, "POST", "me/join/", {"code": code}), (owner, "DELETE", "me/")
        )
        assert (joined, erased, guest.send("GET", "games/current/").status) in [
            (200, 204, 401),
            (401, 204, 401),
            (400, 204, 200),
        ]


@pytest.mark.parametrize("moves", [[], ["draw"] * 20])
def test_two_players_report_a_new_game_under_one_id(workers, moves):
    start = {"draw": 1, "kind": "numbered", "deal": 7, "dealt_at": "2020-01-01T00:00:00Z"}
    body = {"start": start, "keep": 0, "moves": moves, "cursor": len(moves)}
    for _ in range(TRIES):
        players, path = [Player(over_http(workers)) for _ in range(2)], f"games/{uuid4()}/sync/"
        assert sorted(together(*((each, "POST", path, body) for each in players))) == [200, 404]


def test_the_earliest_entrant_left_is_host(workers):
    for _ in range(TRIES):
        path, (host, heir, third, _) = challenge(workers, 4)
        assert together((host, "DELETE", "me/"), (heir, "DELETE", "me/")) == [204, 204]
        hosts = {entry["name"]: entry["host"] for entry in third.get(path)["entries"]}
        assert hosts == {"2": True, "3": False}


def test_a_removed_entry_stays_removed(workers):
    for _ in range(TRIES):
        path, (host, guest) = challenge(workers, 2)
        (entry,) = (each["id"] for each in guest.get(path)["entries"] if each["you"])
        removed, *others = together(
            (host, "DELETE", f"{path}entries/{entry}/"),
            (guest, "POST", path + "play/"),
            (guest, "POST", path + "seen/"),
        )
        assert (removed, max(others) < 500) == (204, True)
        assert [each["name"] for each in host.get(path)["entries"]] == ["0"]


def test_every_hint_is_counted_beside_moves(workers):
    player = Player(over_http(workers))
    game = f"games/{player.start('draw', deal=7)['id']}/"
    calls = [(player, "POST", game + "hint/"), (player, "POST", game + "move/", {"moves": "stock"})]
    for _ in range(TRIES):
        assert together(*calls * 2) == [200] * 4
    record = player.get(game + "record/")
    assert (record["hints"], record["game"]["moves"]) == (2 * TRIES, 2 * TRIES + 1)


@pytest.mark.parametrize("where", ["workers", "server"])
def test_a_reserve_beside_an_erasure_is_given_or_unauthorized(request, where):
    for _ in range(TRIES):
        player = Player(over_http(request.getfixturevalue(where)))
        reserved, erased = together((player, "POST", "deals/reserve/"), (player, "DELETE", "me/"))
        assert (reserved in (200, 401), erased) == (True, 204)
