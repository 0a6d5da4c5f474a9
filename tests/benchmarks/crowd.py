"""Players with a cookie, a socket, heartbeats, and games played to a win."""

import asyncio
import json
import random
import re
import time
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from uuid import uuid4

from websockets.asyncio.client import connect

from tests.support.tables import WINS

CSRF = "a" * 32
HEARTBEAT_SECONDS = 10
_request_ids = count()


class Caller:
    """HTTP by hand, since a library's client would take more of the machine than the server."""

    def __init__(self, port):
        self.port = port
        self.cookie = f"csrftoken={CSRF}"
        self.streams = None

    async def post(self, path, **body):
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        text = json.dumps(body)
        writer.write(
            f"POST /api/v1/{path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n"
            f"Origin: http://127.0.0.1:{self.port}\r\nCookie: {self.cookie}\r\n"
            f"X-CSRFToken: {CSRF}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(text)}\r\n\r\n{text}".encode()
        )
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        if length := re.search(r"Content-Length: (\d+)", head):
            content = await reader.readexactly(int(length[1]))
        else:
            content = (await reader.readuntil(b"0\r\n\r\n")).split(b"\r\n")[1]
        assert head.startswith("HTTP/1.1 20"), content
        if session := re.search(r"solitaire_sessionid=\w+", head):
            self.cookie = f"csrftoken={CSRF}; {session[0]}"
        return json.loads(content)

    async def close(self):
        if self.streams:
            self.streams[1].close()
            self.streams = None

    async def act(self):
        await self.post("empty/")


class Visitor(Caller):
    pushes = commands = 0

    async def arrive(self):
        self.device = (await self.post("session/"))["device"]
        self.socket = await connect(
            f"ws://127.0.0.1:{self.port}/ws/v1/",
            origin=f"http://127.0.0.1:{self.port}",
            additional_headers={"Cookie": self.cookie},
            proxy=None,
            ping_interval=None,
        )
        await self.socket.recv()
        self.listening = asyncio.create_task(self._listen())
        await self.close()
        return self

    async def sit_down(self):
        """Somewhere in a game, so that a short run has its share of wins and deals."""
        await self.arrive()
        await self._deal()
        self.next_heartbeat = time.monotonic() + random.uniform(0, HEARTBEAT_SECONDS)
        await self._move(random.randrange(1, len(self.line)))
        return self

    async def leave(self):
        await self.close()
        await self.socket.close()

    async def act(self):
        await self._move(1)

    async def between_moves(self):
        if not self.line:
            await self._deal()
        if time.monotonic() >= self.next_heartbeat:
            self.next_heartbeat = time.monotonic() + HEARTBEAT_SECONDS
            await self.post(f"games/{self.game['id']}/clock/", running=True, tab="a")

    async def _deal(self):
        win = random.choice(WINS)
        self.line = win["moves"].split()
        await self._command("games/", deal=win["deal"], draw=win["draw"])

    async def _move(self, number):
        moves, self.line = self.line[:number], self.line[number:]
        path = f"games/{self.game['id']}/move/"
        await self._command(path, moves=moves, version=self.game["version"])

    async def _command(self, path, **body):
        self.game = await self.post(path, **body, request_id=str(next(_request_ids)))
        self.commands += 1

    async def _listen(self):
        async for _ in self.socket:
            self.pushes += 1


class Page(Visitor):
    """Plays by itself, and sends its moves at the server's pace, as sync/sender.js does."""

    def __init__(self, port, waits):
        super().__init__(port)
        self.waits = waits
        self.unsent, self.pace, self.sent_at = [], 0, 0
        self.moved = asyncio.Event()

    async def sit_down(self):
        await super().sit_down()
        self.began = time.monotonic()
        self.sending = asyncio.create_task(self._send())
        return self

    async def leave(self):
        self.sending.cancel()
        await super().leave()

    async def act(self):
        if self.line:
            self.unsent.append(self.line.pop(0))
        if not self.moved.is_set():
            self.due = time.monotonic()
        if not self.line or time.monotonic() >= self.sent_at + self.pace or len(self.unsent) == 1:
            self.moved.set()

    async def between_moves(self):
        """Its heartbeats ride along."""

    async def _send(self):
        while await self.moved.wait():
            due = self.due if not self.line else max(self.due, self.sent_at + self.pace)
            self.moved.clear()
            if due > time.monotonic():
                with suppress(TimeoutError):  # a win cuts the wait short
                    await asyncio.wait_for(self.moved.wait(), due - time.monotonic())
                    due = min(due, self.due)
                self.moved.clear()
            moves, self.unsent = self.unsent, []
            keep = self.game["moves"]
            await self._sync(
                self.game["id"], due, version=self.game["version"], keep=keep, moves=moves
            )
            if self.game["status"] == "won":
                win = random.choice(WINS)
                start = {"kind": "numbered", "deal": win["deal"], "draw": win["draw"]}
                start["dealt_at"] = datetime.now(UTC).isoformat()
                await self._sync(uuid4(), time.monotonic(), start=start, keep=0, moves=[])
                self.line, self.began = win["moves"].split(), time.monotonic()

    async def _sync(self, game_id, due, keep, moves, **terms):
        self.sent_at = time.monotonic()
        answer = await self.post(
            f"games/{game_id}/sync/",
            **terms,
            request_id=str(uuid4()),
            device=self.device,
            keep=keep,
            moves=" ".join(moves),
            cursor=keep + len(moves),
            status="playing",
            elapsed_ms=round((self.sent_at - self.began) * 1000),
            running=True,
            tab="a",
            started_at=datetime.now(UTC).isoformat(),
        )
        self.game, pace = answer["game"], answer["pace_ms"] / 1000
        self.sent_at -= max(pace - self.pace, 0) * random.random()
        self.pace = pace
        self.commands += 1
        self.waits.append((time.monotonic() - due) * 1000)


async def play(callers, seconds):
    """Each acts once a second. A wait counts from when the act was due, so none is hidden."""
    began, waits = time.monotonic(), []

    async def one(caller):
        for second in range(seconds):
            due = began + second + random.random()
            await asyncio.sleep(due - time.monotonic())
            await caller.act()
            waits.append((time.monotonic() - due) * 1000)
            if isinstance(caller, Visitor):
                await caller.between_moves()

    await asyncio.gather(*map(one, callers))
    return sorted(waits)
