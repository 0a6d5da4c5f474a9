"""Starts what a process does besides answering requests."""

import asyncio
import os
import sys
import time
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection

from games.api.common import address_budget, limits
from games.api.common.pace import pace
from games.challenges import broadcast
from games.jobs import pool
from games.jobs.background import Periodic, repeat
from games.push.local_layer import layer
from solitaire import work
from solitaire.postgresql import watched

from . import metrics, shared_metrics

Message = Mapping[str, Any]

# A move gives up the interpreter at every statement. Beside a busy thread it would wait Python's
# usual 5 ms to get it back, each time.
SWITCH_SECONDS = 0.0005

_started: list[asyncio.Task[None]] = []


def start(*, is_first: bool = True) -> None:
    """Call this on the server's loop. Not on import, since a server may fork after that.

    Of a host's workers, only the first does the periodic jobs.
    """
    if _started:
        return
    _started.append(asyncio.create_task(_look_around()))
    sys.setswitchinterval(SWITCH_SECONDS)
    layer().start()
    pool.shared()
    repeat(Periodic(broadcast.send_changed, broadcast.GATHER_SECONDS))
    if folder := os.environ.get(shared_metrics.FOLDER_VARIABLE):
        repeat(Periodic(partial(shared_metrics.share, Path(folder)), seconds=1))
    if connection.vendor == "postgresql":
        watched.watch(connection.get_connection_params())
    if settings.WORK:
        work.runner.start(work.PERIODIC if is_first else (), pace.is_overloaded)


async def lifespan(
    scope: Message,
    receive: Callable[[], Awaitable[Message]],
    send: Callable[[Message], Awaitable[None]],
) -> None:
    await receive()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    pool.shared().close()
    await send({"type": "lifespan.shutdown.complete"})


async def _look_around() -> None:
    window = time.time() // limits.LONGEST_WINDOW
    while True:
        metrics.WORKERS.set(1)
        metrics.SOCKETS.set(len(layer().queues))
        metrics.SOLVER_QUEUE.set(pool.shared().waiting)
        metrics.REDIS_UP.set(getattr(layer(), "connected", False))
        if window != (window := time.time() // limits.LONGEST_WINDOW):
            limits.forget_addresses()
            address_budget.forget_quiet_addresses()
        await asyncio.sleep(1)
