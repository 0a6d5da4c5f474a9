"""Tokens, link codes and devices: making them, listing them and revoking them."""

from datetime import timedelta

from django.db.models import QuerySet

from games.models import Credential
from games.play.changes import quietly
from games.push import events

from . import devices
from .identity import new_secret

Kind = Credential.Kind

LINK_LASTS = timedelta(minutes=10)
MAX_OF_A_KIND = 50
TOKENS = (Kind.PLAY, Kind.READ)
DEVICES = (Kind.BROWSER, Kind.OWNER_TOKEN, Kind.RECOVERY)


class TooManyError(Exception):
    pass


def listed(player_id: int, kinds: tuple[Kind, ...]) -> QuerySet[Credential]:
    return Credential.objects.filter(player=player_id, kind__in=kinds).order_by("created_at")


def issue(player_id: int, kind: Kind) -> tuple[Credential, str]:
    """The credential, and its secret, which is not stored."""
    secret, digest = new_secret()
    with quietly(player_id) as change:
        own, now = change.player.credentials, change.now
        alike = own.filter(kind=kind)
        (alike if kind == Kind.RECOVERY else alike.filter(expires_at__lte=now)).delete()
        if alike.count() >= MAX_OF_A_KIND:
            raise TooManyError
        expires_at = now + LINK_LASTS if kind == Kind.LINK else None
        return own.create(kind=kind, digest=digest, expires_at=expires_at), secret


def revoke(credential: Credential) -> None:
    with quietly(credential.player_id) as change:
        own = change.player.credentials
        devices.end(own.filter(pk=credential.pk))
        if credential.kind in DEVICES:  # it may have made links to come back by
            own.filter(kind=Kind.LINK).delete()
    events.close_sockets(credential.player_id, credential.pk)
