"""A challenge as anyone may see it: how far each entrant is, and never their cards."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django.utils import timezone

from games.engine.score import VEGAS_STAKE
from games.models import Challenge, Game
from games.play import tries

WAITING, PLAYING, WON, GAVE_UP = STATUSES = ("waiting", "playing", "won", "gave_up")
_OF_THE_GAME = ("challenge", "played_before", "ranked", "winning_ms", *tries.FIGURES, *tries.TIMES)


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
        "id", "player", "name", "host", *fields
    )
    rows, players = [], {}
    for entry_id, player_id, name, host, *game in found:
        players[player_id] = str(entry_id)
        tried = tries.as_ranked(dict(zip(_OF_THE_GAME, game, strict=True)))
        progress = _progress(challenge, now, tried)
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
        **challenge.ruleset._asdict(),
        "level": challenge.level or None,
        "start": challenge.start,
        "starts_at": challenge.starts_at and _written(challenge.starts_at),
        "closes_at": _written(challenge.closes_at),
        "rematch": challenge.rematch_id and str(challenge.rematch_id),
        "now": _written(now),
    }


def _written(moment: datetime) -> str:
    return moment.isoformat(timespec="microseconds").replace("+00:00", "Z")


def _progress(challenge: Challenge, now: datetime, game: dict[str, Any]) -> dict[str, Any]:
    if game["status"] is None:
        counts = dict.fromkeys(("cards_up", "moves", "undos", "elapsed_ms"), 0)
        return {"status": WAITING, **counts, "played_before": False}
    is_dealt_for_it = game["challenge"] == challenge.pk
    if is_dealt_for_it:
        is_together = challenge.start == Challenge.Start.TOGETHER
        began: Any = challenge.starts_at if is_together else game["created_at"]
        end = game["finished_at"] or game["ended_at"] or now
    else:  # the challenger's earlier game
        began, end = game["started_at"], game["ended_at"]
    has_given_up = end > challenge.closes_at or game["status"] == Game.Status.ABANDONED
    elapsed_ms = max(0, (min(end, challenge.closes_at) - began) // timedelta(milliseconds=1))
    if game["ended_at"] and not has_given_up:  # the times of a win may be its device's word
        elapsed_ms = max(elapsed_ms, game["winning_ms"] or 0)
    return {
        "status": GAVE_UP if has_given_up else WON if game["ended_at"] else PLAYING,
        "cards_up": (game["vegas"] + VEGAS_STAKE) // 5,
        "moves": game["cursor"],
        "undos": game["undos"],
        "elapsed_ms": elapsed_ms,
        "played_before": game["played_before"] and is_dealt_for_it,
    }


def _order(row: dict[str, Any]) -> tuple[int, ...]:
    if row["status"] == WON:
        return 0, row["elapsed_ms"], row["moves"]
    return (2,) if row["status"] == WAITING else (1, -row["cards_up"])
