"""From a session or a token to a player, for HTTP and sockets alike."""

import secrets
from datetime import timedelta
from hashlib import sha256
from uuid import UUID

from django.conf import settings
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from games import outages, rows
from games.models import Credential, Player
from games.play import usage

from . import steady_time

SESSION_ENTRY = "credential"
JOIN_ENTRY, MERGED_ENTRY = "join", "merged"
# Keys that joins have replaced. A backup from before a join knows the browser only by one of them.
FORMER_KEYS_ENTRY, MAX_FORMER_KEYS = "former_keys", 4
JOIN_REPEATS_FOR = timedelta(minutes=10)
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


def visit(session: SessionBase) -> Credential:
    """Renew a browser's session, with a new player behind it if it has none."""
    if (credential := by_session(session)) and _renew(credential):
        session.modified = True  # which makes the middleware extend both the row and the cookie
        return credential
    with transaction.atomic():
        session.flush()  # never adopt a key that someone else may have planted
        credential = _new_player(Credential.Kind.BROWSER)
        session[SESSION_ENTRY] = str(credential.pk)
        session.create()
    return credential


def _renew(credential: Credential, *, expires: bool = False) -> bool:
    """False if it has been revoked just now. On a full disk, renewing can wait."""
    try:
        same = Credential.objects.filter(pk=credential.pk)
        now = steady_time.visit_time()
        end = (
            {"expires_at": now + timedelta(seconds=settings.SESSION_COOKIE_AGE)} if expires else {}
        )
        return bool(same.update(renewed_at=now, **end))
    except outages.DATABASE_DOWN as error:
        outages.report("The database", error)
        return True


def renew_after_join(
    session: SessionBase, credential_id: UUID, attempt: str | None, *, merged: bool
) -> None:
    """A new key. For a while the old one can repeat this very join, in case the reply is lost."""
    old_key = session.session_key
    former = [old_key, *(key for key in session.get(FORMER_KEYS_ENTRY, []) if key != old_key)]
    session[FORMER_KEYS_ENTRY] = former[:MAX_FORMER_KEYS]
    session[SESSION_ENTRY] = str(credential_id)
    if attempt:
        session[JOIN_ENTRY] = [digest_of(attempt), str(credential_id)]
        session[MERGED_ENTRY] = merged
    session.cycle_key()
    session.save()
    if attempt and old_key:
        kept = (JOIN_ENTRY, MERGED_ENTRY, FORMER_KEYS_ENTRY)
        data = session.encode({entry: session[entry] for entry in kept})
        ends = timezone.now() + JOIN_REPEATS_FOR
        Session.objects.create(session_key=old_key, session_data=data, expire_date=ends)


def repeat_join(session: SessionBase, attempt: str) -> tuple[Credential, bool] | None:
    """The browser's credential and whether its games came along, if it has made this join."""
    digest, credential_id = session.get(JOIN_ENTRY, ("", ""))
    merged = session.get(MERGED_ENTRY, True)
    credential = rows.find(Credential, id=credential_id) if digest == digest_of(attempt) else None
    if credential and SESSION_ENTRY not in session:
        renew_after_join(session, credential.pk, attempt, merged=merged)
    return (credential, merged) if credential else None


def expire_when_idle(token: Credential) -> None:
    """An embed's token lasts from its last visit as long as a browser's cookie does."""
    _renew(token, expires=True)


@transaction.atomic
def new_player_token(*, bot: bool = False) -> str:
    token, digest = new_secret()
    _new_player(Credential.Kind.OWNER_TOKEN, digest, bot=bot)
    return token


def new_secret() -> tuple[str, str]:
    """A token or code, and the digest to store."""
    secret = secrets.token_urlsafe(32)
    return secret, digest_of(secret)


def _new_player(
    kind: Credential.Kind, digest: str | None = None, *, bot: bool = False
) -> Credential:
    usage.admit_player()
    now = steady_time.visit_time()
    return Player.objects.create(bot=bot).credentials.create(
        kind=kind, digest=digest, renewed_at=now
    )


def digest_of(token: str) -> str:
    # A token is 256 random bits, so a fast hash is enough.
    return sha256(token.encode(errors="replace")).hexdigest()
