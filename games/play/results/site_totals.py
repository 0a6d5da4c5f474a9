"""What each game adds to the public figures. Other players write these rows too."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import F

from games import rows
from games.engine.ruleset import Ruleset
from games.models import DealTally, Game, SiteResult, mode
from games.models.statistics import SUMS

from .totals import Totals, of_game

# Players are spread over this many site rows, so that they rarely wait for each other's.
SHARDS = 16
# A deal's spreads have a bounded number of buckets, however many people play it.
TIME_STEP_MS, LONGEST_TIME_MS = 10_000, 1_800_000
MAX_MOVES = 400
# A quicker win was sent whole by a script, and says nothing of how long one takes.
MIN_TIME_MS = 5000

Tally = tuple[int | None, int, int, str, int]  # deal, draw, passes, measure, bucket
_TALLY = ("deal", "draw", "passes", "measure", "bucket")


class Share(NamedTuple):
    sums: dict[str, int]
    tallies: list[Tally]


def share_of(game: Game) -> Share:
    if game.imported_from:
        return Share({}, [])
    totals = as_public(of_game(game))
    return Share({name: totals[name] for name in (*SUMS, "untimed")}, _tallies(game))


def as_public(one_game: Totals) -> Totals:
    if one_game["won"] and one_game["winning_ms"] < MIN_TIME_MS:
        return one_game | {"winning_ms": 0, "best_time_ms": None, "untimed": 1}
    return one_game | {"untimed": 0}


def replace(player_id: int, ruleset: Ruleset, old: Iterable[Share], new: Iterable[Share]) -> None:
    """The site's row comes first and tallies in order, so that no two writers deadlock."""
    sums: Counter[str] = Counter()
    tallies: Counter[Tally] = Counter()
    for share in new:
        sums.update(share.sums)
        tallies.update(share.tallies)
    for share in old:
        sums.subtract(share.sums)
        tallies.subtract(share.tallies)
    if changes := {name: change for name, change in sums.items() if change}:
        rows.add_to(SiteResult, mode(ruleset) | {"shard": player_id % SHARDS}, changes)
    for tally, change in sorted((+tallies).items()):
        rows.add_to(DealTally, dict(zip(_TALLY, tally, strict=True)), {"count": change})
    if taken := -tallies:
        _take_away(ruleset, taken)


def _tallies(game: Game) -> list[Tally]:
    if not game.first_try:
        return []
    marks = [("played", 0)]
    if game.status == Game.Status.WON:
        marks.append(("won", 0))
        if not game.assisted:
            marks.append(("moves", min(game.cursor, MAX_MOVES)))
        if not game.assisted and game.elapsed_ms >= MIN_TIME_MS:
            time = game.elapsed_ms - game.elapsed_ms % TIME_STEP_MS
            marks.append(("time_ms", min(time, LONGEST_TIME_MS)))
    return [(game.deal, game.draw, game.passes, *mark) for mark in marks]


def _take_away(ruleset: Ruleset, taken: Counter[Tally]) -> None:
    """In a few statements, however many tallies there are."""
    near = DealTally.objects.select_for_update().filter(
        deal__in={tally[0] for tally in taken},
        bucket__in={tally[-1] for tally in taken},
        **mode(ruleset),
    )
    emptied: list[int] = []
    lowered: dict[int, list[int]] = defaultdict(list)
    for row in near.order_by(*_TALLY).values_list("pk", "count", *_TALLY):
        if fewer := taken.get(row[2:]):
            (emptied if fewer >= row[1] else lowered[fewer]).append(row[0])
    DealTally.objects.filter(pk__in=emptied).delete()
    for fewer, keys in lowered.items():
        DealTally.objects.filter(pk__in=keys).update(count=F("count") - fewer)
