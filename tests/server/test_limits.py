"""Clients that send too much, send too slowly, or do not read."""

import json
import re
import select
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from http.client import HTTPResponse
from urllib.request import urlopen

import psycopg
import pytest

from solitaire.server.connections import MAX_LARGE_BODIES, MAX_UNREAD_ANSWERS
from tests.support.players import Player, over_http
from tests.support.server import MANAGE, Server
from tests.support.services import until
from tests.support.sockets import close_code, hear, listening

TOKEN = "a-token-for-the-scraper"
POST = b"POST /api/v1/players/ HTTP/1.1\r\nHost: localhost\r\n"
UPGRADE = (
    b"GET /ws/v1/ HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    settings = {"REQUEST_SECONDS": "1", "METRICS_TOKEN": TOKEN, "SOLVER_WORKERS": "0"}
    named = {f"SOLITAIRE_{name}": value for name, value in settings.items()}
    with Server(tmp_path_factory.mktemp("limits"), **named) as running:
        yield running


def dial(server):
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    line.settimeout(20)
    line.connect(("127.0.0.1", server.port))
    return line


def refusal(line):
    response = HTTPResponse(line)
    response.begin()
    assert response.headers["Access-Control-Allow-Origin"] == "*"
    assert "Retry-After" in response.headers["Access-Control-Expose-Headers"]
    return response.status, json.load(response)["error"]["code"]


def dropped(server, limit):
    text = over_http(server)("GET", "/metrics", None, {"Authorization": f"Bearer {TOKEN}"}).body
    found = re.search(rf'dropped_connections_total{{limit="{limit}"}} (\d+)', text)
    return int(found[1]) if found else 0


def frame(payload, opcode=1):
    return bytes([0x80 | opcode, 0x80 | len(payload)]) + bytes(4) + payload


def upgraded(server, player):
    line = dial(server)
    line.sendall(UPGRADE)
    assert b" 101 " in line.recv(1024)
    line.sendall(frame(json.dumps({"token": player.token}).encode()))
    assert b"game" in line.recv(4096)
    return line


@pytest.mark.parametrize(
    ("sent", "answer"),
    [
        (POST + b"Content-Length: 200000000\r\n\r\n", (413, "too_large")),
        (POST + b"Content-Length: 70000\r\nExpect: 100-continue\r\n\r\n", (413, "too_large")),
        (POST + b"Content-Length: " + b"9" * 5000 + b"\r\n\r\n", (413, "too_large")),
        (
            POST + b"Transfer-Encoding: chunked\r\n\r\nFFFFFF\r\n" + b" " * 70_000,
            (413, "too_large"),
        ),
        (POST + b"Cookie: " + b"a" * 20_000, (400, "invalid_request")),
        (POST + b"A: b\r\n" * 600, (400, "invalid_request")),
        ("GET /é HTTP/1.1\r\n\r\n".encode(), (400, "invalid_request")),
        (b"hello\r\n", (400, "invalid_request")),
        (POST + b"Content-Length: 10\r\n\r\n{", (408, "too_slow")),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_request_is_refused_before_it_has_all_come(server, sent, answer):
    with dial(server) as line:
        line.sendall(sent)
        assert refusal(line) == answer


def test_a_client_that_sends_its_whole_body_first_still_reads_the_refusal(player):
    player.send("POST", "games/", b" " * 20_000_000).expect(413, "too_large")


def test_dripping_does_not_put_off_the_deadline(server):
    with dial(server) as line:
        line.sendall(POST + b"Cookie: ")
        until(lambda: line.send(b"a") and select.select([line], [], [], 0)[0], 20)
        assert refusal(line) == (408, "too_slow")


def test_a_large_body_that_asks_to_upgrade_gives_its_place_back(server, player):
    body = b'{"games": []}' + b" " * 70_000
    head = UPGRADE.replace(b"GET /ws/v1/", b"POST /api/v1/me/import/").removesuffix(b"\r\n")
    for _ in range(MAX_LARGE_BODIES):
        with dial(server) as line:
            line.sendall(head + b"Content-Length: %d\r\n\r\n" % len(body) + body)
            assert line.recv(1024)
    player.send("POST", "me/import/", body).expect(200)


def test_a_sandboxed_page_can_open_a_socket(server, player):
    with listening(server, player.token, origin="null") as heard:
        assert player.start() == hear(heard)["game"]


def test_the_head_of_a_download_has_no_body(server, player):
    player.start("draw")
    ending = f" HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {player.token}\r\n".encode()
    with dial(server) as line:
        line.sendall(b"HEAD /api/v1/me/export/" + ending + b"Connection: close\r\n\r\n")
        head, _, body = line.makefile("rb").read().partition(b"\r\n\r\n")
    assert (b" 200 " in head, body) == (True, b"")


def test_a_push_to_a_socket_that_is_closing_logs_nothing(server, player):
    with upgraded(server, player) as line:
        line.sendall(frame(b"", opcode=3))  # no such frame: the server asks to close, and waits
        assert line.recv(1024)[0] == 0x88
        with listening(server, player.token) as other:
            for _ in range(2):
                assert player.start() == hear(other)["game"]
    assert "Traceback" not in server.log


def test_a_silent_connection_is_closed(server):
    with dial(server) as line:
        assert line.recv(1) == b""


def test_answers_do_not_pile_up_for_clients_that_do_not_read(server):
    path = re.search(
        r'"(/static/[^"]+bundle[^"]+)"', urlopen(f"{server.url}/api/docs/").read().decode()
    )[1]
    request, before = (
        f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode(),
        dropped(server, "unread"),
    )
    with ExitStack() as stack:
        stack.enter_context(dial(server)).sendall(request * 100)
        until(lambda: dropped(server, "unread") == before + 1, 20)
        for _ in range(MAX_UNREAD_ANSWERS + 3):
            stack.enter_context(dial(server)).sendall(request)
        until(lambda: dropped(server, "unread") == before + 4, 20)


def test_a_socket_that_does_not_read_is_dropped(server, player):
    player.start()
    before = dropped(server, "unread")
    with upgraded(server, player):
        while dropped(server, "unread") == before:
            for _ in range(50):
                assert player.play("stock")["moves"] < 2000


@pytest.mark.parametrize(
    ("opcode", "limit"), [(1, "messages"), (9, "unread")], ids=["text", "ping"]
)
def test_a_flood_on_a_socket_drops_it(server, player, opcode, limit):
    before = dropped(server, limit)
    with upgraded(server, player) as line:
        with suppress(ConnectionError):
            line.sendall(frame(b"a" * 100, opcode) * 10_000)
        until(lambda: dropped(server, limit) > before, 20)


def test_a_large_socket_message_gets_code_1009(server, player):
    with listening(server, player.token) as heard:
        heard.send("a" * 5000)
        assert close_code(heard) == 1009


def test_a_bad_handshake_is_refused(server):
    with dial(server) as line:
        line.sendall(UPGRADE.replace(b"Version: 13", b"Version: 99"))
        assert b" 400 " in line.recv(1024)


def test_short_of_descriptors_it_says_503_and_recovers(tmp_path):
    limited = ["bash", "-c", 'ulimit -n 256; exec "$@"', "-", *MANAGE]
    with Server(tmp_path, limited, SOLITAIRE_SOLVER_WORKERS="0") as server:
        with ExitStack() as stack:
            lines = [stack.enter_context(dial(server)) for _ in range(300)]
            assert refusal(lines[-1]) == (503, "unavailable")
        until(lambda: over_http(server)("GET", "/healthz", None, {}).status == 200)


def test_one_players_commands_wait_only_for_each_other(site, tmp_path):
    with (
        Server(tmp_path, **site) as server,
        psycopg.connect(site["DATABASE_URL"]) as database,
        ThreadPoolExecutor(30) as threads,
    ):
        flooder = Player(over_http(server))
        flooder.start(deal=42)
        database.execute("SELECT 1 FROM games_player FOR UPDATE")
        moves = [threads.submit(flooder.attempt, "move", moves="stock") for _ in range(30)]
        until(lambda: database.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone())
        assert Player(over_http(server)).start("draw")["moves"] == 1
        assert len(database.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchall()) == 1
        database.commit()
        assert sorted(each.result().body["moves"] for each in moves) == [*range(1, 31)]


def test_an_import_alone_may_be_large(player):
    padded = b'{"games": []}' + b" " * 1_000_000
    assert player.send("POST", "me/import/", padded).expect(200)["added"] == 0
    player.send("POST", "games/", padded).expect(413, "too_large")
    refusal = player.send("POST", "me/import/", padded * 5).expect(413, "too_large")
    assert "4 MB" in refusal["error"]["message"]
