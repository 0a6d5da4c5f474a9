"""Reads the operator's settings. A bad one stops the start with its name."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.core.validators import EmailValidator, URLValidator
from platformdirs import user_data_path
from redis.connection import parse_url


def data_dir() -> Path:
    chosen = os.environ.get("SOLITAIRE_DATA_DIR")
    path = Path(chosen).expanduser().resolve() if chosen else user_data_path("solitaire", False)
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(path, error) from error
    return path


def secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    try:
        if not path.exists():
            # A link appears whole or not at all, so processes that start together share one key.
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.fsync(draft.fileno())
                os.link(draft.name, path)
        key = path.read_text().strip()
    except OSError as error:
        raise _unusable(folder, error) from error
    if not key:
        raise ImproperlyConfigured(f"{path} is empty. Delete it to get a new key; no game is lost.")
    return key


def public_url() -> SplitResult | None:
    text = os.environ.get("SOLITAIRE_PUBLIC_URL", "").strip()
    if not text:
        return None
    with suppress(ValueError):
        url = urlsplit(text.lower().removesuffix("/"))
        bare = not (url.path or url.query or url.fragment or url.username)
        if url.scheme in ("http", "https") and url.hostname and bare:
            # Browsers leave the default port out of the Origin header.
            if url.port == {"http": 80, "https": 443}[url.scheme]:
                return url._replace(netloc=url.netloc.rpartition(":")[0])
            return url
    raise ImproperlyConfigured(
        f"SOLITAIRE_PUBLIC_URL is {text!r}. It must look like https://solitaire.example.com, "
        "with no path."
    )


def redis_url() -> str:
    """Errors never repeat this setting, which may hold a password."""
    if text := os.environ.get("REDIS_URL", "").strip():
        try:
            parse_url(text)
        except ValueError:
            raise ImproperlyConfigured(
                "REDIS_URL must look like redis://:PASSWORD@HOST:6379/0, with special characters "
                "percent-encoded."
            ) from None
    return text


def networks(name: str) -> list[IPv4Network | IPv6Network] | None:
    """None if it is not set. The word "none" is an empty list."""
    parts = os.environ.get(name, "").lower().replace(",", " ").split()
    try:
        return [] if parts == ["none"] else [ip_network(part) for part in parts] or None
    except ValueError as error:
        raise ImproperlyConfigured(
            f"{name} must be none, or list addresses or networks, such as 127.0.0.1,10.0.0.0/8: "
            f"{error}."
        ) from None


def embedders() -> list[str]:
    """The origins that may frame /embed/: ["*"] for any, and none to turn it off."""
    words = os.environ.get("SOLITAIRE_EMBEDDING", "").lower().replace(",", " ").split() or ["on"]
    if words in (["on"], ["*"], ["off"]):
        return [] if words == ["off"] else ["*"]
    for word in words:
        if not re.fullmatch(r"https?://(\*\.)?[a-z0-9.-]+(:[0-9]{1,5})?/?", word):
            raise ImproperlyConfigured(
                f"SOLITAIRE_EMBEDDING has {word!r}. It must be on, off, or a list of origins "
                "such as https://blog.example.com,https://*.example.org."
            )
    return [word.removesuffix("/") for word in words]


def contact() -> tuple[str, str] | None:
    """How to reach the operator: the text to show, and its link."""
    if not (text := os.environ.get("SOLITAIRE_CONTACT", "").strip().removeprefix("mailto:")):
        return None
    is_page = "://" in text
    try:
        (URLValidator(["http", "https"]) if is_page else EmailValidator())(text)
    except ValidationError:
        raise ImproperlyConfigured(
            f"SOLITAIRE_CONTACT is {text!r}. It must be an email address or a web address."
        ) from None
    return text, text if is_page else f"mailto:{text}"


def switch(name: str, default: str = "on") -> bool:
    text = os.environ.get(name, "").strip().lower() or default
    if text not in ("on", "off"):
        raise ImproperlyConfigured(f"{name} is {text!r}. It must be on or off.")
    return text == "on"


def token(name: str) -> str:
    text = os.environ.get(name, "").strip()
    if text and not (len(text) >= 16 and text.isascii()):
        raise ImproperlyConfigured(f"{name} must have at least 16 characters, all of them ASCII.")
    return text


def whole_number(name: str, default: int, most: int, least: int = 0) -> int:
    text = os.environ.get(name, "").strip() or str(default)
    if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= most):
        raise ImproperlyConfigured(
            f"{name} is {text!r}. It must be a number from {least} to {most}."
        )
    return int(text)


def _unusable(path: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"SOLITAIRE_DATA_DIR: cannot use {path}: {error.strerror}.")
