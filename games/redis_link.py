"""Clients for REDIS_URL. It says where Redis is; how to speak to it is our choice."""

from typing import Any

import redis
import redis.asyncio
from redis.backoff import NoBackoff
from redis.retry import Retry

_OURS = {
    "protocol": 2,
    "decode_responses": False,
    "health_check_interval": 0,
    "retry_on_timeout": False,
}


def client(url: str, seconds: float) -> redis.Redis:
    own = {
        "socket_timeout": seconds,
        "socket_connect_timeout": seconds,
        "retry": Retry(NoBackoff(), 0),
    }
    return redis.Redis.from_pool(
        redis.ConnectionPool(**redis.connection.parse_url(url) | _OURS | own)
    )


def async_client(url: str) -> redis.asyncio.Redis:
    """It has no timeouts, and never tries again by itself, which would hide a gap in the pushes."""
    options: dict[str, Any] = {**redis.asyncio.connection.parse_url(url), **_OURS}
    options |= {"socket_timeout": None, "retry": redis.asyncio.retry.Retry(NoBackoff(), 0)}
    return redis.asyncio.Redis.from_pool(redis.asyncio.ConnectionPool(**options))
