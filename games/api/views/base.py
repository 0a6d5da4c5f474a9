from contextlib import AbstractContextManager
from functools import cache
from typing import Any, cast
from uuid import UUID

from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.views import APIView

from games.api import limits
from games.api.bodies import read_body
from games.api.requests import Body
from games.engine import notation
from games.engine.moves import Move
from games.models import Credential, Game
from games.play import history, writes
from games.play.refusals import Conflict, ConflictError


class PlayerView(APIView):
    @property
    def credential(self) -> Credential:
        return cast(Credential, self.request.auth)

    @property
    def player_id(self) -> int:
        return self.credential.player_id

    def own_game(self, game_id: UUID) -> Game:
        return writes.own_game(self.player_id, game_id)

    def ended_game(self, game_id: UUID) -> tuple[Game, list[Move]]:
        game = self.own_game(game_id)
        if not game.is_over:
            raise ConflictError(Conflict.GAME_NOT_OVER)
        return game, notation.parse_moves(history.line(game))

    def spend(self, part: str) -> None:
        limits.spend(part, self.request._request, self.player_id)

    def working(self, part: str) -> AbstractContextManager[None]:
        return limits.working(part, self.request._request, self.player_id)

    def body(self, shape: type[Body]) -> dict[str, Any]:
        return _validated(shape, read_body(self.request._request))

    def query(self, shape: type[Body]) -> dict[str, Any]:
        """An empty parameter counts as absent, as forms send it."""
        return _validated(shape, {name: value for name, value in self.request.GET.items() if value})

    def perform_content_negotiation(
        self, request: Request, force: bool = False
    ) -> tuple[BaseRenderer, str]:
        """Answer JSON whatever the Accept header asks for."""
        renderer = self.get_renderers()[0]
        return renderer, renderer.media_type


class PublicView(PlayerView):
    authentication_classes = ()
    permission_classes = ()


def _validated(shape: type[Body], data: dict[str, Any]) -> dict[str, Any]:
    return dict(_reader(shape).run_validation(data))


@cache
def _reader(shape: type[Body]) -> Body:
    """Shared, since a new serializer copies all its fields. Validating leaves nothing in it."""
    return shape()
