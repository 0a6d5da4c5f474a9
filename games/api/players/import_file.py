"""Checking an export that comes back."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework import serializers as s

from games.api.common import wording
from games.api.common.fields import (
    BoundedList,
    Choice,
    advised_field,
    announced_field,
    day_field,
    deal_field,
    deck_field,
    device_zone_field,
    level_field,
    moves_field,
    passes_field,
)
from games.api.common.serializers import Reply, counters_taken
from games.engine import notation
from games.engine.deal import deal, numbered_deck
from games.engine.moves import Move
from games.engine.position import Position
from games.engine.ruleset import DRAW_MODES, Ruleset
from games.models import Game
from games.play import history
from games.play.refusals import Conflict, RefusedBatchError
from games.play.syncing import EARLIEST
from games.players.imports import Exported
from games.players.practice import MAX_REPEATS
from games.players.progress import COURSE_ID, MAX_SOLVED
from games.solver.verdicts import Verdict

from .serializers import Options, Repeat

MAX_ELAPSED_MS = 10**12
MAX_GAMES = 20_000  # more than a body of exported ones has room for


class Past(s.DateTimeField):
    def __init__(self) -> None:
        super().__init__(required=False, allow_null=True)

    def to_internal_value(self, value: Any) -> datetime:
        """A doubtful time is moved to where it can be true, and never costs a game."""
        return min(max(EARLIEST, super().to_internal_value(value)), timezone.now())


class ImportedGame(s.Serializer[Any]):
    """Other fields are let through: scores are worked out anew, and later releases add more."""

    id = s.UUIDField()
    imported_from = s.UUIDField(required=False, allow_null=True)
    draw = Choice(DRAW_MODES)
    passes = passes_field()
    level = level_field(allow_null=True)
    kind = Choice(Game.Kind.values)
    deal = deal_field(required=False, allow_null=True)
    date = day_field(required=False, allow_null=True)
    tz = device_zone_field("Where a daily deal was dealt.")
    deck = deck_field()
    moves = moves_field(fewest=0, most=None)
    redo = moves_field(fewest=0, most=None, default=list)
    status = Choice(Game.Status.values)
    assisted = s.BooleanField(default=False)
    studied = s.BooleanField(default=False)
    left_out = s.BooleanField(required=False)
    deal_verdict = Choice([each.value for each in Verdict], required=False, allow_null=True)
    elapsed_ms = s.IntegerField(min_value=0, max_value=MAX_ELAPSED_MS)
    accuracy = s.IntegerField(min_value=0, max_value=100, required=False, allow_null=True)
    locals().update(counters_taken(default=0))
    solved = BoundedList(
        s.IntegerField(min_value=1, max_value=history.MAX_MOVES), 100, required=False
    )
    advised = advised_field()
    dealt_at = Past()
    started_at = Past()
    ended_at = Past()

    def validate(self, attrs: dict[str, Any]) -> Exported:
        moves, redo, number = attrs.pop("moves"), attrs.pop("redo"), attrs.get("deal")
        if (attrs["kind"] == Game.Kind.CUSTOM) != (number is None) or (
            number and numbered_deck(number) != attrs["deck"]
        ):
            raise s.ValidationError({"deal": _("This does not fit the game’s cards and moves.")})
        if len(moves) + len(redo) > history.MAX_MOVES:
            raise s.ValidationError({"moves": wording.CONFLICTS[Conflict.GAME_TOO_LONG]})
        end = _after(deal(attrs["deck"], Ruleset.of(attrs)), moves, "moves")
        _after(end, redo, "redo")
        if end.won != (attrs["status"] == Game.Status.WON):
            raise s.ValidationError({"status": _("This does not fit the game’s cards and moves.")})
        _check_times(attrs, has_moves=bool(moves))
        line, undone = (" ".join(notation.format_moves(each)) for each in (moves, redo))
        return Exported(attrs, line, undone, len(moves) + len(redo))


def _after(position: Position, moves: list[Move], field: str) -> Position:
    try:
        return history.play_all(position, moves)[0]
    except RefusedBatchError as refused:
        fault = {f"{field}.{refused.index}": wording.REFUSALS[refused.reason]}
        raise s.ValidationError(fault) from None


def _check_times(game: dict[str, Any], *, has_moves: bool) -> None:
    is_over = game["status"] in (Game.Status.WON, Game.Status.ABANDONED)
    is_started = has_moves and game["kind"] != Game.Kind.CUSTOM  # a retry is dealt with moves made
    for name, is_needed in (("started_at", is_started), ("ended_at", is_over)):
        if game.setdefault(name, None) is None and is_needed:
            raise s.ValidationError({name: _("This field is required.")})
    if not is_over:
        game["ended_at"] = None


class KnownOptions(Options):
    tz = device_zone_field("The player's time zone.")

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping):
            data = {name: value for name, value in data.items() if name in self.fields}
        return super().to_internal_value(data)


class File(s.Serializer[Any]):
    options = KnownOptions(default=dict)
    stats_since = Past()
    drills = BoundedList(s.RegexField(rf"^{COURSE_ID}$"), MAX_SOLVED, default=list)
    repeats = BoundedList(Repeat(), MAX_REPEATS, default=list)
    announced = announced_field(default=list)
    games = BoundedList(ImportedGame(), MAX_GAMES)
    keep_game = s.BooleanField(
        default=True, help_text="Of two unfinished games, the player's goes on, not the file's."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """Files of earlier releases do not say which games a fresh start left out."""
        since = attrs.get("stats_since")
        for game in attrs["games"]:
            ended = game.facts["ended_at"]
            game.facts.setdefault("left_out", bool(since and ended and ended <= since))
        return attrs


class Loaded(Reply):
    added = s.IntegerField()
    skipped = s.IntegerField(help_text="Games that the player had already.")
    continued = s.IntegerField(help_text="Of those added, games that replace a shorter copy.")
    kept_apart = s.IntegerField(
        help_text="Of those added, games whose copy here has other moves. One of the two counts."
    )
    left = s.IntegerField(help_text="Unfinished games that ended, since another goes on.")
