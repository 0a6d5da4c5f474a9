"""Django's database sessions, made to outlive the secret key."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games import outages, rows

# Django's usual name, which any other site on the same host name may delete. It is only read.
OLD_COOKIE_NAME = "sessionid"


def key_in(cookies: Mapping[str, str]) -> str | None:
    return cookies.get(settings.SESSION_COOKIE_NAME) or cookies.get(OLD_COOKIE_NAME)


class SessionStore(db.SessionStore):
    """Stores plain JSON. Signed data would part every player from their games on a new key."""

    def encode(self, session_dict: dict[str, Any]) -> str:
        return json.dumps(session_dict)

    def decode(self, session_data: bytes | str) -> dict[str, Any]:
        return dict(json.loads(session_data))

    def _get_session_from_db(self) -> Session | None:
        key = self.session_key or ""
        # PostgreSQL would refuse some characters that a cookie can hold.
        found = rows.find(Session, session_key=key) if key.isascii() and key.isalnum() else None
        if found and found.expire_date > timezone.now():
            return found
        self._session_key = None
        return None


class SessionMiddleware(middleware.SessionMiddleware):
    """Leaves an unknown key's cookie alone.

    Django would delete it. After a join, a late reply to another tab would then wipe the new key.
    """

    def process_request(self, request: HttpRequest) -> None:
        request.session = SessionStore(key_in(request.COOKIES))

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
        return response
