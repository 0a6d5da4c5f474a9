"""Who is really calling, and how. Forwarded headers count only from a trusted proxy."""

import os
from collections.abc import Mapping
from functools import lru_cache
from ipaddress import IPv6Address, ip_address
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from solitaire import environment

SETTING = "SOLITAIRE_TRUSTED_PROXIES"


def trust_loopback_unless_set() -> None:
    """For a server that only this machine can reach. Its workers inherit the variable."""
    if settings.TRUSTED_PROXIES is None:
        os.environ[SETTING] = "127.0.0.0/8,::1"
        settings.TRUSTED_PROXIES = environment.networks(SETTING)


def require_setting() -> None:
    """Behind an unknown proxy, all players would share one address's limits."""
    if settings.SECURE_SSL_REDIRECT and settings.TRUSTED_PROXIES is None:
        raise ImproperlyConfigured(
            f"SOLITAIRE_PUBLIC_URL is an https address, so {SETTING} must name the proxy that "
            "ends HTTPS, as in 10.0.0.5. Set it to none if there is no proxy."
        )


def seen_through(scope: Mapping[str, Any]) -> dict[str, Any]:
    """The scope as it would be with no proxy in between."""
    address = _plain((scope.get("client") or [""])[0])
    # TLS ends at the proxy, so only a trusted one can tell us that a request came without it.
    scheme = "https" if settings.SECURE_SSL_REDIRECT else scope["scheme"]
    if is_trusted(address):
        hops = _listed(scope, b"x-forwarded-for")
        # From the right: anything before the first stranger is the stranger's own word.
        while hops and is_trusted(address) and (earlier := _plain(hops.pop())):
            address = earlier
        said = _listed(scope, b"x-forwarded-proto")
        if said and said[-1] in ("http", "https"):
            scheme = said[-1]
    return {**scope, "client": [address, 0], "scheme": scheme}


@lru_cache(1024)
def is_trusted(address: str) -> bool:
    plain = _plain(address)
    return bool(plain) and any(ip_address(plain) in net for net in settings.TRUSTED_PROXIES or ())


def _listed(scope: Mapping[str, Any], header: bytes) -> list[str]:
    values = (value.decode("latin1") for name, value in scope["headers"] if name == header)
    return [part.strip().lower() for value in values for part in value.split(",")]


@lru_cache(1024)
def _plain(text: str) -> str:
    """An address without port, brackets or IPv4's IPv6 form. Empty if it is none."""
    if text.startswith("[") or text.count(":") == 1:
        text = text.rpartition("]" if text.startswith("[") else ":")[0].lstrip("[")
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return ""
    return str(address.ipv4_mapped or address if isinstance(address, IPv6Address) else address)
