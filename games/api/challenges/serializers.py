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
from games.engine.ruleset import DRAW_MODES, PASS_LIMITS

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


class Standing(Reply):
    """What the CSV has of an entry."""

    rank = s.IntegerField(help_text="Equal entries share one.")
    name = s.CharField()
    status = s.ChoiceField(STATUSES)
    elapsed_ms = s.IntegerField(
        help_text="On the race's clock, as the entrant's snapshot has it in `race`."
    )
    cards_up = s.IntegerField()
    moves = s.IntegerField()
    undos = s.IntegerField()
    played_before = s.BooleanField(help_text="The entrant had had these cards before.")
    host = s.BooleanField()
    bot = s.BooleanField()


class Entry(Standing):
    id = s.UUIDField()
    you = s.BooleanField()
    namesake = s.IntegerField(allow_null=True, help_text="Numbers entrants of one name, from 1.")
    can_start = s.BooleanField(help_text="The host, or whoever asked for this rematch.")
    present = s.BooleanField(allow_null=True, help_text="A socket is open. Null after the start.")


class Challenge(Reply):
    id = s.UUIDField()
    url = s.CharField()
    draw = s.ChoiceField(DRAW_MODES)
    passes = passes_used()
    level = level_known()
    start = s.ChoiceField(models.Challenge.Start.values)
    created_at = s.DateTimeField()
    starts_at = s.DateTimeField(allow_null=True, help_text="Null until it is started.")
    closes_at = s.DateTimeField()
    rematch = s.UUIDField(allow_null=True, help_text="Null for anyone but an entrant.")
    now = s.DateTimeField(help_text="Of two copies of a challenge, keep the later.")
    entries = Entry(many=True)


class OwnChallenge(Challenge):
    news = s.IntegerField(help_text="Since seen/: the others' ended tries, and 1 if `invited`.")
    invited = s.BooleanField(help_text="The caller has not come to this rematch or start.")


class News(Reply):
    news = s.IntegerField(help_text="The sum over the caller's challenges.")


class DealInMode(Body):
    deal = deal_field()
    draw = Choice(DRAW_MODES, default=1)
    passes = Choice(PASS_LIMITS, required=False, help_text="Unlimited by default.")


class Preview(Reply):
    elapsed_ms = s.IntegerField(allow_null=True, help_text="Null if the caller has no such win.")


class Challenges(Reply):
    results = OwnChallenge(many=True)
    next = s.CharField(allow_null=True, help_text="The URL of the next page.")


class EntryReplay(Line):
    name = s.CharField()
    draw = s.ChoiceField(DRAW_MODES)
    passes = passes_used()
    deck = s.CharField()
