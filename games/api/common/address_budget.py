"""Counts what each address stores in a day, across workers. play/usage.py sets the limits."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from rest_framework.permissions import SAFE_METHODS

from games.play import usage

from . import limits

# A worker adds to the shared count in steps of this, so that a move hardly ever waits for Redis.
STEP_BYTES = 250_000

_addresses: dict[tuple[date, str], usage.Address] = {}


@contextmanager
def charging(request: HttpRequest) -> Iterator[None]:
    if not settings.RATE_LIMITS or request.method in SAFE_METHODS:
        yield
        return
    day, network = key = timezone.now().date(), limits.network_of(request)
    source = _addresses.setdefault(key, usage.Address())
    token = usage.address.set(source)
    try:
        yield
    finally:
        usage.address.reset(token)
    if (size := source.unshared) >= STEP_BYTES:
        source.unshared -= size
        source.shared += size
        total = limits.count_in_redis(f"bytes:{day}:{network}", size, usage.seconds_to_midnight())
        source.shared = max(source.shared, total or 0)


def forget_quiet_addresses() -> None:
    """Call this every few minutes. An address is kept for the day only if it has stored a step."""
    today = timezone.now().date()
    for key, source in list(_addresses.items()):
        if key[0] != today or not source.shared:
            del _addresses[key]
