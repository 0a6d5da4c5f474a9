"""The threads that run commands. Use them on the server's loop."""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Generic, TypeVar

Result = TypeVar("Result")
Inbox = SimpleQueue[tuple[Callable[[], Result], asyncio.Future[Result]]]

# A command that takes longer, such as one with Finish's search, lets the next start beside it.
SLOW_SECONDS = 0.04


class CommandThreads(Generic[Result]):
    """An executor would leave the choice of thread to chance, and wake the loop twice more."""

    def __init__(self, threads: int, at_once: int) -> None:
        self._at_once = at_once
        self._waiting: deque[tuple[Callable[[], Result], asyncio.Future[Result]]] = deque()
        self._quick: dict[Inbox[Result], asyncio.TimerHandle] = {}  # at work, and not yet slow
        # The thread that was used last goes first, since its connection's cache is still good.
        self._idle: list[Inbox[Result]] = []
        self._unmade = threads

    def run(self, command: Callable[[], Result]) -> asyncio.Future[Result]:
        done: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((command, done))
        self._start_more()
        return done

    def _start_more(self) -> None:
        while self._waiting and len(self._quick) < self._at_once and (self._idle or self._unmade):
            command, done = self._waiting.popleft()
            if not done.cancelled():
                inbox = self._idle.pop() if self._idle else self._new_thread()
                self._quick[inbox] = done.get_loop().call_later(SLOW_SECONDS, self._pass, inbox)
                inbox.put((command, done))

    def _new_thread(self) -> Inbox[Result]:
        inbox: Inbox[Result] = SimpleQueue()
        Thread(target=self._serve, args=(inbox,), name="commands", daemon=True).start()
        self._unmade -= 1
        return inbox

    def _serve(self, inbox: Inbox[Result]) -> None:
        while True:
            command, done = inbox.get()
            try:
                settle = partial(done.set_result, command())
            except Exception as error:  # noqa: BLE001  (whoever awaits it raises it)
                settle = partial(done.set_exception, error)
            done.get_loop().call_soon_threadsafe(self._finish, inbox, done, settle)

    def _finish(
        self, inbox: Inbox[Result], done: asyncio.Future[Result], settle: Callable[[], None]
    ) -> None:
        if not done.cancelled():
            settle()
        self._idle.append(inbox)
        self._pass(inbox)

    def _pass(self, inbox: Inbox[Result]) -> None:
        """That thread no longer holds up the next command."""
        if timer := self._quick.pop(inbox, None):
            timer.cancel()
        self._start_more()
