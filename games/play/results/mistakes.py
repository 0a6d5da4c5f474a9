"""Counts of a game's mistakes. The frame adds them up, so that no request reads a whole history."""

from collections import Counter

from django.db.models import Count

from games.models import Game, GameQuerySet, Mistake
from games.solver.findings import name_of


def recount(game: Game) -> None:
    """Call this inside the frame, after a change to the game's mistakes or to which are solved."""
    found = list(Mistake.objects.filter(game=game))
    game.mistake_counts = dict(Counter(_kind(each.reason, each.cause) for each in found)) or None
    game.open_mistakes = sum(is_open(each, game) for each in found) or None


def is_open(mistake: Mistake, game: Game) -> bool:
    """Whether a drill can still put it right."""
    may_make_a_drill = mistake.reason != "left_game" and mistake.drill != {}
    return may_make_a_drill and mistake.move not in (game.solved or ())


def by_kind(games: GameQuerySet) -> dict[str, int]:
    found = Mistake.objects.filter(game__in=games).values_list("reason", "cause")
    return {_kind(reason, cause): count for reason, cause, count in found.annotate(Count("pk"))}


def parts_of(kind: str) -> dict[str, str]:
    reason, _, cause = kind.partition("/")
    return {"reason": reason, "cause": cause or name_of(reason)}


def _kind(reason: str, cause: str) -> str:
    """What mistakes are counted under: the reason, and the cause where it says more."""
    return reason if cause == name_of(reason) else f"{reason}/{cause}"
