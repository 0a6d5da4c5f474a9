"""A caller is a bearer token or, without one, a session cookie."""

from typing import TYPE_CHECKING, Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework.authentication import BaseAuthentication, CSRFCheck
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request

from games.models import Credential
from games.players import identity

if TYPE_CHECKING:
    from rest_framework.views import APIView

_CSRF_CHECK, _NO_FORM = CSRFCheck(lambda request: HttpResponse()), QueryDict()


class TokenAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[None, Any] | None:
        scheme, _space, token = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        # Other schemes are not ours: a proxy in front may ask for a password.
        if scheme.lower() != "bearer":
            return None
        if credential := identity.by_token(token.strip()):
            return None, credential
        raise AuthenticationFailed(_("This token is unknown or has been revoked."))

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class CookieAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[None, Any] | None:
        # DRF's own class skips this for anonymous callers, which all of ours are.
        if request.method not in SAFE_METHODS:
            _check_csrf(request._request)
        credential = identity.by_session(request.session)
        return (None, credential) if credential else None


class MayWrite(BasePermission):
    message = gettext_lazy("This token can only read.")

    def has_permission(self, request: Request, view: "APIView") -> bool:
        return request.method in SAFE_METHODS or _kind(request) != Credential.Kind.READ


class IsPlayer(MayWrite):
    def has_permission(self, request: Request, view: "APIView") -> bool:
        return request.auth is not None and super().has_permission(request, view)


class IsOwner(BasePermission):
    message = gettext_lazy("Only the player's browsers and first token may do this.")

    def has_permission(self, request: Request, view: "APIView") -> bool:
        return _kind(request) in (Credential.Kind.BROWSER, Credential.Kind.OWNER_TOKEN)


def _kind(request: Request) -> str | None:
    return getattr(request.auth, "kind", None)


def _check_csrf(request: HttpRequest) -> None:
    request.POST = _NO_FORM  # only the header counts
    if cause := _CSRF_CHECK.process_view(request, lambda request: HttpResponse(), (), {}):
        message = _("Send a bearer token, or the X-CSRFToken header of our pages. %(cause)s")
        raise PermissionDenied(message % {"cause": cause})
