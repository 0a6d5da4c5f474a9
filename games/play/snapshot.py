"""A game as its player may see it: no face-down card is ever named."""

from typing import Any

from django.utils import timezone

from games.engine import best, finish, notation, rules
from games.engine.cards import SUITS, Card
from games.engine.moves import COLUMN_INDEX, Move
from games.engine.position import Position
from games.models import Game, Player

from . import clock, tries
from .history import MAX_MOVES

Snapshot = dict[str, Any]


def board(position: Position) -> dict[str, Any]:
    return {
        "stock": len(position.stock),
        "waste": list(position.waste),
        "foundations": dict(zip(SUITS, position.foundations, strict=True)),
        "tableau": [
            {"hidden": len(hidden), "cards": list(cards)} for hidden, cards in position.columns
        ],
    }


def cards_turned(position: Position, moves: list[Move]) -> list[list[Card]]:
    """The cards that each move turns face up. With these a page can replay it without the rules."""
    turned = []
    for move in moves:
        position, (_, source, count) = rules.play(position, move)
        pile = (
            position.columns[COLUMN_INDEX[source]].cards
            if source in COLUMN_INDEX
            else position.waste
        )
        turned.append(list(pile[len(pile) - count :]))
    return turned


def snapshot(game: Game) -> Snapshot:
    position, now = game.position, timezone.now()
    playing = game.status == Game.Status.PLAYING
    legal = rules.legal_moves(position) if playing else []
    return {
        "id": str(game.pk),
        "seq": game.seq,
        "version": game.version,
        **position.ruleset._asdict(),
        "level": game.level or None,
        "score": game.score,
        "recycles_left": position.recycles_left,
        "kind": str(game.kind),
        "deal": game.deal,
        "date": game.date and game.date.isoformat(),
        "challenge": game.raced_in and str(game.raced_in),
        "race": _race(game),
        "first_try": game.first_try,
        "status": str(game.status),
        "moves": game.cursor,
        "started": game.started_at is not None,
        "assisted": game.assisted,
        "clock": {
            "elapsed_ms": clock.elapsed_ms(game, now),
            "running": clock.is_running(game, now),
        },
        "board": None if game.status == Game.Status.PAUSED else board(position),
        "legal": notation.format_moves(legal),
        "best": best.best_places(position, legal),
        "safe": best.safe_cards(position, legal),
        "can": {
            "undo": playing and game.cursor > 0,
            "redo": playing and game.cursor < game.length,
            "finish": playing and finish.can_finish(position, MAX_MOVES - game.cursor),
        },
    }


def _race(game: Game) -> dict[str, Any] | None:
    began, end = game.timed_from, game.finished_at
    if not (game.raced_in and began):
        return None
    elapsed_ms = end and tries.race_ms(began, end, game.winning_ms)
    return {"timed_from": tries.written(began), "elapsed_ms": elapsed_ms}


def current_game(player_id: int) -> Game | None:
    return Player.objects.select_related("current_game").get(pk=player_id).current_game


def current_snapshot(player_id: int) -> Snapshot | None:
    game = current_game(player_id)
    return snapshot(game) if game else None
