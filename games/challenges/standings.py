"""A challenge as anyone may see it: how far each entrant is, and never their cards."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django.utils import timezone

from games.engine.score import VEGAS_STAKE
from games.models import Challenge, Game

WAITING, PLAYING, WON, GAVE_UP = STATUSES = ("waiting", "playing", "won", "gave_up")
_OF_THE_GAME = ("challenge", "status", "vegas", "cursor", "undos", "played_before")
_TIMES = ("created_at", "started_at", "ended_at", "finished_at")


class Standings(NamedTuple):
    challenge: dict[str, Any]  # in which no entry is the caller's
    entries: dict[int, str]  # each player's entry id

    def seen_by(self, player_id: int | None) -> dict[str, Any]:
        own = self.entries.get(player_id or 0)
        rows = [row | {"you": row["id"] == own} for row in self.challenge["entries"]]
        return self.challenge | {"entries": rows}


def standings(challenge: Challenge) -> Standings:
    now = timezone.now()
    fields = (f"game__{name}" for name in (*_OF_THE_GAME, *_TIMES))
    found = challenge.entries.order_by("joined_at").values_list(
        "id", "player", "name", "host", *fields
    )
    rows, players = [], {}
    for entry_id, player_id, name, host, *game in found:
        players[player_id] = str(entry_id)
        progress = _progress(challenge, now, *game)
        rows.append({"id": str(entry_id), "you": False, "name": name, "host": host, **progress})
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
        "draw": challenge.draw,
        "passes": challenge.passes or None,
        "level": challenge.level or None,
        "start": challenge.start,
        "starts_at": challenge.starts_at and _written(challenge.starts_at),
        "closes_at": _written(challenge.closes_at),
        "rematch": challenge.rematch_id and str(challenge.rematch_id),
        "now": _written(now),
    }


def _written(moment: datetime) -> str:
    return moment.isoformat(timespec="microseconds").replace("+00:00", "Z")


def _progress(challenge: Challenge, now: datetime, *game: Any) -> dict[str, Any]:
    dealt_for, status, vegas, moves, undos, played_before, dealt, started, ended, finished = game
    if status is None:
        counts = dict.fromkeys(("cards_up", "moves", "undos", "elapsed_ms"), 0)
        return {"status": WAITING, **counts, "played_before": False}
    if dealt_for != challenge.pk:  # the challenger's earlier game
        began, end = started, ended
    else:
        began = challenge.starts_at if challenge.start == Challenge.Start.TOGETHER else dealt
        end = finished or ended or now
    is_late = end > challenge.closes_at
    return {
        "status": GAVE_UP
        if is_late or status == Game.Status.ABANDONED
        else WON
        if ended
        else PLAYING,
        "cards_up": (vegas + VEGAS_STAKE) // 5,
        "moves": moves,
        "undos": undos,
        "elapsed_ms": max(0, (min(end, challenge.closes_at) - began) // timedelta(milliseconds=1)),
        "played_before": played_before and dealt_for == challenge.pk,
    }


def _order(row: dict[str, Any]) -> tuple[int, ...]:
    if row["status"] == WON:
        return 0, row["elapsed_ms"], row["moves"]
    return (2,) if row["status"] == WAITING else (1, -row["cards_up"])
