"""The desk's own cookie and session, which no other page sees or pays for."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.messages.middleware import MessageMiddleware
from django.contrib.sessions.backends import db
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.api.common.middleware import View

from .models import OperatorSession

PATH, COOKIE_NAME = "/admin/", "solitaire_operator"
LASTS = timedelta(hours=8)


class SessionStore(db.SessionStore):
    @classmethod
    def get_model_class(cls) -> Any:
        return OperatorSession


def middleware(get_response: View) -> View:
    signed_in: Any = AuthenticationMiddleware(MessageMiddleware(get_response))

    def with_own_session(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith(PATH):
            return get_response(request)
        key = request.COOKIES.get(COOKIE_NAME, "")
        players, own = request.session, SessionStore(key if key.isalnum() else None)
        request.session = own
        try:
            response: HttpResponse = signed_in(request)
        finally:
            request.session = players
        if own.is_empty():
            response.delete_cookie(COOKIE_NAME, path=PATH)
        elif own.modified:
            _save(own, response)
        return response

    return with_own_session


def _save(session: SessionStore, response: HttpResponse) -> None:
    OperatorSession.objects.filter(expire_date__lt=timezone.now()).delete()
    if not session.get("is_timed"):  # or each save would put its end off
        session["is_timed"] = True
        session.set_expiry(timezone.now() + LASTS)
    session.save()
    response.set_cookie(
        COOKIE_NAME,
        str(session.session_key),
        path=PATH,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Strict",
    )
