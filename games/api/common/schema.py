"""What drf-spectacular cannot work out by itself."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings
from drf_spectacular.extensions import OpenApiAuthenticationExtension, OpenApiSerializerExtension
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import serializers as s

from games.engine.cards import CARDS
from games.engine.moves import Refusal

from . import auth
from .serializers import Body, Reply
from .snapshot import Snapshot

Handler = TypeVar("Handler", bound=Callable[..., Any])

# Without these, "Try it out" sends every field at once. Other bodies can be empty.
EXAMPLES: dict[str, dict[str, Any]] = {
    "create_game": {"deal": 42, "draw": 3},
    "move": {"moves": ["stock"]},
    "clock": {"running": True},
    "sync": {"version": 0, "keep": 0, "moves": ["draw"], "cursor": 1},
    "change_me": {"options": {"felt": "blue"}},
    "send_drill_result": {"solved": True},
    "create_player": {"bot": True},
    "create_token": {"scope": "read"},
    "join": {"code": "CODE"},
    "preview_join": {"code": "CODE"},
    "create_challenge": {"name": "Ana", "start": "anytime", "deal": 42},
    "join_challenge": {"name": "Ben"},
    "read_deal": {"text": " ".join(CARDS)},
    "import": {"games": []},
    "solve_drills": {"solved": []},
    "mark_trophies_seen": {"ids": ["first-win"]},
    "practice": {"moves": ["AH>f"], "explain": True},
}


def documented(
    name: str,
    reply: Any,
    body: Any = None,
    status: int = 200,
    query: Any = None,
    other: dict[int, Any] | None = None,
) -> Callable[[Handler], Handler]:
    """Describe a route. Its docstring becomes the description."""
    responses: dict[Any, Any] = {status: reply, **(other or {}), "default": Error}
    if query and "format" in query().fields:
        responses[status, "text/csv"] = str
    parameters = [query] if query else None
    examples = [OpenApiExample(name, EXAMPLES.get(name, {}), request_only=True)] if body else None
    return extend_schema(
        operation_id=name,
        request=body,
        responses=responses,
        parameters=parameters,
        examples=examples,
    )


class ClosedBody(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    """Bodies refuse unknown fields. Replies stay open, since later releases add to them."""

    target_class = Body
    match_subclasses = True

    def map_serializer(self, auto_schema: Any, direction: Any) -> Any:
        schema = auto_schema._map_serializer(self.target, direction, bypass_extensions=True)
        is_reply = isinstance(self.target, Reply)
        return schema if is_reply else schema | {"additionalProperties": False}


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = auth.TokenAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class CookieScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = auth.CookieAuthentication
    name = "cookie"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "apiKey", "in": "cookie", "name": settings.SESSION_COOKIE_NAME}


class Problem(Reply):
    code = s.CharField()
    message = s.CharField()
    reason = s.ChoiceField([reason.value for reason in Refusal], required=False)
    part = s.CharField(required=False, help_text="With 429 and 503: what is limited or down.")
    index = s.IntegerField(required=False)
    game = Snapshot(required=False)


class Error(Reply):
    error = Problem()
    game = Snapshot(required=False)
