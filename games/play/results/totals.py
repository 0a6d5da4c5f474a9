"""Adding games up. Stored results and filtered totals both use this, so they cannot differ."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.db.models import F, QuerySet, Value

from games.models import Game, GameQuerySet

SUMS = (
    "played",
    "won",
    "won_unassisted",
    "winnable_played",
    "winning_ms",
    "winning_moves",
    "vegas_bank",
    "analyzed",
    "accuracy",
)
RECORDS = ("best_time_ms", "fewest_moves", "current_streak", "best_streak", "best_score")
WON, ABANDONED = Game.Status.WON.value, Game.Status.ABANDONED.value

Totals = dict[str, Any]


class Outcome(NamedTuple):
    """The fields of a counted game that matter to results."""

    status: str
    assisted: bool
    elapsed_ms: int
    cursor: int
    deal_verdict: str


# The columns of the history index that add_up can take in place of an Outcome.
INDEXED = ("status", "assisted", "winning_ms", "winning_moves", "deal_verdict")


def outcome_of(game: Game) -> Outcome:
    return Outcome(*(getattr(game, name) for name in Outcome._fields))


def add_up(outcomes: Iterable[tuple[Any, ...]]) -> Totals:
    """The games come in the order in which they ended, each starting with an Outcome's fields."""
    played = won = winnable_lost = winning_ms = winning_moves = streak = best_streak = 0
    times, lengths = [], []  # of unassisted wins
    for outcome in outcomes:
        played += 1
        if outcome[0] == WON:
            won += 1
            winning_ms += outcome[2]
            winning_moves += outcome[3]
            if not outcome[1]:
                times.append(outcome[2])
                lengths.append(outcome[3])
            if (streak := streak + 1) > best_streak:
                best_streak = streak
        elif outcome[0] == ABANDONED:
            winnable_lost += outcome[4] == "winnable"
            streak = 0
    return {
        "played": played,
        "won": won,
        "won_unassisted": len(times),
        "winnable_played": winnable_lost + won,
        "winning_ms": winning_ms,
        "winning_moves": winning_moves,
        "best_time_ms": min(times) if times else None,
        "fewest_moves": min(lengths) if lengths else None,
        "current_streak": streak,
        "best_streak": best_streak,
    }


def add_up_scored(rows: Sequence[tuple[Any, ...]]) -> Totals:
    """The same, for rows that go on with a win's score, a sum for the bank and an accuracy."""
    scores = [row[5] for row in rows if row[0] == WON and not row[1]]
    bank = sum(row[6] for row in rows)
    accuracies = [each for row in rows for each in row[7:8] if each is not None]
    return add_up(rows) | {
        "best_score": max(scores, default=None),
        "vegas_bank": bank,
        "analyzed": len(accuracies),
        "accuracy": sum(accuracies),
    }


def scored_row(game: Game) -> tuple[Any, ...]:
    return (*outcome_of(game), game.winning_score, game.vegas if game.passes else 0, game.accuracy)


def game_totals(game: Game) -> Totals:
    return add_up_scored([scored_row(game)] if game.counts else [])


def scored_rows(games: GameQuerySet, *, limited: bool) -> "QuerySet[Game, Any]":
    """Each ends with its draw and passes. Unlimited games are read from the index alone."""
    chosen = games.filter(passes__gt=0) if limited else games.filter(passes=0)
    bank = F("vegas") if limited else Value(0)
    return chosen.values_list(*INDEXED, "winning_score", bank, "accuracy", "draw", "passes")
