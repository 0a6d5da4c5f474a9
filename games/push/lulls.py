"""The moments at which this process has no command in hand. Use it on the server's loop."""

import asyncio
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager, suppress


class Lulls:
    """Work that can wait takes turns in them, so that it seldom holds up a move."""

    def __init__(self) -> None:
        self._commands = 0
        self._line: OrderedDict[asyncio.Future[None], None] = OrderedDict()
        self._is_calling = False

    @contextmanager
    def busy(self) -> Iterator[None]:
        self._commands += 1
        try:
            yield
        finally:
            self._commands -= 1
            self._call_soon()

    async def wait(self, seconds: float) -> None:
        """For a turn in a lull, but no longer than this."""
        turn = asyncio.get_running_loop().create_future()
        self._line[turn] = None
        self._call_soon()
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await turn
        finally:
            self._line.pop(turn, None)

    def _call_soon(self) -> None:
        if self._line and not self._commands and not self._is_calling:
            self._is_calling = True
            asyncio.get_running_loop().call_soon(self._call_next)

    def _call_next(self) -> None:
        """One in each round of the loop, which reads new requests in between."""
        self._is_calling = False
        if self._line and not self._commands:
            turn, _ = self._line.popitem(last=False)
            if not turn.cancelled():
                turn.set_result(None)
            self._call_soon()


lulls = Lulls()
