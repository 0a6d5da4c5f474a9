"""Compiles every part of the solver, or loads it, before any question is timed."""

from games.engine.deal import deal, numbered_deck
from games.engine.ruleset import Ruleset

from . import cache
from .exact.solve import solve
from .odds.advice import advise
from .odds.analysis import warm_up
from .odds.grading import grade
from .slices import finish


def prepare() -> None:
    dealt = deal(numbered_deck(1), Ruleset(3))
    with cache.filling():
        solve(dealt, 1000)
        advise(dealt)
        finish(grade(dealt, quickly=True))
        warm_up(dealt)


if __name__ == "__main__":
    prepare()
