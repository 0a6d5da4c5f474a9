from contextlib import suppress
from typing import Any

from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response

from games import outages
from games.api.common import limits
from games.api.common.auth import IsOwner, IsPlayer, MayWrite
from games.api.common.schema import documented
from games.api.common.views import PlayerView, PublicView
from games.challenges import news
from games.models import Credential, Player
from games.play import reports, syncing
from games.play.refusals import Conflict, ConflictError
from games.play.snapshot import current_snapshot
from games.players import devices, erasure, identity, options

from . import serializers


class SessionView(PlayerView):
    permission_classes = (MayWrite,)

    @documented("start_session", serializers.Session, serializers.Visit)
    def post(self, request: Request) -> Response:
        """A browser's first call: makes the player if needed, and renews the cookie."""
        body, credential = self.body(serializers.Visit), request.auth
        if credential is None:
            limits.spend("players", request._request)
        if isinstance(credential, Credential) and credential.kind != Credential.Kind.BROWSER:
            if body["expires"]:
                identity.expire_when_idle(credential)
            return self._session(credential, body)
        try:
            return self._session(identity.visit(request.session), body)
        except Player.DoesNotExist:  # an erasure or a join overtook this visit
            return self._session(identity.visit(request.session), body)

    def _session(self, credential: Credential, body: dict[str, Any]) -> Response:
        devices.name(credential, self.request.headers.get("User-Agent", ""))
        earlier = body.get("device")
        player, player_id = credential.player, credential.player_id
        held = [
            {"device": each, "owner": owner, "reports": reports.times(player, each)}
            for each, owner in devices.owners(body["held"], player_id).items()
        ]
        return Response(
            {
                "options": _options_in(body.get("tz"), player_id),
                "game": current_snapshot(player_id),
                "device": credential.pk,
                "earlier": earlier and _whose(identity.device(credential, earlier), player_id),
                "earliest": syncing.earliest_play(player),
                "now": timezone.now(),
                "news": news.unseen(player_id).total(),
                "database": devices.database_id(),
                "held": held,
            }
        )


def _options_in(zone: str | None, player_id: int) -> options.Options:
    chosen = options.read(player_id)
    with suppress(*outages.DATABASE_DOWN):  # on a full disk, the zone can wait
        if zone and zone != chosen["tz"]:
            return options.change(player_id, {"tz": zone})
    return chosen


def _whose(device: Credential | None, player_id: int) -> str:
    return "gone" if device is None else "same" if device.player_id == player_id else "other"


class PlayersView(PublicView):
    @documented("create_player", serializers.Token, serializers.NewPlayer, status=201)
    def post(self, request: Request) -> Response:
        """Make a new player, with no games. The token is shown only this once."""
        bot = self.body(serializers.NewPlayer)["bot"]
        limits.spend("players", request._request)
        return Response({"token": identity.new_player_token(bot=bot)}, status=201)


class MeView(PlayerView):
    def get_permissions(self) -> list[Any]:
        return [IsOwner() if self.request.method == "DELETE" else IsPlayer()]

    def again_after_join(self) -> Response:
        """The other side's games are not what the caller asked to erase."""
        if self.request.method == "DELETE":
            raise ConflictError(Conflict.JUST_JOINED)
        return super().again_after_join()

    @documented("get_me", serializers.Me)
    def get(self, request: Request) -> Response:
        """The caller's options."""
        return Response({"options": options.read(self.player_id)})

    @documented("change_me", serializers.Me, serializers.MeChange)
    def patch(self, request: Request) -> Response:
        """Change the options that are sent, and keep the rest."""
        changes = self.body(serializers.MeChange).get("options", {})
        return Response({"options": options.change(self.player_id, changes)})

    @documented("delete_me", None, status=204)
    def delete(self, request: Request) -> Response:
        """Erase the player, with every game, result and credential."""
        erasure.erase(self.player_id)
        if self.credential.kind == Credential.Kind.BROWSER:
            request.session.flush()
        return Response(status=204)
