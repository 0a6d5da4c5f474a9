"""What the routes of games accept and answer."""

from datetime import date
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers as s

from games.api.common.cursors import paging_fields
from games.api.common.fields import (
    Choice,
    Patterned,
    day_field,
    deal_field,
    level_field,
    moves_field,
    passes_field,
    posted_field,
)
from games.api.common.queries import InModes
from games.api.common.serializers import (
    Body,
    Command,
    Repeatable,
    Reply,
    allow_one_of,
    passes_used,
    strings,
)
from games.api.reviews.serializers import Analysis
from games.deals import daily
from games.engine.deal_formats import Posted
from games.engine.ruleset import DRAW_MODES
from games.models import Game

from . import inclusions
from .summary import Summary


class Origin(Body):
    game = s.UUIDField(help_text="One of the caller's ended games.")
    moves = s.IntegerField(min_value=0, help_text="How many of its moves are made.")


class NewGame(Repeatable):
    draw = Choice(DRAW_MODES, required=False)
    kind = Choice(["random", "winnable", "daily"], required=False)
    date = day_field(required=False, help_text="Of a daily deal. The caller's today by default.")
    deal = deal_field(required=False)
    deck = posted_field(required=False, help_text="Or a deal as columns, digits, piles or a link.")
    passes = passes_field()
    level = level_field(allow_null=True, help_text="A winnable deal that is this hard.")
    origin = Origin(required=False, help_text="Try again from there, in a game that never counts.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        for name in ("kind", "deal", "deck", "level", "draw", "passes"):
            allow_one_of(attrs, "origin", name)
        allow_one_of(attrs, "kind", "deal", "deck")
        if attrs.get("level"):
            allow_one_of(attrs, "level", "deal", "deck")
            if attrs.get("kind", "winnable") != "winnable":
                raise s.ValidationError({"level": _("Only a winnable deal has a level.")})
        require_daily_for_date(attrs)
        return _as_posted(attrs.pop("deck"), attrs) if "deck" in attrs else attrs


def _as_posted(deal: Posted, attrs: dict[str, Any]) -> dict[str, Any]:
    """The mode that a link names stands, unless the body names another."""
    mode = deal.ruleset._asdict() if deal.ruleset else {}
    cards = {"deal": deal.number} if deal.number else {"deck": deal.deck}
    return mode | attrs | cards


class Pasted(Body):
    text = posted_field()


def require_daily_for_date(attrs: dict[str, Any]) -> None:
    if "date" in attrs and attrs.get("kind") != "daily":
        raise s.ValidationError({"date": _("Only a daily deal has a date.")})


def checked_day(day: date, last: date, field: str = "date") -> date:
    if daily.FIRST_DAY <= day <= last:
        return day
    message = _("Daily deals run from %(first)s to %(last)s.")
    raise s.ValidationError({field: message % {"first": daily.FIRST_DAY, "last": last}})


class Play(Command):
    moves = moves_field()


class Undo(Command):
    to = s.IntegerField(
        required=False, allow_null=True, min_value=0, help_text="The move count to go back to."
    )


class Heartbeat(Command):
    running = s.BooleanField(help_text="Whether the tab is visible.")
    tab = s.CharField(default="", max_length=64, allow_blank=True)


class ReadDeal(Reply):
    deck = s.CharField()
    deal = s.IntegerField(allow_null=True)
    draw = s.IntegerField(allow_null=True, help_text="Null unless the text names a mode.")
    passes = passes_used()


class PastGame(Summary):
    line = strings(required=False, help_text="With `include=moves`: the moves as they stand.")
    analysis = Analysis(
        required=False, allow_null=True, help_text="With `include=analysis`. Null until it is made."
    )


class History(Reply):
    results = PastGame(many=True)
    next = s.CharField(allow_null=True, help_text="The URL of the next page.")


class HistoryQuery(InModes):
    status = Choice(Game.Status.values, required=False)
    counted = s.BooleanField(default=False, help_text="Only those in the statistics.")
    include = Patterned("(moves|analysis)(,(moves|analysis))?", help_text="As in moves,analysis.")
    locals().update(paging_fields(50))

    def validate_include(self, text: str) -> list[str]:
        part = Choice(list(inclusions.FIELDS))
        return [part.run_validation(each) for each in text.lower().replace(",", " ").split()]

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.get("format") == "csv" and "analysis" in attrs.get("include", ()):
            raise s.ValidationError(
                {"include": _("An analysis does not fit in CSV. Ask for JSON.")}
            )
        return super().validate(attrs)
