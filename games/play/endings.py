"""Winning or leaving a game, and lining it up for a verdict, a level and an analysis."""

from datetime import datetime

from django.utils import timezone

from games.engine.score import bonus
from games.models import Analysis, AwaitedVerdict, Game, Player

from . import clock, results


def win(player: Player, game: Game, now: datetime) -> None:
    """Call this inside `results.counting`, with the clock up to date."""
    game.status, game.ended_at, game.deal_verdict = Game.Status.WON, now, "winnable"
    game.winning_ms, game.winning_moves, game.ticking_since = game.elapsed_ms, game.cursor, None
    game.winning_score = game.standard + bonus(game.elapsed_ms)
    _line_up(game)
    hold_verdicts(player, game if player.current_game_id == game.pk else player.current_game)


def abandon(game: Game, now: datetime) -> Game:
    with results.counting(game):
        game.status, game.ended_at = Game.Status.ABANDONED, now
        game.version += 1
        clock.tick(game, now)
    _line_up(game)
    return game


def forget_analysis(game: Game) -> None:
    """For a game that was left, and then gained moves from a device that was offline."""
    game.accuracy = None
    game.mistakes.all().delete()
    Game.objects.filter(pk=game.pk).update(solved=None)
    Analysis.objects.filter(game=game).update(findings=None, wanted_at=None, tries=0)


def _line_up(game: Game) -> None:
    if game.challenge_id:  # a device's word on the time is not taken in a race
        game.finished_at = timezone.now()
    if game.counts:
        Analysis.objects.create(game=game)
    if game.counts and not game.level:
        AwaitedVerdict.objects.create(game=game, player_id=game.player_id, deck=game.deck)


def hold_verdicts(player: Player, current: Game | None) -> None:
    """A verdict on an earlier try would give away that of a restart that is still in play."""
    deck = current.deck if current and not current.is_over else ""
    player.awaited_verdicts.filter(held=True).exclude(deck=deck).update(held=False)
    if deck:
        player.awaited_verdicts.filter(deck=deck, held=False).update(held=True)
