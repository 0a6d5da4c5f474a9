"""What a client that has the rules itself sends and is told."""

from datetime import timedelta
from typing import Any

from rest_framework import serializers as s

from games.api.common.fields import (
    BoundedList,
    Choice,
    advised_field,
    day_field,
    deal_field,
    deck_field,
    device_zone_field,
    level_field,
    moves_field,
    passes_field,
)
from games.api.common.serializers import (
    Body,
    Command,
    OfAGame,
    Reply,
    allow_one_of,
    counters_shown,
    counters_taken,
    level_known,
    passes_used,
    report_times,
    require,
    strings,
    zone_shown,
)
from games.api.common.snapshot import Snapshot
from games.deals import daily
from games.engine.ruleset import DRAW_MODES
from games.models import Game

from .serializers import checked_day, require_daily_for_date


class Replaced(Body):
    id = s.UUIDField()
    version = s.IntegerField()


class Mode(Body):
    draw = Choice(DRAW_MODES)
    passes = passes_field()


class Place(Body):
    replaces = Replaced(required=False, allow_null=True, help_text="The game left for this one.")
    ended = s.BooleanField(default=False, help_text="It has been won or left since.")


class Start(Mode, Place):
    kind = Choice(Game.Kind.values)
    deal = deal_field(required=False)
    deck = deck_field(required=False, help_text="Of a custom game.")
    date = day_field(required=False, help_text="Of a daily deal.")
    dealt_at = s.DateTimeField()
    beside = s.BooleanField(
        default=False, help_text="With `ended`: it becomes current only in place of `replaces`."
    )
    origin = s.UUIDField(required=False, help_text="Its first id, if that was another.")
    after = s.UUIDField(required=False, help_text="The game played before it.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        allow_one_of(attrs, "deal", "deck")
        require(attrs, "deck" if attrs["kind"] == "custom" else "deal")
        require_daily_for_date(attrs)
        if "date" in attrs:  # a device holds the next day's deals too
            checked_day(attrs["date"], daily.latest_day() + timedelta(1))
        return attrs


class Sync(Command):
    device = s.UUIDField(required=False, help_text="From session/: who played this.")
    start = Start(required=False, help_text="In place of `version`, for a game that is new to us.")
    tz = device_zone_field("With `start`: where it was dealt. The option `tz` by default.")
    reopen = Place(required=False, help_text="With `version`, for a game that was abandoned.")
    reported_at = s.IntegerField(
        required=False, help_text="From the last reply, or 0. If we lack it, 409 `restored`."
    )
    position = s.CharField(
        required=False,
        max_length=200,
        help_text="At `version`. If ours differs, 409 `stale_version`.",
    )
    keep = s.IntegerField(min_value=0, help_text="How many moves of the line stay.")
    moves = moves_field(fewest=0, default=list, help_text="The moves that follow those.")
    cursor = s.IntegerField(min_value=0, help_text="How many of them all are not undone.")
    status = Choice(["playing", "paused", "abandoned"], default="playing")
    elapsed_ms = s.IntegerField(min_value=0, default=0)
    running = s.BooleanField(default=False, help_text="Whether the tab is visible.")
    tab = s.CharField(default="", max_length=64, allow_blank=True)
    started_at = s.DateTimeField(required=False, help_text="The first move; else now.")
    ended_at = s.DateTimeField(required=False, help_text="The end; else now.")
    locals().update(counters_taken(required=False))
    assisted = s.BooleanField(required=False, help_text="It was, in another copy.")
    advised = advised_field(help_text="The numbers in the line of any of `moves` that were hints.")
    own_clock = s.BooleanField(
        required=False, help_text="Take `elapsed_ms` even if it is less than the stored time."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        allow_one_of(attrs, "version", "start")
        allow_one_of(attrs, "reopen", "start")
        if "start" not in attrs:
            require(attrs, "version")
        return attrs


class Needed(Mode):
    kind = Choice(["winnable", "daily"])
    level = level_field(allow_null=True)
    date = day_field(required=False, help_text="Of a daily deal. `today` by default.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        require_daily_for_date(attrs)
        return attrs


class Restock(Body):
    used = BoundedList(deal_field(), 100, default=list, help_text="Deals not to offer again.")
    modes = BoundedList(Mode(), 6, default=list, help_text="To hold besides the unlimited ones.")
    need = Needed(required=False, help_text="A deal to wait for, if it is not in stock.")
    today = day_field(required=False, help_text="The device's date. The next day's deals come too.")


class Record(OfAGame):
    game = Snapshot()
    origin = s.UUIDField(help_text="Its first id, which is the same in every copy.")
    deck = s.CharField()
    tz = zone_shown()
    line = strings(help_text="With the moves that Redo would bring back, after `game.moves`.")
    elapsed_ms = s.IntegerField(help_text="As stored, with no silence added.")
    device = s.UUIDField(help_text="The caller's credential.")
    reports = report_times()
    advised = s.ListField(child=s.IntegerField(), help_text="The moves that were ours, by number.")
    dealt_at = s.DateTimeField(source="created_at")
    started_at = s.DateTimeField(allow_null=True)
    ended_at = s.DateTimeField(allow_null=True)
    locals().update(counters_shown())


class Synced(Reply):
    game = Snapshot()
    current = s.BooleanField(help_text="Whether it is the player's current game.")
    elapsed_ms = s.IntegerField(help_text="As stored, with no silence added.")
    reported_at = s.IntegerField(help_text="To send with the next report. It is 0 if none came.")
    dealt_at = s.DateTimeField(help_text="As stored, like the next two.")
    started_at = s.DateTimeField(allow_null=True)
    ended_at = s.DateTimeField(allow_null=True)
    pace_ms = s.IntegerField(help_text="How long to gather moves before the next request.")
    now = s.DateTimeField()


class HeldDeal(Reply):
    draw = s.ChoiceField(DRAW_MODES)
    deal = s.IntegerField()


class HeldWinnable(HeldDeal):
    passes = passes_used()
    level = level_known()


class HeldDaily(HeldDeal):
    date = s.DateField()


class Reserve(Reply):
    winnable = HeldWinnable(many=True)
    daily = HeldDaily(many=True)
