import asyncio
from threading import Event, get_ident

import pytest

from solitaire.server import command_threads
from solitaire.server.command_threads import CommandThreads


def test_commands_run_in_order_on_one_thread_and_a_failed_or_dropped_one_stops_none(monkeypatch):
    monkeypatch.setattr(command_threads, "SLOW_SECONDS", 600)
    ran = []

    async def run():
        threads = CommandThreads(threads=3, at_once=1)
        begun, waiting, second, last = (
            threads.run(lambda name=name: ran.append((name, get_ident()))) for name in "abcd"
        )
        begun.cancel()
        waiting.cancel()
        with pytest.raises(ZeroDivisionError):
            await threads.run(lambda: 1 / 0)
        assert [await second, await last, await threads.run(lambda: 7)] == [None, None, 7]

    asyncio.run(run())
    names, threads = zip(*ran, strict=True)
    assert (names, len(set(threads))) == (("a", "c", "d"), 1)


def test_a_slow_command_lets_the_next_start_while_there_is_a_thread_for_it():
    go_on, begun = Event(), []

    def slow():
        begun.append(get_ident())
        return go_on.wait(30)

    async def run():
        threads = CommandThreads(threads=2, at_once=1)
        first = threads.run(slow)
        assert await threads.run(first.done) is False
        rest = [threads.run(slow) for _ in range(3)]
        go_on.set()
        assert all(await asyncio.gather(first, *rest))

    asyncio.run(run())
    assert len(set(begun)) == 2
