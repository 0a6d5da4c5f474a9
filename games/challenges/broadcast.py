"""Sends the standings of challenges that have changed, so that no move has to wait for that."""

import json
import re

from django.conf import settings

from games.models import Challenge
from games.push import events

from .standings import standings

GATHER_SECONDS = 0.5


def send_changed() -> None:
    """Waits for a change."""
    for challenge in Challenge.objects.filter(pk__in=events.take_changes()):
        events.send_to_entrants(challenge.pk, event_for(challenge))


def event_for(challenge: Challenge) -> dict[str, object]:
    """Written once for all sockets. Each then marks its own player's entry in the text."""
    shown, entries = standings(challenge)
    message = {
        "type": "challenge",
        "challenge": shown | {"url": settings.PUBLIC_URL + shown["url"]},
    }
    return {
        "type": "standings",
        "id": shown["id"],
        "at": shown["now"],
        "text": json.dumps(message, ensure_ascii=False, separators=(",", ":")),
        "entries": {str(player): entry for player, entry in entries.items()},
    }


def text_for(text: str, entry_id: str | None) -> str:
    """No name can hold the text that is replaced, since its quotes would be escaped."""
    if entry_id is None:  # they have just been removed
        return re.sub('"rematch":"[^"]+"', '"rematch":null', text)
    return text.replace(f'"id":"{entry_id}","you":false', f'"id":"{entry_id}","you":true')
