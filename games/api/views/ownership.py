"""Routes that only a player's cookies and first token may use."""

from typing import Any
from uuid import UUID

import segno
from django.urls import reverse
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import limits, replies, requests
from games.api.auth import IsOwner
from games.api.links import absolute
from games.api.schema import documented
from games.models import Credential
from games.players import belongings, credentials, identity, joining, options

from .base import PlayerView

Kind = Credential.Kind


class OwnerView(PlayerView):
    permission_classes = (IsOwner,)

    def issue(self, kind: Kind) -> tuple[Credential, str]:
        try:
            return credentials.issue(self.player_id, kind)
        except credentials.TooManyError:
            message = _("You have %(count)s of these already. Revoke one, or let one expire.")
            raise ValidationError(message % {"count": credentials.MOST_OF_A_KIND}) from None

    def revoke(self, kinds: tuple[Kind, ...], credential_id: UUID) -> Response:
        found = credentials.listed(self.player_id, kinds).filter(pk=credential_id).first()
        if found is None:
            raise NotFound(_("You have no such token or device."))
        credentials.revoke(found)
        return Response(status=204)


def token_row(token: Credential) -> dict[str, Any]:
    return {"id": token.pk, "scope": token.kind, "created_at": token.created_at}


class TokensView(OwnerView):
    @documented("list_tokens", replies.Tokens)
    def get(self, request: Request) -> Response:
        """The tokens made for scripts, without their secrets."""
        tokens = credentials.listed(self.player_id, credentials.TOKENS)
        return Response({"results": [token_row(token) for token in tokens]})

    @documented("create_token", replies.IssuedToken, requests.NewToken, status=201)
    def post(self, request: Request) -> Response:
        """Make a token that can read, or also play. It is shown only this once."""
        token, secret = self.issue(Kind(self.body(requests.NewToken)["scope"]))
        return Response(token_row(token) | {"token": secret}, status=201)


class TokenView(OwnerView):
    @documented("revoke_token", None, status=204)
    def delete(self, request: Request, credential_id: UUID) -> Response:
        """Revoke a token, and close its sockets."""
        return self.revoke(credentials.TOKENS, credential_id)


class LinksView(OwnerView):
    @documented("create_link", replies.Link, requests.NewLink, status=201)
    def post(self, request: Request) -> Response:
        """Make a link that joins another device to this player, or a lasting recovery link."""
        self.spend("links")
        link, code = self.issue(
            Kind.RECOVERY if self.body(requests.NewLink)["recovery"] else Kind.LINK
        )
        # In the fragment, which browsers never send, so the code stays out of every log.
        url = f"{absolute(request._request, reverse('join'))}#{code}"
        qr = segno.make_qr(url).svg_data_uri(light="#fff", omitsize=True)
        return Response(
            {"code": code, "url": url, "expires_at": link.expires_at, "qr": qr}, status=201
        )


def bad_code() -> ValidationError:
    message = _("This link is unknown, used up or expired. Make a new one.")
    return ValidationError({"code": message})


class JoinView(OwnerView):
    def check_permissions(self, request: Request) -> None:
        """A browser whose reply was lost has only its old key, so post() checks instead."""

    @documented("join", replies.Me, requests.Join)
    def post(self, request: Request) -> Response:
        """Become the code's player, bringing the caller's games. Its other credentials end."""
        if identity.JOIN_ENTRY not in request.session:
            super().check_permissions(request)
        body = self.body(requests.Join)
        attempt = body.get("request_id") and f"{body['request_id']}:{body['code']}"
        if attempt and (joined := identity.repeat_join(request.session, attempt)):
            return Response({"options": options.read(joined.player_id)})
        super().check_permissions(request)
        self.spend("links")
        try:
            player_id = joining.join(self.credential, body["code"], keep_game=body["keep_game"])
        except joining.BadCodeError:
            raise bad_code() from None
        if self.credential.kind == Kind.BROWSER:
            identity.renew_after_join(request.session, attempt)
        return Response({"options": options.read(player_id)})


class JoinPreviewView(PlayerView):
    permission_classes = ()

    @documented("preview_join", replies.JoinPreview, requests.Code)
    def post(self, request: Request) -> Response:
        """What a join would meet on the other side. It changes nothing, and needs no identity."""
        limits.spend("links", request._request)
        try:
            player = joining.player_of(self.body(requests.Code)["code"])
        except joining.BadCodeError:
            raise bad_code() from None
        game = player.current_game
        in_play = game if game and game.started_at and not game.is_over else None
        return Response(
            {
                "own": request.auth is not None and self.player_id == player.pk,
                "game": in_play and {"draw": in_play.draw, "moves": in_play.cursor},
            }
        )


class DevicesView(OwnerView):
    @documented("list_devices", replies.Devices)
    def get(self, request: Request) -> Response:
        """The browsers and tokens that own this player, and the recovery link."""
        devices = credentials.listed(self.player_id, credentials.DEVICES)
        rows = devices.values("id", "kind", "created_at", "renewed_at")
        return Response(
            {"results": [{**row, "current": row["id"] == self.credential.pk} for row in rows]}
        )


class DeviceView(OwnerView):
    @documented("revoke_device", None, status=204)
    def delete(self, request: Request, credential_id: UUID) -> Response:
        """Revoke a device or the recovery link. Links that are still unused end too."""
        return self.revoke(credentials.DEVICES, credential_id)


class ExportView(OwnerView):
    @documented("export", replies.Export)
    def get(self, request: Request) -> Response:
        """The options, and every game with its deal and moves."""
        headers = {"Content-Disposition": 'attachment; filename="solitaire.json"'}
        with self.working("exports"):
            return Response(belongings.export(self.player_id), headers=headers)
