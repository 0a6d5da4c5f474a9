import asyncio

import pytest

from games.api.challenges import standings_feed
from tests.api.challenges.test_challenges import LINE, join, make, own_entry, play
from tests.support.players import Player, over_http
from tests.support.sockets import hear, listening


def standings_until(socket, is_wanted):
    while True:
        message = hear(socket)
        if message["type"] == "challenge" and is_wanted(entries := message["challenge"]["entries"]):
            return entries


def test_entrants_hear_of_joins_moves_and_their_own_removal(server):
    host, guest = Player(over_http(server)), Player(over_http(server))
    path = make(host)
    with listening(server, host.token) as hosts, listening(server, guest.token) as guests:
        play(join(path, f'"id":"{own_entry(host, path)["id"]}"'[:24], guest), path, LINE)
        for socket, yours in ((hosts, [False, True]), (guests, [True, False])):
            entries = standings_until(socket, lambda entries: entries[0]["status"] == "won")
            assert [each["you"] for each in entries] == yours
        host.send("DELETE", f"{path}entries/{entries[0]['id']}/").expect(204)
        (left,) = standings_until(guests, lambda entries: len(entries) == 1)
        assert not left["you"]


def next_call(socket):
    return next(
        message for message in iter(lambda: hear(socket), None) if message["type"] == "call"
    )


def test_the_lobby_shows_who_is_there_and_a_call_also_reaches_one_who_comes_late(server):
    host, guest = Player(over_http(server)), Player(over_http(server))
    path = make(host, "together")
    join(path, "Ben", guest)
    with listening(server, host.token) as hosts:
        with listening(server, guest.token):
            standings_until(hosts, lambda entries: all(each["present"] for each in entries))
        standings_until(
            hosts, lambda entries: [each["present"] for each in entries] == [True, False]
        )
        started = host.send("POST", path + "start/").expect(200)
        with listening(server, guest.token) as guests:
            for call in map(next_call, (hosts, guests)):
                assert (call["id"], call["starts_at"]) == (started["id"], started["starts_at"])
        again = guest.send("POST", path + "rematch/").expect(200)
        call = next_call(hosts)
        assert (call["id"], call["starts_at"]) == (again["id"], None)


@pytest.mark.long
def test_a_full_challenge_with_the_longest_names_fits_in_a_push(server):
    name = "\U0001d400\U000e0100\U000e0100\U000e0100" * 24
    host = Player(over_http(server))
    path = make(host, name=name)
    for _ in range(98):
        join(path, name, Player(over_http(server)))
    with listening(server, host.token) as socket:
        join(path, name, Player(over_http(server)))
        assert standings_until(socket, lambda entries: len(entries) == 100)[99]["name"] == name


def test_standings_that_wait_are_merged_and_older_ones_are_dropped(monkeypatch):
    monkeypatch.setattr(standings_feed, "GAP_SECONDS", 0)
    sent = []

    async def send(text):
        sent.append(text)

    async def offer_all():
        feed = standings_feed.StandingsFeed(send)
        for challenge, at in ("a1", "a3", "b1", "a2"):
            feed.offer({"id": challenge, "at": at, "text": challenge + at}, None)
        await feed._sending

    asyncio.run(offer_all())
    assert sent == ["a3", "b1"]
