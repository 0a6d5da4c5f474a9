"""A caller of the API, over a real connection or through Django's test client."""

import http.client
import json
import re
from copy import copy
from typing import NamedTuple

from django.test import Client

# One for all, since each new client lists the static files again.
_CLIENT = Client(enforce_csrf_checks=True, SERVER_NAME="localhost")


class Reply(NamedTuple):
    status: int
    body: object
    headers: object

    def expect(self, status, code=None):
        assert self.status == status, self.body
        if code:
            assert self.body["error"]["code"] == code
        return self.body


def _encode(body):
    return body if isinstance(body, bytes) else b"" if body is None else json.dumps(body).encode()


def _reply(status, content, headers):
    is_json = headers.get("Content-Type") == "application/json"
    return Reply(status, json.loads(content) if is_json else content.decode(), headers)


def in_process(method, path, body, headers):
    _CLIENT.cookies.clear()
    response = _CLIENT.generic(
        method, path, _encode(body), headers.pop("Content-Type"), headers=headers
    )
    return _reply(response.status_code, response.getvalue(), response.headers)


def over_http(server):
    def send(method, path, body, headers):
        connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=120)
        try:
            connection.request(method, path, _encode(body), headers)
            response = connection.getresponse()
            return _reply(response.status, response.read(), response.headers)
        finally:
            connection.close()

    return send


class Player:
    def __init__(self, transport=in_process, headers=None):
        self.transport = transport
        self.headers = headers or {}
        self.game = None
        if headers is None:
            self.token = self.send("POST", "players/").expect(201)["token"]
            self.headers = {"Authorization": f"Bearer {self.token}"}

    @classmethod
    def browser(cls, transport):
        csrf = "a" * 32
        player = cls(transport, {"Cookie": f"csrftoken={csrf}", "X-CSRFToken": csrf})
        reply = player.send("POST", "session/")
        player.headers["Cookie"] += (
            "; " + re.search(r"solitaire_sessionid=\w+", str(reply.headers))[0]
        )
        return player

    def on(self, server):
        """The same player, calling another server."""
        twin = copy(self)
        twin.transport = over_http(server)
        return twin

    def send(self, method, path, body=None, headers=None):
        headers = {"Content-Type": "application/json", **self.headers, **(headers or {})}
        return self.transport(method, f"/api/v1/{path}", body, headers)

    def get(self, path):
        return self.send("GET", path).expect(200)

    def attempt(self, command, **body):
        return self.send("POST", f"games/{self.game['id']}/{command}/", body)

    def do(self, command, **body):
        answer = self.attempt(command, **body).expect(200)
        if "board" in answer:
            self.game = answer
        return answer

    def play(self, moves):
        return self.do("move", moves=moves) if moves else self.game

    def start(self, moves="", **body):
        self.game = self.send("POST", "games/", body).expect(201)
        return self.play(moves)

    def load(self, row, moves=None):
        """Start a reference row's game and play its line, or the first moves of it."""
        source = "deal" if "deal" in row else "deck"
        line = row.get("moves", "").split()[:moves]
        return self.start(
            line, **{name: row[name] for name in ("draw", "passes", source) if name in row}
        )

    def current(self):
        self.game = self.get("games/current/")
        return self.game

    def line(self):
        return self.get(f"games/{self.game['id']}/moves/")["moves"]

    def results(self, draw):
        return self.get("stats/")["modes"][f"draw{draw}"]
