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

from tests.support.analyses import casual_game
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
        # As the host's proxy would give it, so that the limits on one address can stay on.
        self.address = f"10.{random.randrange(256)}.{random.randrange(256)}.1"

    async def post(self, path, **body):
        return await self.ask("POST", path, json.dumps(body))

    async def ask(self, method, path, text=""):
        if self.streams and self.streams[0].at_eof():  # the server closes idle connections
            await self.close()
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        writer.write(
            f"{method} /api/v1/{path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n"
            f"Origin: http://127.0.0.1:{self.port}\r\nCookie: {self.cookie}\r\n"
            f"X-CSRFToken: {CSRF}\r\nContent-Type: application/json\r\n"
            f"X-Forwarded-For: {self.address}\r\nContent-Length: {len(text)}\r\n\r\n{text}".encode()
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
    """Plays a casual player's games by itself, and reports them as sync/sender.js does."""

    def __init__(self, port, waits, games, fixed_pace=None):
        super().__init__(port)
        self.waits, self.games, self.fixed_pace = waits, games, fixed_pace
        self.unsent, self.pace, self.sent_at, self.ended = [], 0, 0, 0
        self.moved, self.game = asyncio.Event(), None

    async def sit_down(self):
        await self.arrive()
        await self._deal()
        self.unsent = [self.line.pop(0) for _ in range(random.randrange(1, len(self.line)))]
        await self._report(time.monotonic())
        self.sent_at -= self.pace * random.random()
        self.sending = asyncio.create_task(self._send())
        return self

    async def leave(self):
        self.sending.cancel()
        await super().leave()

    async def act(self):
        if self.line:
            self.unsent.append(self.line.pop(0))
            if len(self.unsent) == 1 or not self.line:
                self.due = time.monotonic()
                self.moved.set()

    async def between_moves(self):
        """Its heartbeats ride along."""

    async def _send(self):
        while await self.moved.wait():
            self.moved.clear()
            may_wait = self.line and self.game["moves"]  # a first move goes at once, like the last
            due = max(self.due, self.sent_at + self.pace) if may_wait else self.due
            if due > time.monotonic():
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.moved.wait(), due - time.monotonic())
                    due = self.due
                self.moved.clear()
            await self._report(due)
            if not self.line and not self.unsent:
                self.ended += 1
                if self.game["status"] == "won":
                    await self._timed(time.monotonic(), self.ask("GET", "stats/"))
                await self._deal()
                await self._timed(time.monotonic(), self.ask("GET", "stats/"))

    async def _deal(self):
        number, draw, line = random.choice(self.games)
        left = self.game and {"id": self.game["id"], "version": self.game["version"]}
        start = {"kind": "random", "deal": number, "draw": draw, "replaces": left}
        self.began, self.dealt_at = time.monotonic(), datetime.now(UTC).isoformat()
        start["dealt_at"] = self.dealt_at
        await self._sync(uuid4(), self.began, start=start, keep=0, moves=[])
        self.line = list(line)

    async def _report(self, due):
        moves, self.unsent, game = self.unsent, [], self.game
        terms = {"version": game["version"], "started_at": self.dealt_at}
        await self._sync(game["id"], due, keep=game["moves"], moves=moves, **terms)

    async def _sync(self, game_id, due, keep, moves, **terms):
        self.sent_at = time.monotonic()
        report = self.post(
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
        )
        answer = await self._timed(due, report)
        self.game, pace = answer["game"], self.fixed_pace or answer["pace_ms"] / 1000
        self.sent_at -= max(pace - self.pace, 0) * random.random()
        self.pace = pace
        self.commands += 1

    async def _timed(self, due, request):
        answer = await request
        self.waits.append((time.monotonic() - due) * 1000)
        return answer


def casual_games():
    """Half in each mode, won or given up."""
    games = (
        (number, draw, casual_game(number, draw)[1]) for number in range(1, 101) for draw in (1, 3)
    )
    return [(number, draw, [*map(str, moves)]) for number, draw, moves in games if len(moves) > 1]


async def seat_in_turn(pages):
    return [await page.sit_down() for page in pages]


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

    await asyncio.gather(*map(one, callers), asyncio.sleep(seconds * 0.99))
    return sorted(waits)
