"""The share of random deals that a player would win, with luck taken out.

It is Hint's share, less the chance that the player's own moves give away in a game.
docs/analysis.md has the method, and tests/benchmarks/strength.py fits the scales.
"""

from collections.abc import Mapping, Sequence
from math import hypot, sqrt
from typing import NamedTuple

from games.engine.ruleset import Ruleset

FEWEST_GAMES = 10
ERRORS_A_MARGIN = 1.96  # standard errors, for 19 times in 20
# A few good games hide the rare large loss, so the spread starts from two games with this one.
USUAL_SPREAD, USUAL_GAMES = 0.35, 2


class Scale(NamedTuple):
    best: float  # the strength of someone who gives nothing away
    slope: float  # the wins lost for each unit of chance that the analysis sees go
    doubt: float  # how far these two may be off, as a share of deals


SCALES = {
    Ruleset(1): Scale(0.749, 1.07, 0.04),
    Ruleset(3): Scale(0.52, 0.99, 0.04),
    Ruleset(1, 1): Scale(0.048, 1.2, 0.03),
    Ruleset(1, 3): Scale(0.6, 0.66, 0.06),
    Ruleset(3, 1): Scale(0.003, 1.0, 0.01),  # too few wins to fit a slope to
    Ruleset(3, 3): Scale(0.16, 0.62, 0.05),
}


class Strength(NamedTuple):
    value: float
    margin: float
    games: int


def of_totals(ruleset: Ruleset, totals: Mapping[str, int]) -> Strength | None:
    if (games := totals["rated"]) < FEWEST_GAMES:
        return None
    best, slope, doubt = SCALES[ruleset]
    mean = totals["chance_lost"] / 1000 / games
    squares = totals["chance_lost_squared"] / 1000**2 - games * mean**2
    usual = USUAL_GAMES * min(USUAL_SPREAD, sqrt(best) / 2) ** 2
    error = slope * sqrt((squares + usual) / (games - 1 + USUAL_GAMES) / games)
    value = min(max(best - slope * mean, 0), 1)
    return Strength(round(value, 3), round(hypot(ERRORS_A_MARGIN * error, doubt), 3), games)


def of_games(ruleset: Ruleset, chances_lost: Sequence[int]) -> Strength | None:
    sums = sum(chances_lost), sum(each**2 for each in chances_lost)
    names = "rated", "chance_lost", "chance_lost_squared"
    return of_totals(ruleset, dict(zip(names, (len(chances_lost), *sums), strict=True)))
