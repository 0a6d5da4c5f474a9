"""From a session or a token to a player, for HTTP and sockets alike."""

import secrets
from hashlib import sha256
from uuid import UUID

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.utils import timezone

from games import rows
from games.models import Credential, Player

SESSION_ENTRY = "credential"
# These only let a caller join; they are not tokens.
CODES = (Credential.Kind.LINK, Credential.Kind.RECOVERY)


def by_session(session: SessionBase) -> Credential | None:
    return rows.find(Credential, id=session[SESSION_ENTRY]) if SESSION_ENTRY in session else None


def by_token(token: str) -> Credential | None:
    found = rows.find(Credential, digest=digest_of(token))
    return found if found and found.kind not in CODES else None


def device(caller: Credential, device_id: UUID) -> Credential | None:
    """The credential that a browser last played under. It is nearly always the caller's own."""
    return caller if device_id == caller.pk else rows.find(Credential, id=device_id)


@transaction.atomic
def visit(session: SessionBase) -> Credential:
    """Renew a browser's session, with a new player behind it if it has none."""
    credential = by_session(session)
    # The update finds nothing if the credential has been revoked just now.
    if not (
        credential and Credential.objects.filter(pk=credential.pk).update(renewed_at=timezone.now())
    ):
        session.flush()  # never adopt a key that someone else may have planted
        credential = _new_player(Credential.Kind.BROWSER)
    # Writing is what makes the middleware extend both the row and the cookie.
    session[SESSION_ENTRY] = str(credential.pk)
    if not session.session_key:
        session.create()
    return credential


@transaction.atomic
def new_player_token() -> str:
    token, digest = new_secret()
    _new_player(Credential.Kind.OWNER_TOKEN, digest)
    return token


def new_secret() -> tuple[str, str]:
    """A token or code, and the digest to store."""
    secret = secrets.token_urlsafe(32)
    return secret, digest_of(secret)


def _new_player(kind: Credential.Kind, digest: str | None = None) -> Credential:
    return Credential.objects.create(player=Player.objects.create(), kind=kind, digest=digest)


def digest_of(token: str) -> str:
    # A token is 256 random bits, so a fast hash is enough.
    return sha256(token.encode(errors="replace")).hexdigest()
