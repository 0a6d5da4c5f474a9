from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any, cast
from uuid import UUID

from django.db import IntegrityError
from django.http import HttpResponseBase, StreamingHttpResponse
from rest_framework.exceptions import ValidationError
from rest_framework.fields import empty
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.engine import notation
from games.engine.moves import Move
from games.jobs import pool
from games.models import Credential, Game, Player
from games.play import changes, history
from games.play.refusals import Conflict, ConflictError, JoinUnderWayError
from games.players import joining

from . import limits
from .bodies import read_body
from .serializers import Body


class PlayerView(APIView):
    http_method_names = ["get", "head", "post", "patch", "delete"]

    @property
    def credential(self) -> Credential:
        return cast(Credential, self.request.auth)

    @property
    def player_id(self) -> int:
        return self.credential.player_id

    def handle_exception(self, exc: Exception) -> Response:
        """Explains a failure that comes of a join or an erasure which overtook the request."""
        is_stale = isinstance(exc, ConflictError) and exc.code == Conflict.STALE_VERSION
        is_missing = isinstance(exc, Player.DoesNotExist | Game.DoesNotExist | IntegrityError)
        if (is_stale or is_missing) and isinstance(self.request.auth, Credential):
            try:
                if is_missing and self._follow_join():
                    return self.again_after_join()
                self._require_games_in_place(is_missing=isinstance(exc, Game.DoesNotExist))
            except Exception as error:  # noqa: BLE001  (DRF raises it again if it is unknown)
                exc = error
        return super().handle_exception(exc)

    def again_after_join(self) -> Response:
        """The request is carried out for the player that its credential now means."""
        handler = getattr(self, str(self.request.method).lower())
        return cast(Response, handler(self.request, *self.args, **self.kwargs))

    def _follow_join(self) -> bool:
        if (now := Credential.objects.filter(pk=self.credential.pk).first()) is None:
            raise Player.DoesNotExist
        has_joined = now.player_id != self.player_id
        self.request.auth = now
        return has_joined

    def _require_games_in_place(self, *, is_missing: bool) -> None:
        joining.require_settled(self.player_id)
        own = Game.objects.filter(pk=self.kwargs.get("game_id"), player=self.player_id)
        if is_missing and own.exists():  # it has arrived just now
            raise JoinUnderWayError

    def own_game(self, game_id: UUID) -> Game:
        return changes.own_game(self.player_id, game_id)

    def ended_game(self, game_id: UUID) -> tuple[Game, list[Move]]:
        game = self.own_game(game_id)
        if not game.is_over:
            raise ConflictError(Conflict.GAME_NOT_OVER)
        return game, notation.parse_moves(history.line(game))

    def spend(self, part: str) -> None:
        limits.spend(part, self.request._request, self.player_id)

    @contextmanager
    def working(self, part: str) -> Iterator[None]:
        with limits.working(part, self.request._request, self.player_id), pool.one_wait():
            yield

    def download(self, name: str, content_type: str, pieces: Iterator[str]) -> HttpResponseBase:
        """A file that is made as it is sent, so that no long history is ever in memory."""

        def counted() -> Iterator[str]:
            with limits.working("exports", self.request._request, self.player_id):
                yield ""
                yield from pieces

        next(stream := counted())  # so that a refusal comes before the first byte
        headers = {"Content-Disposition": f'attachment; filename="{name}"'}
        return StreamingHttpResponse(stream, content_type=content_type, headers=headers)

    def body(self, shape: type[Body]) -> dict[str, Any]:
        return _validated(shape, read_body(self.request._request))

    def query(self, shape: type[Body]) -> dict[str, Any]:
        """An empty parameter counts as absent, as forms send it."""
        given = self.request.GET.dict() | {"include": ",".join(self.request.GET.getlist("include"))}
        return _validated(shape, {name: value for name, value in given.items() if value})

    def perform_content_negotiation(
        self, request: Request, force: bool = False
    ) -> tuple[BaseRenderer, str]:
        """Answer JSON whatever the Accept header asks for."""
        renderer = self.get_renderers()[0]
        return renderer, renderer.media_type


class HistoryView(PlayerView):
    """Needs all of the player's games, so it is refused while a join is still bringing some."""

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        joining.require_settled(self.player_id)


class PublicView(PlayerView):
    authentication_classes = ()
    permission_classes = ()


def _validated(shape: type[Body], data: dict[str, Any]) -> dict[str, Any]:
    try:
        return dict(_reader(shape, _optional(shape).difference(data)).run_validation(data))
    except ValidationError:  # DRF keeps a limit's message in the first language that needed it
        return dict(shape().run_validation(data))


@cache
def _optional(shape: type[Body]) -> frozenset[str]:
    """The fields that come to nothing when they are absent."""
    fields = shape().fields.items()
    return frozenset(
        name for name, field in fields if not field.required and field.default is empty
    )


@lru_cache(256)
def _reader(shape: type[Body], absent: frozenset[str]) -> Body:
    """Shared, since a new serializer copies all its fields. Each absent one costs an exception."""
    reader = shape()
    for name in absent:
        del reader.fields[name]
    return reader
