"""Keeps every stored total equal to a recount of the games. Callers hold the player's lock."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import F, Model

from games.engine.ruleset import RULESETS
from games.models import DealTally, Game, Player, Result, SiteResult, mode

from .totals import (
    INDEXED,
    SUMS,
    Totals,
    add_up,
    add_up_scored,
    outcome_of,
    scored_row,
    scored_rows,
)

# Players are spread over this many site rows, so that they rarely wait for each other's.
SHARDS = 16
# A deal's spreads have a bounded number of buckets, however many people play it.
TIME_STEP_MS, LONGEST_TIME_MS = 10_000, 1_800_000
MOST_MOVES = 400

Tally = tuple[int | None, int, int, str, int]  # deal, draw, passes, measure, bucket


@contextmanager
def counting(game: Game) -> Iterator[None]:
    """Count whatever the block does to the game."""
    counted, was_over = game.counts, game.is_over
    before, tallied = _totals(game), Counter(_tallies(game))
    yield
    if game.counts and not counted:
        earlier = Game.objects.filter(player=game.player_id, deal=game.deal, **mode(game.ruleset))
        game.first_try = not earlier.filter(first_try=True).exists()
    after = _totals(game)
    ends = game.counts and game.is_over and not was_over
    changes = {name: after[name] - before[name] for name in SUMS if after[name] != before[name]}
    if changes or ends:
        _update_result(game, changes, after if ends else None)
        _add(SiteResult, mode(game.ruleset) | {"shard": game.player_id % SHARDS}, changes)
        _retally(Counter(_tallies(game)), tallied)


def recount(player: Player) -> None:
    """Rebuild a player's results after games from another have joined them."""
    tried = set()
    for game in player.games.filter(first_try=True).order_by("started_at"):
        if (game.deal, game.ruleset) in tried:
            _retally(Counter(), Counter(_tallies(game)))
            player.games.filter(pk=game.pk).update(first_try=False)
        tried.add((game.deal, game.ruleset))
    for ruleset in RULESETS:
        games = player.games.counted().filter(**mode(ruleset)).in_ending_order()
        if found := list(scored_rows(games, limited=bool(ruleset.passes))):
            totals = add_up_scored(found) | {"last_ended_at": None}
            Result.objects.update_or_create(player=player, **mode(ruleset), defaults=totals)


def withdraw(player: Player) -> None:
    """Take a player who is about to be erased out of the public figures."""
    for result in player.results.order_by("draw", "passes"):
        key = mode(result.ruleset) | {"shard": player.pk % SHARDS}
        _add(SiteResult, key, {name: -getattr(result, name) for name in SUMS})
    first_tries = player.games.filter(first_try=True).iterator()
    _retally(Counter(), Counter(tally for game in first_tries for tally in _tallies(game)))


def _totals(game: Game) -> Totals:
    return add_up_scored([scored_row(game)] if game.counts else [])


def _update_result(game: Game, changes: dict[str, int], ending: Totals | None) -> None:
    result, _ = Result.objects.get_or_create(player_id=game.player_id, **mode(game.ruleset))
    for name, change in changes.items():
        setattr(result, name, getattr(result, name) + change)
    if ending:
        _update_streaks(result, game)
        for name, pick in (("best_time_ms", min), ("fewest_moves", min), ("best_score", max)):
            values = (getattr(result, name), ending[name])
            setattr(result, name, pick((v for v in values if v is not None), default=None))
    result.save()


def _update_streaks(result: Result, game: Game) -> None:
    if result.last_ended_at and game.ended_at and game.ended_at > result.last_ended_at:
        result.current_streak = result.current_streak + 1 if game.status == Game.Status.WON else 0
        result.best_streak = max(result.best_streak, result.current_streak)
        result.last_ended_at = game.ended_at
        return
    # A game that ended offline may belong in the middle of a streak.
    ended = Game.objects.counted().filter(
        player=game.player_id, **mode(game.ruleset), ended_at__isnull=False
    )
    others = ended.exclude(pk=game.pk).values_list("ended_at", "started_at", *INDEXED)
    own = (game.ended_at, game.started_at, *outcome_of(game))
    in_order = sorted([*others, own], key=lambda row: row[:2])
    totals = add_up(row[2:] for row in in_order)
    result.current_streak, result.best_streak = totals["current_streak"], totals["best_streak"]
    result.last_ended_at = in_order[-1][0]


def _tallies(game: Game) -> Iterable[Tally]:
    if not game.first_try:
        return []
    marks = [("played", 0)]
    if game.status == Game.Status.WON:
        marks.append(("won", 0))
        if not game.assisted:
            time = min(game.elapsed_ms - game.elapsed_ms % TIME_STEP_MS, LONGEST_TIME_MS)
            marks += [("time_ms", time), ("moves", min(game.cursor, MOST_MOVES))]
    return [(game.deal, game.draw, game.passes, *mark) for mark in marks]


def _retally(after: Counter[Tally], before: Counter[Tally]) -> None:
    after.subtract(before)
    for tally, change in sorted(after.items()):
        if change:
            key = dict(zip(("deal", "draw", "passes", "measure", "bucket"), tally, strict=True))
            _add(DealTally, key, {"count": change})
            if change < 0:
                DealTally.objects.filter(**key, count=0).delete()


def _add(model: type[Model], key: dict[str, Any], changes: dict[str, int]) -> None:
    """Other players write these rows too, so the database does the adding."""
    if changes:
        rows = model._default_manager
        sums = {name: F(name) + change for name, change in changes.items()}
        while not rows.filter(**key).update(**sums):  # a loop, since empty tallies are deleted
            rows.bulk_create([model(**key)], ignore_conflicts=True)
