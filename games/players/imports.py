"""Loading games from an export. They count for their player, and in no public figure."""

import uuid
from collections import Counter
from collections.abc import Sequence
from copy import copy
from typing import Any, NamedTuple

from django.utils import timezone

from games import rows
from games.engine import notation
from games.engine.ruleset import Ruleset
from games.models import COUNTERS, Game, mode
from games.models import Move as MoveRow
from games.play import advised, copies, history, lifecycle, usage
from games.play.changes import Change, changing, quietly
from games.play.results import recounts
from games.push import events

from . import announcements, batches, options, practice, progress

MOVES_A_BATCH = 1000  # a row costs more to write than to delete
_AS_GIVEN = ("kind", "deal", "date", "assisted", "studied", "elapsed_ms", "accuracy", *COUNTERS)


class Exported(NamedTuple):
    """A game from a file, whose moves have been found legal."""

    facts: dict[str, Any]
    moves: str  # as text, which takes a tenth of the memory
    redo: str
    length: int

    @property
    def origin(self) -> uuid.UUID:
        origin: uuid.UUID = self.facts.get("imported_from") or self.facts["id"]
        return origin


class Built(NamedTuple):
    game: Game
    moves: list[history.NewMove]
    is_left_out: bool  # by a fresh start where it comes from


def load(player_id: int, games: Sequence[Exported], *, keep_game: bool) -> Counter[str]:
    """Counts what became of them. If it is cut short, loading the file again adds the rest."""
    done: Counter[str] = Counter()
    for batch in batches.in_batches(games, MOVES_A_BATCH):
        # Replayed before the lock, and looked for again under it.
        if built := [_built(player_id, each) for each in _with_news(player_id, batch)]:
            usage.require_room_to_import()
            with batches.giving_way(), changing(player_id) as change:
                origins = [each.game.origin for each in built]
                held = {game.origin: game for game in change.player.games.with_origin(origins)}
                # Lines that were kept apart come first, so that a merge finds them.
                for each in sorted(built, key=lambda each: not copies.may_be_side_line(each.game)):
                    done.update(_store(change, each, held.get(each.game.origin), keep_game))
    recounts.settle(player_id)
    return done


def adopt(player_id: int, file: dict[str, Any]) -> None:
    """The file's settings, where the player has none of their own, and how its drills stand."""
    chosen = file["options"]
    with quietly(player_id) as change:
        player = change.player
        unusual = {name: value for name, value in chosen.items() if value != options.DEFAULTS[name]}
        player.options = unusual | player.options
        progress.add(player, file["drills"])
        practice.adopt(player, file["repeats"])
        announcements.add(player, file["announced"])
        if not (player.stats_since or player.games.counted().exists()):
            player.stats_since = file.get("stats_since")
    events.send_to_player(player_id, {"type": "options", "options": options.of(player)})


def _with_news(player_id: int, games: list[Exported]) -> list[Exported]:
    """Leaves out the games whose every move the player has already."""
    by_origin = {each.origin: each for each in games}
    held = Game.objects.filter(player=player_id).with_origin(list(by_origin))
    lines = history.whole_lines(held)
    known = set()
    for game in held:
        line, exported = lines[game.pk][: game.cursor], by_origin[game.origin]
        is_as_far = game.started_at or not exported.facts["started_at"]
        if is_as_far and copies.continues(line, exported.moves.split()):
            known.add(game.origin)
    return [each for origin, each in by_origin.items() if origin not in known]


def _built(player_id: int, exported: Exported) -> Built:
    facts = exported.facts
    game = Game(
        player_id=player_id,
        imported_from=exported.origin,
        deck=notation.format_deck(facts["deck"]),
        **mode(Ruleset.of(facts)),
        level=facts.get("level") or "",
        zone=facts.get("tz") or "",
        deal_verdict=facts.get("deal_verdict") or "",
        solved=facts.get("solved") or None,
        created_at=facts.get("dealt_at") or facts["started_at"] or timezone.now(),
        **{name: facts[name] for name in _AS_GIVEN if name in facts},
    )
    game.position = game.dealt
    moves = history.rows_for(game, notation.parse_moves(exported.moves))
    moves += history.rows_for(copy(game), notation.parse_moves(exported.redo))
    advised.note_numbers(game, exported.moves.split(), facts.get("advised", ()))
    game.length = game.added_moves = len(moves)
    if facts["started_at"]:
        lifecycle.begin(game, facts["started_at"])
    if facts["ended_at"]:
        lifecycle.end(game, facts["ended_at"])
    else:
        game.status = facts["status"]
    return Built(game, moves, facts["left_out"])


def _store(change: Change, built: Built, held: Game | None, keep_game: bool) -> Counter[str]:
    game, done = change.take(built.game), Counter(added=1)
    if not built.is_left_out and game.is_left_out(change.player.stats_since):
        game.counts_despite = change.player.stats_since
    if held:
        line = [move.text for move in built.moves[: game.cursor]]
        is_apart = copies.merge(change, change.take(held), game, line)
        if not change.holds(game):
            return Counter()
        done["kept_apart" if is_apart else "continued"] = 1
    rows.insert_as(MoveRow, built.moves)
    if not game.is_over and (own := change.current) is not game:
        is_at_stake = own is not None and own.is_at_stake
        done["left"] = int(is_at_stake and game.is_at_stake)
        if is_at_stake and (keep_game or not game.is_at_stake):
            lifecycle.end(game, change.now)
        else:
            lifecycle.make_current(change, game, change.now)
    return done
