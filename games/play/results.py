"""Keeps every stored total equal to a recount of the games. Callers hold the player's lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import TypeVar

from django.utils import timezone

from games.engine.ruleset import RULESETS
from games.models import Game, Player, PublicResult, Result, mode

from . import recounts, site_totals
from .site_totals import LONGEST_TIME_MS as LONGEST_TIME_MS
from .site_totals import MOST_MOVES as MOST_MOVES
from .site_totals import SHARDS as SHARDS
from .site_totals import TIME_STEP_MS as TIME_STEP_MS
from .site_totals import Tally as Tally
from .totals import SUMS, Totals, add_up_scored, game_totals

Row = TypeVar("Row", Result, PublicResult)

_NOTHING = add_up_scored([])


@contextmanager
def counting(game: Game) -> Iterator[None]:
    """Count whatever the block does to the game."""
    counted, ended_at = game.counts, game.ended_at
    before, share = game_totals(game), site_totals.share_of(game)
    yield
    if game.counts and not counted:
        game.just_started = True
        earlier = Game.objects.filter(player=game.player_id, deal=game.deal, **mode(game.ruleset))
        game.first_try = not (game.imported_from or earlier.filter(first_try=True).exists())
    after, ends = game_totals(game), game.counts and game.is_over and not ended_at
    if not ends and all(after[name] == before[name] for name in SUMS):
        return
    since = Player.objects.values_list("stats_since", flat=True).get(pk=game.player_id)
    _update_own(game, _kept(before, ended_at, since), _kept(after, game.ended_at, since), ends)
    if ends and not game.imported_from:
        records = _row(PublicResult, game)
        _add_ending(records, game, site_totals.as_public(after))
        _save(records)
    site_totals.replace(game.player_id, game.ruleset, [share], [site_totals.share_of(game)])


def recount(player: Player) -> None:
    """Rebuild a player's results from their games. This one needs no lock."""
    recounts.mark_stale(player.pk, RULESETS)
    recounts.settle(player.pk)


def withdraw(player: Player, games: list[Game] | None = None) -> None:
    """Take games that are about to be erased, by default all, out of the public figures."""
    leaving = list(player.games.all()) if games is None else games
    for ruleset in {game.ruleset for game in leaving}:
        shares = [site_totals.share_of(game) for game in leaving if game.ruleset == ruleset]
        site_totals.replace(player.pk, ruleset, shares, [])


def _kept(totals: Totals, ended_at: datetime | None, since: datetime | None) -> Totals:
    return _NOTHING if since and ended_at and ended_at <= since else totals


def _update_own(game: Game, before: Totals, after: Totals, ends: bool) -> None:
    result = _row(Result, game)
    for name in SUMS:
        setattr(result, name, getattr(result, name) + after[name] - before[name])
    if ends and after["played"]:
        _add_ending(result, game, after)
    _save(result)


def _row(model: type[Row], game: Game) -> Row:
    key = {"player_id": game.player_id, **mode(game.ruleset)}
    return model.objects.filter(**key).first() or model(**key, last_ended_at=recounts.NEVER)


def _add_ending(row: Row, game: Game, ending: Totals) -> None:
    for name, pick in (("best_time_ms", min), ("fewest_moves", min), ("best_score", max)):
        values = (getattr(row, name), ending[name])
        setattr(row, name, pick((value for value in values if value is not None), default=None))
    if row.last_ended_at and game.ended_at and game.ended_at > row.last_ended_at:
        row.current_streak = row.current_streak + 1 if game.status == Game.Status.WON else 0
        row.best_streak = max(row.best_streak, row.current_streak)
        row.last_ended_at = game.ended_at
    else:  # a game that ended offline may belong in the middle of a streak
        row.stale_at = timezone.now()


def _save(row: Row) -> None:
    if row.stale_at:  # so that a recount which is under way does not stand
        row.stale_at = recounts.later_than(row.stale_at)
    row.save()
