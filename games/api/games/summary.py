"""A game as a row of history, which an export has too."""

from collections.abc import Callable
from typing import Any

from rest_framework import serializers as s

from games.api.common.serializers import OfAGame, counters_shown, level_known, passes_used
from games.api.common.snapshot import Score
from games.engine.ruleset import DRAW_MODES
from games.models import Game
from games.play.snapshot import current_game


class Summary(OfAGame):
    id = s.UUIDField()
    draw = s.ChoiceField(DRAW_MODES)
    kind = s.ChoiceField(Game.Kind.values)
    deal = s.IntegerField(allow_null=True)
    date = s.DateField(allow_null=True)
    status = s.ChoiceField(Game.Status.values)
    moves: s.Field[Any, Any, Any, Any] = s.IntegerField(source="cursor")
    elapsed_ms = s.IntegerField()
    assisted = s.BooleanField()
    deal_verdict = s.CharField(allow_null=True)
    started_at = s.DateTimeField(allow_null=True)
    ended_at = s.DateTimeField(allow_null=True)
    passes = passes_used(source="ruleset.passes")
    level = level_known()
    score = Score()
    accuracy = s.IntegerField(allow_null=True, help_text="Null until the game is analyzed.")
    locals().update(counters_shown())

    @classmethod
    def rows(
        cls,
        player_id: int,
        games: list[Game],
        given: Callable[[Game], dict[str, Any]] = lambda _: {},
    ) -> list[dict[str, Any]]:
        """With no verdict on a deal that the player has in play."""
        current = current_game(player_id)
        hidden = {current.deck: {"deal_verdict": None}} if current and not current.is_over else {}
        return [cls.of(game, **given(game), **hidden.get(game.deck, {})) for game in games]
