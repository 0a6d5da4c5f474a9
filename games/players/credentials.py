"""Tokens, link codes and devices: making them, listing them and revoking them."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Credential, Player
from games.play import push

from .identity import new_secret

Kind = Credential.Kind

LINK_LASTS = timedelta(minutes=10)
MOST_OF_A_KIND = 50
TOKENS = (Kind.PLAY, Kind.READ)
DEVICES = (Kind.BROWSER, Kind.OWNER_TOKEN, Kind.RECOVERY)


class TooManyError(Exception):
    pass


def listed(player_id: int, kinds: tuple[Kind, ...]) -> QuerySet[Credential]:
    return Credential.objects.filter(player=player_id, kind__in=kinds).order_by("created_at")


@transaction.atomic
def issue(player_id: int, kind: Kind) -> tuple[Credential, str]:
    """The credential, and its secret, which is not stored."""
    player, now = Player.objects.locked(player_id), timezone.now()
    same_kind = player.credentials.filter(kind=kind)
    (same_kind if kind == Kind.RECOVERY else same_kind.filter(expires_at__lte=now)).delete()
    if same_kind.count() >= MOST_OF_A_KIND:
        raise TooManyError
    secret, digest = new_secret()
    expires_at = now + LINK_LASTS if kind == Kind.LINK else None
    return player.credentials.create(kind=kind, digest=digest, expires_at=expires_at), secret


def revoke(credential: Credential) -> None:
    credential_id = credential.pk
    with transaction.atomic():
        credential.delete()
        if credential.kind in DEVICES:
            # The device may have made links to come back by.
            listed(credential.player_id, (Kind.LINK,)).delete()
    push.close_sockets(credential.player_id, credential_id)
