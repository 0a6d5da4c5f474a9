"""What the routes of challenges accept and answer."""

from typing import Any

from rest_framework import serializers as s

from games import models
from games.api.common.cursors import paging_fields
from games.api.common.fields import Choice, deal_field, level_field, passes_field
from games.api.common.serializers import (
    Body,
    Line,
    Repeatable,
    Reply,
    allow_one_of,
    level_known,
    passes_used,
)
from games.challenges.standings import STATUSES
from games.engine.ruleset import DRAW_MODES

from .names import NameField


class Named(Repeatable):
    name = NameField()


class NewChallenge(Named):
    start = Choice(models.Challenge.Start.values)
    draw = Choice(DRAW_MODES, required=False, help_text="The caller's option by default.")
    passes = passes_field()
    level = level_field(allow_null=True)
    deal = deal_field(required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.get("level"):
            allow_one_of(attrs, "level", "deal")
        return attrs


class Page(Body):
    locals().update(paging_fields(20))


class Entry(Reply):
    rank = s.IntegerField(help_text="Equal entries share one.")
    name = s.CharField()
    status = s.ChoiceField(STATUSES)
    elapsed_ms = s.IntegerField(
        help_text="By the server's wall clock, and for a win no less than its game's."
    )
    cards_up = s.IntegerField()
    moves = s.IntegerField()
    undos = s.IntegerField()
    played_before = s.BooleanField(help_text="The entrant had had these cards before.")
    host = s.BooleanField()
    id = s.UUIDField()
    you = s.BooleanField()


class Challenge(Reply):
    id = s.UUIDField()
    url = s.CharField()
    draw = s.ChoiceField(DRAW_MODES)
    passes = passes_used()
    level = level_known()
    start = s.ChoiceField(models.Challenge.Start.values)
    starts_at = s.DateTimeField(allow_null=True, help_text="Null until the host starts it.")
    closes_at = s.DateTimeField()
    rematch = s.UUIDField(allow_null=True, help_text="Null for anyone but an entrant.")
    now = s.DateTimeField(help_text="Of two copies of a challenge, keep the later.")
    entries = Entry(many=True)


class OwnChallenge(Challenge):
    news = s.IntegerField(help_text="The others' tries that have ended since seen/.")


class Challenges(Reply):
    results = OwnChallenge(many=True)
    next = s.CharField(allow_null=True, help_text="The URL of the next page.")


class EntryReplay(Line):
    name = s.CharField()
    draw = s.ChoiceField(DRAW_MODES)
    passes = passes_used()
    deck = s.CharField()
