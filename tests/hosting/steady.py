"""Players who keep moving through a fault, and retry as the board does."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from http.client import HTTPException

from tests.support.players import Player, over_http
from tests.support.services import until


class Steady:
    """Sends no version, so that only the request id stands between a retry and a second move."""

    def __init__(self, server, pause):
        self.pause = pause
        self.player = Player(over_http(server))
        self.player.start(deal=42)
        self.acknowledged = 0
        self.refusals = []
        self.stopping = False

    def run(self):
        while not self.stopping:
            with suppress(OSError, HTTPException):
                reply = self.player.attempt(
                    "move", moves="stock", request_id=str(self.acknowledged)
                )
                if reply.status == 200:
                    self.acknowledged += 1
                    assert reply.body["moves"] == self.acknowledged
                    time.sleep(self.pause)
                    continue
                reply.expect(503, "unavailable")
                self.refusals.append(reply)
            time.sleep(0.05)


class Crowd(list):
    def get_on(self):
        """Wait until everyone has made more moves."""
        goals = [each.acknowledged + 10 for each in self]
        until(
            lambda: all(each.acknowledged >= goal for each, goal in zip(self, goals, strict=True)),
            60,
        )


@contextmanager
def under_load(server, pause=0):
    """A `pause` between moves leaves the processor to commands that run beside them."""
    crowd = Crowd(Steady(server, pause) for _ in range(6))
    with ThreadPoolExecutor(len(crowd)) as threads:
        runs = [threads.submit(each.run) for each in crowd]
        try:
            crowd.get_on()
            yield crowd
            crowd.get_on()
        finally:
            for each in crowd:
                each.stopping = True
            for run in runs:
                run.result()
    for each in crowd:
        assert each.player.current()["moves"] == len(each.player.line()) == each.acknowledged
        assert each.player.results(1)["played"] == 1
