"""Starting a game."""

from datetime import date, datetime
from typing import NamedTuple

from games.chance import random_number
from games.engine import notation
from games.engine.cards import Pile
from games.engine.deal import numbered_deck
from games.engine.moves import Move
from games.engine.ruleset import Ruleset
from games.models import DailyDeal, Game, Player, mode

from . import endings, history, writes
from .snapshot import Snapshot

PROVED = (Game.Kind.WINNABLE, Game.Kind.DAILY)


class Deal(NamedTuple):
    kind: Game.Kind
    number: int | None
    deck: Pile
    day: date | None = None
    level: str = ""


def numbered(number: int, kind: Game.Kind = Game.Kind.NUMBERED) -> Deal:
    return Deal(kind, number, numbered_deck(number))


def at_random() -> Deal:
    return numbered(random_number(), Game.Kind.RANDOM)


def custom(deck: Pile) -> Deal:
    return Deal(Game.Kind.CUSTOM, None, deck)


def start(
    player_id: int,
    draw: int,
    chosen: Deal,
    request_id: str | None = None,
    passes: int | None = None,
) -> Snapshot:
    def change(player: Player, now: datetime) -> Game:
        game = new_game(player, Ruleset(draw, passes), chosen, now)
        make_current(player, game)
        return game

    return writes.create(player_id, request_id, change)


def retry(origin: Game, moves: list[Move], request_id: str | None = None) -> Snapshot:
    """A game that never counts, with an ended game's cards and these of its moves made."""

    def change(player: Player, now: datetime) -> Game:
        game = new_game(player, origin.ruleset, custom(tuple(origin.deck.split())), now)
        make_current(player, game)
        history.extend(game, moves)
        writes.save(player, game)
        return game

    return writes.create(origin.player_id, request_id, change)


def new_game(player: Player, ruleset: Ruleset, chosen: Deal, dealt_at: datetime) -> Game:
    """Not saved yet."""
    game = Game(
        player=player,
        **mode(ruleset),
        level=chosen.level,
        kind=chosen.kind,
        deal=chosen.number,
        deck=notation.format_deck(chosen.deck),
        date=chosen.day or _day_of(chosen, ruleset),
        deal_verdict="winnable" if chosen.kind in PROVED else "",
        created_at=dealt_at,
    )
    game.position = game.dealt
    game.assisted = player.games.filter(studied=True, deck=game.deck).exists()
    return game


def _day_of(chosen: Deal, ruleset: Ruleset) -> date | None:
    if chosen.kind != Game.Kind.NUMBERED or chosen.number is None or ruleset.passes:
        return None
    days = DailyDeal.objects.filter(number=chosen.number, draw=ruleset.draw)
    return days.values_list("date", flat=True).first()


def make_current(player: Player, game: Game) -> None:
    """Save a new game, and abandon the one that was in play as of the deal."""
    previous, player.current_game = player.current_game, game
    if previous and not previous.is_over:
        left_at = max(game.created_at, previous.started_at or previous.created_at)
        writes.save(player, endings.abandon(previous, left_at), game)
    else:
        writes.save(player, game)
    endings.hold_verdicts(player, game)
