from collections.abc import Mapping

from games.engine.ruleset import RULESETS, Ruleset
from games.play.results.totals import Totals, add_up_scored


def figures(totals: Totals, **first: object) -> Totals:
    """Totals as the API gives them. What has no value yet is None."""
    played, won, analyzed = totals["played"], totals["won"], totals.get("analyzed")
    timed = won - totals.get("untimed", 0)
    return {
        **first,
        "played": played,
        "won": won,
        "win_rate": won / played if played else None,
        "best_time_ms": totals["best_time_ms"],
        "fewest_moves": totals["fewest_moves"],
        "won_unassisted": totals["won_unassisted"],
        "average_time_ms": round(totals["winning_ms"] / timed) if timed else None,
        "average_moves": totals["winning_moves"] / won if won else None,
        "winnable_played": totals["winnable_played"],
        "average_accuracy": totals["accuracy"] / analyzed if analyzed else None,
    }


def with_streaks(totals: Totals) -> Totals:
    return figures(totals) | {name: totals[name] for name in ("current_streak", "best_streak")}


def by_name(totals: Mapping[Ruleset, Totals]) -> dict[str, Totals]:
    """The unlimited modes, and each limited one that has been played."""
    modes = {}
    for ruleset in RULESETS:
        own = totals.get(ruleset) or add_up_scored([])
        if own["played"] or not ruleset.passes:
            scores = ("best_score", "vegas_bank") if ruleset.passes else ("best_score",)
            modes[ruleset.name] = with_streaks(own) | {name: own[name] for name in scores}
    return modes
