"""How often a player, and everyone behind one address, may do what is costly."""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from ipaddress import ip_network
from typing import NamedTuple

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest
from redis import Redis, RedisError

from games import outages, redis_link


class Rate(NamedTuple):
    seconds: int
    a_player: int
    an_address: int  # a whole school may share one


RATES = {
    "players": Rate(300, 0, 600),
    "games": Rate(60, 120, 3000),
    "links": Rate(300, 30, 1200),
    "solver": Rate(60, 300, 6000),
    "exports": Rate(300, 30, 600),
    "imports": Rate(300, 300, 3000),
    "resets": Rate(300, 10, 400),
    "challenges": Rate(300, 20, 400),
    "entries": Rate(300, 40, 1200),
}
LONGEST_WINDOW = max(rate.seconds for rate in RATES.values())
MAX_AT_ONCE = {"solver": 4, "exports": 1, "imports": 1}
SECONDS_WITHOUT_REDIS = 5


class RateLimitedError(Exception):
    def __init__(self, part: str, seconds: int) -> None:
        super().__init__(part)
        self.part = part
        self.seconds = seconds


def spend(part: str, request: HttpRequest, player_id: int | None = None) -> None:
    """Count one use, or raise RateLimitedError."""
    if not settings.RATE_LIMITS:
        return
    rate = RATES[part]
    # The player comes first: what one is refused must not use up their classmates' share.
    allowances = [(f"player.{player_id}", rate.a_player)] if player_id else []
    for who, most in [*allowances, (network_of(request), rate.an_address)]:
        spend_allowance(part, who, most, rate.seconds)


def spend_allowance(part: str, who: str, most: int, seconds: int) -> None:
    window, into_it = divmod(int(time.time()), seconds)
    if _count(f"{part}:{window}:{who}", seconds) > most:
        raise RateLimitedError(part, seconds - into_it)


def forget_addresses() -> None:
    """The local cache drops an expired count only when asked for it. Call this as windows end."""
    caches["default"].clear()


_under_way: Counter[tuple[str, int]] = Counter()
_lock = threading.Lock()


@contextmanager
def working(part: str, request: HttpRequest, player_id: int) -> Iterator[None]:
    """Spend on long work, and keep one player from taking all of this process's room for it."""
    spend(part, request, player_id)
    key = part, player_id
    with _lock:
        if settings.RATE_LIMITS and _under_way[key] >= MAX_AT_ONCE[part]:
            raise RateLimitedError(part, 1)
        _under_way[key] += 1
    try:
        yield
    finally:
        with _lock:
            _under_way[key] -= 1
            if not _under_way[key]:
                del _under_way[key]


def network_of(request: HttpRequest) -> str:
    """One IPv6 subscriber has a whole /64."""
    address: str = request.META.get("REMOTE_ADDR", "")
    return str(ip_network((address, 64), strict=False)) if ":" in address else address


_skip_redis_until = 0.0


def count_in_redis(key: str, amount: int, seconds: int) -> int | None:
    """Add to a count that all workers share, and that lasts so long. None without Redis."""
    global _skip_redis_until
    if settings.REDIS_URL and time.monotonic() >= _skip_redis_until:
        try:
            name = f"{settings.REDIS_PREFIX}:{key}"
            both = _redis().pipeline()
            both.incrby(name, amount)
            both.expire(name, seconds)
            return int(both.execute()[0])
        except RedisError as error:
            outages.report("Redis", error)
            _skip_redis_until = time.monotonic() + SECONDS_WITHOUT_REDIS
    return None


def _count(key: str, seconds: int) -> int:
    """Without Redis, each process counts for itself."""
    if total := count_in_redis(key, 1, 2 * seconds):
        return total
    caches["default"].add(key, 0, 2 * seconds)
    try:
        return caches["default"].incr(key)
    except ValueError:  # evicted just now
        return 1


@cache
def _redis() -> Redis:
    """Django's cache would make a pool of connections for every request."""
    return redis_link.client(settings.REDIS_URL, seconds=0.5)
