"""Whether a player is getting better, and what costs them most, from their latest games alone."""

from collections import defaultdict
from math import hypot
from typing import Any, NamedTuple

from games.engine.ruleset import Ruleset
from games.models import Game, Mistake, mode

from . import strength
from .personal import counted

GAMES_A_SIDE = 50  # at most, on each side of the comparison of strengths
HABIT_GAMES_A_SIDE = 20
# Only so many games are looked through, so that a history of coached ones is not read whole.
LOOKED_AT = 300
MAX_HINTS = 15


class Habit(NamedTuple):
    cause: str
    cost: float  # in wins a game
    lately: int  # times, in the later half of the games
    earlier: int  # and in as many before them


def trend(player_id: int, ruleset: Ruleset) -> dict[str, Any]:
    found = (game.chance_lost for game in _latest(player_id, mode(ruleset)))
    losses = [lost for lost in found if lost is not None][: 2 * GAMES_A_SIDE]
    side = len(losses) // 2
    lately, earlier = (strength.of_games(ruleset, losses[at : at + side]) for at in (0, side))
    if not (lately and earlier):
        lately, earlier, change = strength.of_games(ruleset, losses), None, None
    elif abs(gain := lately.value - earlier.value) <= hypot(lately.margin, earlier.margin):
        change = "unclear"
    else:
        change = "better" if gain > 0 else "worse"
    width = max(side // 2, strength.FEWEST_GAMES)
    windows = (losses[at : at + width] for at in range(len(losses) - width, -1, -1))
    return {
        "games": len(losses),
        "change": change,
        "lately": lately and lately._asdict(),
        "earlier": earlier and earlier._asdict(),
        "curve": [each.value for some in windows if (each := strength.of_games(ruleset, some))],
    }


def habits(player_id: int, query: dict[str, Any]) -> tuple[int, list[Habit]]:
    """How many analyzed games they are from, and the habits, the costliest first."""
    own_play = filter(_shows_habits, _latest(player_id, query))
    games = [game.pk for game in own_play][: 2 * HABIT_GAMES_A_SIDE]
    side = len(games) // 2
    found = Mistake.objects.filter(game__in=games, cost__gt=0)
    by_cause = defaultdict(list)
    for key, cause, cost in found.values_list("game", "cause", "cost"):
        by_cause[cause].append((games.index(key), cost))
    listed = [
        Habit(
            cause,
            round(sum(cost for _, cost in own) / 1000 / len(games), 3),
            sum(at < side for at, _ in own),
            sum(side <= at < 2 * side for at, _ in own),
        )
        for cause, own in by_cause.items()
    ]
    return len(games), sorted(listed, key=lambda each: (-each.cost, each.cause))


def _latest(player_id: int, query: dict[str, Any]) -> list[Game]:
    """Newest first."""
    games = counted(player_id, query).order_by("-started_at")
    return list(games.only("chance_lost", "accuracy", "assisted", "hints")[:LOOKED_AT])


def _shows_habits(game: Game) -> bool:
    """A game that we played for them has no mistakes, and would make any habit look rarer."""
    return game.accuracy is not None and not game.assisted and game.hints <= MAX_HINTS
