"""/healthz: whether a move could be saved."""

import time

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games import outages
from games.api.common import errors
from games.models import Database
from games.play import usage

WRITE_SECONDS = 1  # between two trial writes, however often anyone asks
# On a full disk, a small write can still fit where a move no longer does.
MIN_FREE_BYTES = 1_000_000

_written_at = -float("inf")


def view(request: HttpRequest) -> HttpResponse:
    try:
        Database.objects.exists()
        if request.GET.get("only") != "reads":
            _try_writing()
    except outages.DATABASE_DOWN as error:
        return errors.database_down(error)
    return HttpResponse("ok\n", content_type="text/plain", headers={"Cache-Control": "no-store"})


def _try_writing() -> None:
    global _written_at
    free = usage.free_bytes()
    if outages.disk_was_full() or (free is not None and free < MIN_FREE_BYTES):
        raise OperationalError("its disk is full")
    if time.monotonic() > _written_at + WRITE_SECONDS:
        Database.objects.update(probed_at=timezone.now())
        _written_at = time.monotonic()
