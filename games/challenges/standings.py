"""A challenge as anyone may see it: how far each entrant is, and never their cards."""

from collections import Counter
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.utils import timezone

from games.engine.score import VEGAS_STAKE
from games.models import Challenge, Game
from games.play import tries
from games.play.tries import written
from games.push import events

WAITING, PLAYING, WON, GAVE_UP = STATUSES = ("waiting", "playing", "won", "gave_up")
_OF_THE_GAME = (
    *("challenge", "played_before", "ranked", "timed_from", "elapsed_ms", "winning_ms"),
    *tries.FIGURES,
    *tries.TIMES,
)


class Standings(NamedTuple):
    challenge: dict[str, Any]  # in which no entry is the caller's
    entries: dict[int, str]  # each player's entry id

    def seen_by(self, player_id: int | None) -> dict[str, Any]:
        own = self.entries.get(player_id or 0)
        rows = [row | {"you": row["id"] == own} for row in self.challenge["entries"]]
        # A rematch's id is its link, which would lead a stranger on to every later lobby.
        return self.challenge | {"entries": rows, "rematch": own and self.challenge["rematch"]}


def standings(challenge: Challenge) -> Standings:
    now = timezone.now()
    fields = (f"game__{name}" for name in _OF_THE_GAME)
    found = challenge.entries.order_by("joined_at").values_list(
        "id", "player", "name", "host", "asked", "player__bot", *fields
    )
    here = None if challenge.starts_at else events.listening([each[1] for each in found])
    namesakes = Counter(each[2].casefold() for each in found)
    numbered: Counter[str] = Counter()
    rows, players = [], {}
    for entry_id, player_id, name, host, asked, bot, *game in found:
        players[player_id] = str(entry_id)
        numbered[name.casefold()] += 1
        tried = tries.as_ranked(dict(zip(_OF_THE_GAME, game, strict=True)))
        who = {"id": str(entry_id), "you": False, "name": name, "host": host}
        more = {
            "namesake": numbered[name.casefold()] if namesakes[name.casefold()] > 1 else None,
            "bot": bot,
            "can_start": host or asked,
            "present": None if here is None else player_id in here,
        }
        rows.append(who | _progress(challenge, now, tried) | more)
    rows.sort(key=_order)
    for place, row in enumerate(rows):
        is_tie = place and _order(row) == _order(rows[place - 1])
        row["rank"] = rows[place - 1]["rank"] if is_tie else place + 1
    return Standings(_facts(challenge, now) | {"entries": rows}, players)


def path_of(challenge_id: UUID) -> str:
    return f"/challenges/{challenge_id}/"


def _facts(challenge: Challenge, now: datetime) -> dict[str, Any]:
    return {
        "id": str(challenge.pk),
        "url": path_of(challenge.pk),
        **challenge.ruleset._asdict(),
        "level": challenge.level or None,
        "start": challenge.start,
        "created_at": written(challenge.created_at),
        "starts_at": challenge.starts_at and written(challenge.starts_at),
        "closes_at": written(challenge.closes_at),
        "rematch": challenge.rematch_id and str(challenge.rematch_id),
        "now": written(now),
    }


def _progress(challenge: Challenge, now: datetime, game: dict[str, Any]) -> dict[str, Any]:
    if game["status"] is None:
        counts = dict.fromkeys(("cards_up", "moves", "undos", "elapsed_ms"), 0)
        return {"status": WAITING, **counts, "played_before": False}
    is_dealt_for_it = game["challenge"] == challenge.pk
    end = game["finished_at"] or game["ended_at"] or now
    has_given_up = end > challenge.closes_at or game["status"] == Game.Status.ABANDONED
    if is_dealt_for_it:
        own_ms = game["winning_ms"] if game["ended_at"] and not has_given_up else None
        elapsed_ms = tries.race_ms(game["timed_from"], min(end, challenge.closes_at), own_ms)
    else:
        elapsed_ms = earlier_time(game)
    return {
        "status": GAVE_UP if has_given_up else WON if game["ended_at"] else PLAYING,
        "cards_up": (game["vegas"] + VEGAS_STAKE) // 5,
        "moves": game["cursor"],
        "undos": game["undos"],
        "elapsed_ms": elapsed_ms,
        "played_before": game["played_before"] and is_dealt_for_it,
    }


def earlier_time(game: dict[str, Any]) -> int:
    """A challenger's game from before the challenge has the time that they were shown."""
    began, end, own_ms = game["timed_from"], game["finished_at"], int(game["elapsed_ms"])
    return tries.race_ms(began, end, own_ms) if began and end else own_ms


def _order(row: dict[str, Any]) -> tuple[int, ...]:
    if row["status"] == WON:
        return 0, row["elapsed_ms"], row["moves"]
    return (2,) if row["status"] == WAITING else (1, -row["cards_up"])
