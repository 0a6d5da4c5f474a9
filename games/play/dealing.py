"""Starting a game."""

import secrets
from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from games import rows
from games.engine import notation
from games.engine.cards import Pile
from games.engine.deal import LAST_DEAL, numbered_deck
from games.engine.moves import Move
from games.engine.ruleset import Ruleset
from games.models import DailyDeal, Game, Player, mode

from . import advised, history, lifecycle
from .changes import changing
from .snapshot import Snapshot

PROVED = (Game.Kind.WINNABLE, Game.Kind.DAILY)


class Deal(NamedTuple):
    kind: Game.Kind
    number: int | None
    deck: Pile
    day: date | None = None
    level: str = ""
    zone: str = ""  # of the device that dealt it


def numbered(number: int, kind: Game.Kind = Game.Kind.NUMBERED) -> Deal:
    return Deal(kind, number, numbered_deck(number))


def at_random() -> Deal:
    return numbered(random_number(), Game.Kind.RANDOM)


def custom(deck: Pile) -> Deal:
    return Deal(Game.Kind.CUSTOM, None, deck)


def start(
    player_id: int,
    ruleset: Ruleset,
    chosen: Deal,
    request_id: str | None = None,
    moves: Sequence[Move] = (),
    advised_moves: Sequence[int] = (),
) -> Snapshot:
    """`moves` are dealt ready made, as for a retry, and those with these numbers were ours."""
    with changing(player_id, request_id=request_id) as change:
        if not change.is_repeat:
            game = new_game(change.player, ruleset, chosen, change.now)
            history.extend(game, moves)
            advised.note_numbers(game, notation.format_moves(moves), advised_moves)
            lifecycle.make_current(change, game, change.now)
            change.subject_id = game.pk
    return change.answer()


def new_game(player: Player, ruleset: Ruleset, chosen: Deal, dealt_at: datetime) -> Game:
    """The game is not saved until a frame takes it."""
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
    if game.date:
        game.zone = chosen.zone or player.options.get("tz") or ""
    game.assisted = rows.exists(Game, "studied", player_id=player.pk, deck=game.deck)
    return game


def _day_of(chosen: Deal, ruleset: Ruleset) -> date | None:
    if chosen.kind != Game.Kind.NUMBERED or chosen.number is None or ruleset.passes:
        return None
    daily = rows.find(DailyDeal, number=chosen.number, draw=ruleset.draw)
    return daily.date if daily else None


def random_number() -> int:
    """A deal number that no restart repeats and nobody can foresee."""
    return secrets.randbelow(LAST_DEAL) + 1
