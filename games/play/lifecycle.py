"""Where a game starts, wins and ends, whichever way it comes. The frame counts what these do."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.engine.score import bonus
from games.models import Game

from . import clock, tries
from .changes import Change

Status = Game.Status


def make_current(change: Change, game: Game, at: datetime) -> None:
    """The game that was in play is left at that moment."""
    if (previous := change.current) and not previous.is_over and previous is not game:
        end(previous, min(max(at, previous.started_at or previous.created_at), change.now))
    change.player.current_game_id = change.take(game).pk


def begin(game: Game, at: datetime) -> None:
    """A game counts from its first move. A device that was offline may have made that earlier."""
    game.started_at = min(at, game.started_at or at)


def end(game: Game, at: datetime) -> None:
    """It is won if its cards are all up, and otherwise left."""
    game.ended_at = at
    game.version += 1
    if game.position.won:
        game.status, game.deal_verdict = Status.WON, "winnable"
        game.winning_ms, game.winning_moves = game.elapsed_ms, game.cursor
        game.winning_score, game.ticking_since = game.standard + bonus(game.elapsed_ms), None
    else:
        game.status = Status.ABANDONED
        clock.tick(game, at)
    move_back(game, at)
    if game.challenge_id:  # a device's word on the time is not taken in a race
        game.finished_at = game.finished_at or timezone.now()


def reopen(game: Game) -> None:
    """For a game that was left here, and has gone on elsewhere."""
    tries.keep(game)
    game.status, game.ended_at = Status.PLAYING, None
    game.version += 1
    seen = Game.objects.filter(player=game.player_id, studied=True, deck=game.deck)
    game.assisted = game.assisted or game.studied or seen.exists()


def move_back(game: Game, latest: datetime) -> None:
    """Times that a fast clock wrote, which has since been put right."""
    if game.started_at and game.started_at > latest:
        game.started_at = latest - timedelta(milliseconds=game.elapsed_ms)
    game.created_at = min(game.created_at, game.started_at or latest)
