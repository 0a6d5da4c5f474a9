"""Whose the games are that a browser holds, told by the credential that they were played under."""

from collections.abc import Collection
from contextlib import suppress
from enum import StrEnum
from uuid import UUID

import ua_parser
from django.db.models import QuerySet

from games import outages
from games.models import Credential, Database, FormerDevice

PLAYING = (Credential.Kind.BROWSER, Credential.Kind.OWNER_TOKEN, Credential.Kind.PLAY)


class Owner(StrEnum):
    SAME = "same"
    OTHER = "other"
    ERASED = "erased"
    UNKNOWN = "unknown"  # as in another site's database, or one from an older backup


def owners(device_ids: Collection[UUID], player_id: int) -> dict[UUID, Owner]:
    players: dict[UUID, int | None] = {}
    for model in (Credential, FormerDevice):  # in this order, since one may end meanwhile
        if rest := [each for each in device_ids if each not in players]:
            players.update(model.objects.filter(pk__in=rest).values_list("pk", "player"))
    known = {player_id: Owner.SAME, None: Owner.ERASED}
    return {
        each: known.get(players[each], Owner.OTHER) if each in players else Owner.UNKNOWN
        for each in device_ids
    }


def end(credentials: QuerySet[Credential]) -> None:
    """Call this with their player locked."""
    playing = credentials.filter(kind__in=PLAYING)
    FormerDevice.objects.bulk_create(
        FormerDevice(id=each.pk, player_id=each.player_id) for each in playing
    )
    credentials.delete()


def name(credential: Credential, user_agent: str) -> None:
    """Notes once which browser and system it is. On a full disk, that can wait."""
    if credential.browser or credential.kind != Credential.Kind.BROWSER or not user_agent:
        return
    found = ua_parser.parse_user_agent(user_agent[:400]), ua_parser.parse_os(user_agent[:400])
    browser, system = (each.family[:40] if each else "" for each in found)
    with suppress(*outages.DATABASE_DOWN):
        Credential.objects.filter(pk=credential.pk).update(browser=browser, system=system)


def database_id() -> UUID:
    return Database.objects.get_or_create(pk=1)[0].uuid
