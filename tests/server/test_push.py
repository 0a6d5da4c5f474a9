import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.players import Player, over_http
from tests.support.sockets import hear, listening, open_socket


@pytest.fixture
def cookie(server):
    """The Cookie header of a browser with a game."""
    browser = Player.browser(over_http(server))
    browser.start()
    return {"Cookie": browser.headers["Cookie"]}


def test_every_socket_hears_its_own_players_commands(server, player):
    with open_socket(server) as one, open_socket(server, origin="https://any.example") as two:
        for socket in (one, two):
            socket.send(json.dumps({"token": player.token}))
            assert hear(socket) == {"type": "game", "game": None, "request_id": None}
        Player(over_http(server)).start()
        dealt = player.start()
        player.do("clock", running=True)
        moved = player.do("move", moves="draw", request_id="a")
        for socket in (one, two):
            assert hear(socket)["game"] == dealt
            assert hear(socket) == {"type": "game", "game": moved, "request_id": "a"}


def test_the_cookie_works_from_our_origin(server, cookie):
    with open_socket(server, origin=server.url, additional_headers=cookie) as socket:
        assert hear(socket)["game"]["status"] == "playing"


@pytest.mark.parametrize("origin", ["https://other.example", "http://127.0.0.1:1", None, "embed"])
def test_elsewhere_the_cookie_is_ignored(server, cookie, player, origin):
    path, origin = ("/ws/v1/?auth=token", server.url) if origin == "embed" else ("/ws/v1/", origin)
    with open_socket(server, path, origin=origin, additional_headers=cookie) as socket:
        socket.send(json.dumps({"token": player.token}))
        assert hear(socket)["game"] is None


@pytest.mark.parametrize(
    "hello", ['{"token": "wrong"}', '{"token": 7}', "[" * 3000, b"\xff"], ids=len
)
def test_a_bad_first_message_closes_the_socket(server, hello):
    with open_socket(server) as socket:
        socket.send(hello)
        with pytest.raises(ConnectionClosed) as closed:
            hear(socket)
    assert closed.value.rcvd.code == 4401


def test_an_unknown_path_is_refused(server):
    with pytest.raises(InvalidStatus, match="403"), open_socket(server, "/ws/other/"):
        pass


def test_revoking_a_token_closes_its_socket_and_no_other(server, player):
    made = player.send("POST", "me/tokens/", {"scope": "read"}).expect(201)
    with open_socket(server) as revoked, open_socket(server) as kept:
        for socket, token in ((revoked, made["token"]), (kept, player.token)):
            socket.send(json.dumps({"token": token}))
            hear(socket)
        player.send("DELETE", f"me/tokens/{made['id']}/").expect(204)
        game = player.start()
        assert hear(kept)["game"] == game
        with pytest.raises(ConnectionClosed):
            hear(revoked)


def test_a_socket_is_told_while_another_device_is_open(server):
    player = Player(over_http(server))
    with listening(server, player.token) as first:
        with listening(server, player.token) as second:
            for socket in (first, second):
                assert json.loads(socket.recv(timeout=20)) == {"type": "company", "others": True}
        assert json.loads(first.recv(timeout=20)) == {"type": "company", "others": False}
