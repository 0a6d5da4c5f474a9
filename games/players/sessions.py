"""Django's database sessions, made to outlive the secret key."""

import json
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from typing import Any

from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games import outages, rows

from . import steady_time
from .identity import FORMER_KEYS_ENTRY, SESSION_ENTRY

# Django's usual name, which any other site on the same host name may delete. It is only read.
OLD_COOKIE_NAME = "sessionid"
# Keys that another database gave this browser, as another site on the same host name does, or this
# one when it is started on the wrong database. A new key must not cost the browser those players.
# The keys that joins have replaced are kept here too, in case a backup is restored.
OTHER_KEYS_COOKIE_NAME = "solitaire_other_sessions"
MAX_OTHER_KEYS = 8


def keys_in(cookies: Mapping[str, str]) -> list[str]:
    """The likeliest first."""
    keys = [*_own_keys(cookies), cookies.get(OLD_COOKIE_NAME, "")]
    return list(filter(_is_key, keys))


def _own_keys(cookies: Mapping[str, str]) -> list[str]:
    others = cookies.get(OTHER_KEYS_COOKIE_NAME, "").split(".")[:MAX_OTHER_KEYS]
    return list(
        filter(_is_key, dict.fromkeys([cookies.get(settings.SESSION_COOKIE_NAME, ""), *others]))
    )


def _is_key(text: str) -> bool:
    """PostgreSQL would refuse some characters that a cookie can hold."""
    return text.isascii() and text.isalnum() and 8 <= len(text) <= 40


class SessionStore(db.SessionStore):
    """Stores plain JSON. Signed data would part every player from their games on a new key."""

    def __init__(self, session_key: str | None = None, *other_keys: str) -> None:
        super().__init__(session_key)
        self._other_keys = other_keys
        self._found: Session | None = None

    def ended_keys(self) -> set[str]:
        """Those of the session that was found, which the browser is not to keep as other keys."""
        if self._found is None:
            return set()
        former = self.decode(self._found.session_data).get(FORMER_KEYS_ENTRY, [])
        return {self._found.session_key, *former} - set(self.get(FORMER_KEYS_ENTRY, []))

    def encode(self, session_dict: dict[str, Any]) -> str:
        return json.dumps(session_dict)

    def decode(self, session_data: bytes | str) -> dict[str, Any]:
        return dict(json.loads(session_data))

    def get_expiry_date(self, **given: Any) -> datetime:
        return super().get_expiry_date(**{"modification": steady_time.visit_time()} | given)

    def _get_session_from_db(self) -> Session | None:
        for key in filter(None, (self.session_key, *self._other_keys)):
            found = rows.find(Session, session_key=key)
            if found and self._is_alive(found):
                self._session_key, self._found = key, found
                return found
        self._session_key = None
        return None

    def _is_alive(self, session: Session) -> bool:
        """A player's session lasts until it is pruned, so that a wrong clock cannot end it."""
        is_fresh = session.expire_date > timezone.now()
        return is_fresh or SESSION_ENTRY in self.decode(session.session_data)


class SessionMiddleware(middleware.SessionMiddleware):
    """Leaves an unknown key's cookie alone.

    Django would delete it. After a join, a late reply to another tab would then wipe the new key.
    """

    def process_request(self, request: HttpRequest) -> None:
        request.session = SessionStore(*keys_in(request.COOKIES))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        if settings.SESSION_COOKIE_NAME not in request.COOKIES and session.accessed:
            with suppress(*outages.DATABASE_DOWN):
                session.modified |= bool(session.keys())  # carries an old cookie over
        try:
            response = super().process_response(request, response)
        except (SessionInterrupted, *outages.DATABASE_DOWN):
            # A renewal can wait for the next visit. New sessions are saved with their players.
            return response
        if request.session.is_empty() and not request.session.modified:
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        if settings.SESSION_COOKIE_NAME in response.cookies and isinstance(session, SessionStore):
            _keep_other_keys(request, response, session.ended_keys())
        return response


def _keep_other_keys(request: HttpRequest, response: HttpResponse, ended: set[str]) -> None:
    others = [key for key in _own_keys(request.COOKIES) if key not in ended]
    if len(others) > MAX_OTHER_KEYS:  # the oldest may be the one from before all the wrong starts
        del others[MAX_OTHER_KEYS // 2]
    if others:
        response.set_cookie(
            OTHER_KEYS_COOKIE_NAME,
            ".".join(others),
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    elif OTHER_KEYS_COOKIE_NAME in request.COOKIES:
        response.delete_cookie(OTHER_KEYS_COOKIE_NAME, samesite="Lax")
