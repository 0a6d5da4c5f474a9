"""The push, as a client sees it."""

import json
from contextlib import contextmanager

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect


def open_socket(server, path="/ws/v1/", **settings):
    return connect(f"ws://127.0.0.1:{server.port}{path}", proxy=None, **settings)


def hear(socket):
    """The next message, but for those that say whether another device is open."""
    message = json.loads(socket.recv(timeout=20))
    return hear(socket) if message["type"] == "company" else message


@contextmanager
def listening(server, token, **settings):
    """A socket that has had its greeting."""
    with open_socket(server, **settings) as socket:
        socket.send(json.dumps({"token": token}))
        hear(socket)
        yield socket


def close_code(socket):
    """Reads on to the end. None if the connection was dropped."""

    def drain():
        while True:
            hear(socket)

    with pytest.raises(ConnectionClosed) as closed:
        drain()
    return closed.value.rcvd and closed.value.rcvd.code
