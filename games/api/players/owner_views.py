"""Routes that only a player's cookies and first token may use."""

from datetime import datetime
from functools import cached_property
from typing import Any
from uuid import UUID

from django.http import HttpResponseBase
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.common import limits
from games.api.common.auth import IsOwner
from games.api.common.bodies import read_file
from games.api.common.links import absolute, qr_code
from games.api.common.schema import documented
from games.api.common.serializers import Body
from games.api.common.views import HistoryView, PlayerView
from games.api.stats.serializers import Since
from games.models import Credential, Game, Player
from games.play import usage
from games.play.results import recounts
from games.players import credentials, devices, identity, imports, joining, options

from . import export_file, import_file, serializers

Kind = Credential.Kind


class OwnerView(PlayerView):
    permission_classes = (IsOwner,)

    def revoke(self, kinds: tuple[Kind, ...], credential_id: UUID) -> Response:
        found = credentials.listed(self.player_id, kinds).filter(pk=credential_id).first()
        if found is None:
            raise NotFound(_("You have no such token or device."))
        credentials.revoke(found)
        return Response(status=204)


def token_row(token: Credential) -> dict[str, Any]:
    return {"id": token.pk, "scope": token.kind, "created_at": token.created_at}


class TokensView(OwnerView):
    @documented("list_tokens", serializers.Tokens)
    def get(self, request: Request) -> Response:
        """The tokens made for scripts, without their secrets."""
        tokens = credentials.listed(self.player_id, credentials.TOKENS)
        return Response({"results": [token_row(token) for token in tokens]})

    @documented("create_token", serializers.IssuedToken, serializers.NewToken, status=201)
    def post(self, request: Request) -> Response:
        """Make a token that can read, or also play. It is shown only this once."""
        token, secret = credentials.issue(
            self.player_id, Kind(self.body(serializers.NewToken)["scope"])
        )
        return Response(token_row(token) | {"token": secret}, status=201)


class TokenView(OwnerView):
    @documented("revoke_token", None, status=204)
    def delete(self, request: Request, credential_id: UUID) -> Response:
        """Revoke a token, and close its sockets."""
        return self.revoke(credentials.TOKENS, credential_id)


class LinksView(OwnerView):
    @documented("create_link", serializers.Link, serializers.NewLink, status=201)
    def post(self, request: Request) -> Response:
        """Make a link that joins another device to this player, or a lasting recovery link."""
        self.spend("links")
        kind = Kind.RECOVERY if self.body(serializers.NewLink)["recovery"] else Kind.LINK
        link, code = credentials.issue(self.player_id, kind)
        # In the fragment, which browsers never send, so the code stays out of every log.
        url = f"{absolute(request._request, reverse('join'))}#{code}"
        return Response(
            {"code": code, "url": url, "expires_at": link.expires_at, "qr": qr_code(url)},
            status=201,
        )


class JoinView(OwnerView):
    def check_permissions(self, request: Request) -> None:
        """A browser whose reply was lost has only its old key, so post() checks instead."""

    @documented("join", serializers.Joined, serializers.Join)
    def post(self, request: Request) -> Response:
        """Become the code's player, with the caller's games or without them."""
        if identity.JOIN_ENTRY not in request.session:
            super().check_permissions(request)
        body = self.body(serializers.Join)
        attempt = body.get("request_id") and f"{body['request_id']}:{body['code']}"
        if attempt and (repeat := identity.repeat_join(request.session, attempt)):
            return self._answer(joining.Joined(*repeat))
        super().check_permissions(request)
        self.spend("links")

        def renew_session(joined: joining.Joined) -> None:
            if self.credential.kind == Kind.BROWSER:
                device = joined.credential.pk
                identity.renew_after_join(request.session, device, attempt, merged=joined.merged)

        terms = {"merge": body.get("merge"), "keep_game": body["keep_game"]}
        joined = joining.join(self.credential, body["code"], **terms, on_joining=renew_session)
        return self._answer(joined)

    def _answer(self, joined: joining.Joined) -> Response:
        chosen = options.read(joined.credential.player_id)
        return Response({"options": chosen, "merged": joined.merged})


class JoinPreviewView(PlayerView):
    permission_classes = ()

    @documented("preview_join", serializers.JoinPreview, serializers.Code)
    def post(self, request: Request) -> Response:
        """What a join would meet on the other side. It changes nothing, and needs no identity."""
        limits.spend("links", request._request)
        body = self.body(serializers.Code)
        player = joining.player_of(body["code"])
        game = player.current_game
        in_play = game if game and game.is_at_stake else None
        owners = devices.owners(body["held"], player.pk)
        return Response(
            {
                "own": request.auth is not None and self.player_id == player.pk,
                "game": in_play and _game_in_play(in_play),
                "held": [each for each, owner in owners.items() if owner == devices.Owner.SAME],
            }
        )


def _game_in_play(game: Game) -> dict[str, Any]:
    return {
        **game.ruleset._asdict(),
        "moves": game.cursor,
        "origin": game.origin,
        "in_challenge": game.raced_in is not None,
    }


class DevicesView(OwnerView):
    @documented("list_devices", serializers.Devices)
    def get(self, request: Request) -> Response:
        """The browsers and tokens that own this player, and the recovery link."""
        listed = credentials.listed(self.player_id, credentials.DEVICES)
        rows = listed.values(*serializers.DeviceInfo().fields)
        return Response(
            {"results": [{**row, "current": row["id"] == self.credential.pk} for row in rows]}
        )


class DeviceView(OwnerView):
    @documented("revoke_device", None, status=204)
    def delete(self, request: Request, credential_id: UUID) -> Response:
        """Revoke a device or the recovery link. Links that are still unused end too."""
        return self.revoke(credentials.DEVICES, credential_id)


class ExportView(OwnerView, HistoryView):
    @documented("export", export_file.Export)
    def get(self, request: Request) -> HttpResponseBase:
        """The options, and every game with its deal and moves."""
        pieces = export_file.pieces(Player.objects.get(pk=self.player_id))
        return self.download("solitaire.json", "application/json", pieces)


class ImportView(OwnerView, HistoryView):
    @cached_property
    def file(self) -> Any:
        """A body can be read only once, and a join may make the request run again."""
        return import_file.File().run_validation(read_file(self.request._request))

    @documented("import", import_file.Loaded, import_file.File)
    def post(self, request: Request) -> Response:
        """Load an export, or a part of its games. No game is added twice."""
        with self.working("imports"):
            usage.require_room_to_import()
            file = self.file
            imports.adopt(self.player_id, file)
            done = imports.load(self.player_id, file["games"], keep_game=file["keep_game"])
        done["skipped"] = len(file["games"]) - done["added"]
        return Response({name: done[name] for name in map(str, import_file.Loaded().fields.keys())})


class ResetView(OwnerView, HistoryView):
    @documented("reset_stats", Since, Body)
    def post(self, request: Request) -> Response:
        """Leave the games that have ended out of the caller's statistics. Nothing is erased."""
        self.body(Body)
        return self._count_from(timezone.now())

    @documented("undo_stats_reset", Since)
    def delete(self, request: Request) -> Response:
        """Count all of the caller's games again."""
        return self._count_from(None)

    def _count_from(self, since: datetime | None) -> Response:
        self.spend("resets")
        recounts.start_afresh(self.player_id, since)
        return Response({"since": since})
