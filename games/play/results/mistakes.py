"""Counts of a game's mistakes. The frame adds them up, so that no request reads a whole history."""

from collections import Counter

from django.db.models import Count

from games.models import Game, GameQuerySet, Mistake


def recount(game: Game) -> None:
    """Call this inside the frame, after a change to the game's mistakes or to which are solved."""
    found = list(Mistake.objects.filter(game=game))
    game.mistake_counts = dict(Counter(each.reason for each in found)) or None
    game.open_mistakes = sum(is_open(each, game) for each in found) or None


def is_open(mistake: Mistake, game: Game) -> bool:
    """Whether a drill can still put it right."""
    may_make_a_drill = mistake.reason != "left_game" and mistake.drill != {}
    return may_make_a_drill and mistake.move not in (game.solved or ())


def by_reason(games: GameQuerySet) -> dict[str, int]:
    found = Mistake.objects.filter(game__in=games).values_list("reason")
    return dict(found.annotate(Count("pk")))
