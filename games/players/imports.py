"""Loading games from an export. They count for their player, and in no public figure."""

import uuid
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from games import rows
from games.engine import notation
from games.engine.score import bonus
from games.models import Analysis, AwaitedVerdict, Game, Player
from games.models import Move as MoveRow
from games.play import dealing, endings, history, push, recounts, usage
from games.play.snapshot import current_snapshot

from . import options, progress, steps

MOVES_A_STEP = 1000  # a row costs more to write than to delete
_AS_GIVEN = ("draw", "kind", "deal", "date", "status", "assisted", "elapsed_ms", "hints", "undos")
_TIMES = ("started_at", "ended_at")


class Exported(NamedTuple):
    """A game from a file, whose moves have been found legal."""

    facts: dict[str, Any]
    moves: str  # as text, which takes a tenth of the memory
    length: int


def already_held(player_id: int, origins: list[uuid.UUID]) -> list[Game]:
    own = Game.objects.filter(player=player_id)
    return [*own.filter(pk__in=origins), *own.filter(imported_from__in=origins)]


def load(player_id: int, games: Sequence[Exported]) -> int:
    """Gives how many were new. If it is cut short, loading the file again adds the rest."""
    added = 0
    for step in steps.in_steps(games, MOVES_A_STEP):
        origins = {_origin(each): each for each in step}
        for game in already_held(player_id, list(origins)):
            origins.pop(game.origin, None)
        # Replayed before the lock, and looked for again under it.
        if built := [_built(player_id, each) for each in origins.values()]:
            with steps.giving_way():
                added += _store(Player.objects.locked(player_id), built)
    recounts.settle(player_id)
    if added:
        push.push(player_id, push.game_message(current_snapshot(player_id)))
    return added


def adopt(
    player_id: int, chosen: options.Options, stats_since: datetime | None, drills: list[str]
) -> None:
    """The file's settings, where the player has none of their own, and its solved drills."""
    with transaction.atomic():
        player = Player.objects.locked(player_id)
        unusual = {name: value for name, value in chosen.items() if value != options.DEFAULTS[name]}
        player.options = unusual | player.options
        player.save(update_fields=["options"])
        progress.add(player, drills)
    push.push(player_id, {"type": "options", "options": options.of(player)})
    if stats_since and not (player.stats_since or player.games.counted().exists()):
        recounts.start_afresh(player_id, stats_since)


def _origin(exported: Exported) -> uuid.UUID:
    origin: uuid.UUID = exported.facts.get("imported_from") or exported.facts["id"]
    return origin


def _built(player_id: int, exported: Exported) -> tuple[Game, list[MoveRow]]:
    facts = exported.facts
    game = Game(
        player_id=player_id,
        imported_from=_origin(exported),
        deck=notation.format_deck(facts["deck"]),
        passes=facts.get("passes") or 0,
        level=facts.get("level") or "",
        deal_verdict=facts.get("deal_verdict") or "",
        solved=facts.get("solved") or None,
        accuracy=facts.get("accuracy"),
        created_at=facts.get("dealt_at") or facts["started_at"] or timezone.now(),
        **{name: facts[name] for name in (*_AS_GIVEN, *_TIMES) if name in facts},
    )
    game.position = game.dealt
    moves = history.rows_for(game, notation.parse_moves(exported.moves))
    if game.status == Game.Status.WON:
        game.winning_ms, game.winning_moves = game.elapsed_ms, game.cursor
        game.winning_score, game.deal_verdict = game.standard + bonus(game.elapsed_ms), "winnable"
    return game, moves


def _store(player: Player, built: list[tuple[Game, list[MoveRow]]]) -> int:
    usage.require_room(player)
    held = {game.origin for game in already_held(player.pk, [game.origin for game, _ in built])}
    new = [(game, moves) for game, moves in built if game.origin not in held]
    ended = []
    for game, _ in new:
        usage.add(player, usage.GAME_BYTES + usage.MOVE_BYTES * game.length)
        game.added_moves = 0
        if game.is_over:
            ended.append(game)
        elif (own := player.current_game) and own.started_at and not own.is_over:
            game.status, game.ended_at = Game.Status.ABANDONED, timezone.now()
            ended.append(game)
        else:
            dealing.make_current(player, game)
    _store_ended(player, ended)
    if moves := [move for _, own_moves in new for move in own_moves]:
        rows.insert(*moves)
    recounts.mark_stale(player.pk, {game.ruleset for game, _ in new}, public=False)
    player.save(update_fields=usage.FIELDS)
    return len(new)


def _store_ended(player: Player, games: Iterable[Game]) -> None:
    counted = [game for game in Game.objects.bulk_create(games) if game.counts]
    Analysis.objects.bulk_create(Analysis(game=game) for game in counted)
    AwaitedVerdict.objects.bulk_create(
        AwaitedVerdict(game=game, player=player, deck=game.deck)
        for game in counted
        if not game.deal_verdict
    )
    endings.hold_verdicts(player, player.current_game)
