"""Taking entries out of challenges, which joining and erasing a player do too."""

from collections.abc import Iterable

from games.models import Challenge, Entry, Player

from . import push


def withdraw(leaving: Iterable[Entry]) -> None:
    """The earliest entrant takes over from a host who goes, and the last one ends the challenge."""
    for entry in leaving:
        list(Challenge.objects.select_for_update(no_key=True).filter(pk=entry.challenge_id))
        entry.delete()
        rest = Entry.objects.filter(challenge=entry.challenge_id)
        if (heir := rest.order_by("joined_at").first()) is None:
            Challenge.objects.filter(pk=entry.challenge_id).delete()
        elif entry.host:
            rest.filter(pk=heir.pk).update(host=True)
        push.note_change(entry.challenge_id)


def merge(guest: Player, host: Player, most: int | None = None) -> None:
    """Where both have entered one challenge, the try that was dealt first stays."""
    for entry in guest.entries.select_related("game")[:most]:
        if twin := host.entries.select_related("game").filter(challenge=entry.challenge_id).first():
            entry, dropped = sorted((entry, twin), key=_dealt_first)
            entry.host |= dropped.host
            dropped.delete()
        entry.player = host
        entry.save()
        push.note_change(entry.challenge_id)
        push.follow(host.pk, entry.challenge_id)


def _dealt_first(entry: Entry) -> tuple[bool, object]:
    return entry.game is None, entry.game.created_at if entry.game else entry.joined_at
