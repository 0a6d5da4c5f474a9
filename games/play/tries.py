"""A try in a challenge never changes once it has ended or closed, even if its game goes on."""

from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any
from uuid import UUID

from games import rows
from games.models import Challenge, Entry, Game

from . import history

FIGURES = ("status", "vegas", "cursor", "undos")
TIMES = ("created_at", "started_at", "ended_at", "finished_at")


def is_try(game: Game) -> bool:
    """A challenger's try may be a game from before the challenge."""
    return bool(game.challenge_id) or Entry.objects.filter(game=game.pk).exists()


def keep(game: Game) -> None:
    """Call this before changing an ended game."""
    if not game.ranked and is_try(game):
        times = {name: (at := getattr(game, name)) and at.isoformat() for name in TIMES}
        figures = {name: getattr(game, name) for name in FIGURES}
        game.ranked = figures | times | {"line": history.line(game)}


def keep_if_closed(game: Game, now: datetime) -> None:
    is_open_try = not game.ranked and not game.is_over
    if game.challenge_id and is_open_try and now >= _closes_by(game.challenge_id):
        keep(game)


@lru_cache(1024)
def _closes_by(challenge_id: UUID) -> datetime:
    """Every move in a race asks. Only the operator changes it, and keeps the tries as they do."""
    challenge = rows.find(Challenge, id=challenge_id)
    return challenge.closes_at if challenge else datetime.max.replace(tzinfo=UTC)


def race_ms(timed_from: datetime, end: datetime, winning_ms: int | None) -> int:
    """The time that is ranked. That of a win is never less than its game's own clock."""
    return max((end - timed_from) // timedelta(milliseconds=1), winning_ms or 0)


def written(moment: datetime) -> str:
    """Always of one length, so that a race's times can be compared as text."""
    return moment.isoformat(timespec="microseconds").replace("+00:00", "Z")


def as_ranked(game: dict[str, Any]) -> dict[str, Any]:
    """A game's fields, `ranked` among them, as they stand for the challenge."""
    kept: dict[str, Any] | None = game["ranked"]
    if not kept:
        return game
    return game | kept | {name: kept[name] and datetime.fromisoformat(kept[name]) for name in TIMES}


def has_ended(game: Game) -> bool:
    return game.is_over or bool(game.ranked and game.ranked["ended_at"])


def line(game: Game) -> list[str]:
    return game.ranked["line"] if game.ranked else history.line(game)
