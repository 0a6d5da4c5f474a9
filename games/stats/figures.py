"""Totals as the API gives them. What has no value yet is None."""

from collections.abc import Mapping

from games.engine.ruleset import RULESETS, Ruleset
from games.models.statistics import FIGURES, STREAKS, Figure
from games.play.results.totals import NO_GAMES, Totals


def figures(totals: Totals) -> Totals:
    known = {"timed": totals["won"]} | totals  # only the site has wins that are not timed
    return {name: _value(figure, known) for name, figure in FIGURES.items()}


def _value(figure: Figure, totals: Totals) -> object:
    if not figure.over:
        return totals[figure.total]
    if not totals[figure.over]:
        return None
    return (round if figure.is_whole else float)(totals[figure.total] / totals[figure.over])


def by_name(totals: Mapping[Ruleset, Totals]) -> dict[str, Totals]:
    """The unlimited modes, and each limited one that has been played."""
    modes = {}
    for ruleset in RULESETS:
        own = totals.get(ruleset, NO_GAMES)
        if own["played"] or not ruleset.passes:
            more = (*STREAKS, "best_score", *(["vegas_bank"] if ruleset.passes else []))
            modes[ruleset.name] = figures(own) | {name: own[name] for name in more}
    return modes
