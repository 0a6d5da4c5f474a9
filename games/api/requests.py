"""The bodies that routes accept."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from games.analysis import daily
from games.engine.notation import quoted
from games.engine.position import DRAW_MODES
from games.engine.posted import Posted
from games.models import Game

from .fields import (
    BoundedList,
    Choice,
    DayField,
    DealField,
    DeckField,
    MovesField,
    PostedField,
    level_field,
    passes_field,
)

MOST_COUNTED = 1_000_000  # hints or undos in one game
MAX_HELD = 50


class Body(serializers.Serializer[Any]):
    """Refuses unknown fields: a misspelled one would otherwise silently do something else."""

    def to_internal_value(self, data: Any) -> Any:
        for name in data if isinstance(data, Mapping) else ():
            if name not in self.fields:
                message = _("%(name)s is not a field here. Known fields: %(known)s.")
                known = ", ".join(self.fields) or "-"
                raise serializers.ValidationError(
                    {"non_field_errors": [message % {"name": quoted(name), "known": known}]}
                )
        return super().to_internal_value(data)


class Options(Body):
    draw = Choice(DRAW_MODES, required=False, help_text="The mode of new games.")
    winnable = serializers.BooleanField(required=False, help_text="Deal only proved deals.")
    passes = passes_field()
    level = level_field(allow_null=True, help_text="Deal only proved deals of this level.")
    scoring = Choice(
        ["none", "standard", "vegas"], required=False, help_text="What the page shows."
    )
    tap = Choice(["best", "select"], required=False)
    autoplay = serializers.BooleanField(required=False, help_text="The page plays safe cards.")
    stock_side = Choice(["left", "right"], required=False)
    stock_at_bottom = serializers.BooleanField(required=False, help_text="On an upright screen.")
    large_print = serializers.BooleanField(required=False)
    four_color = serializers.BooleanField(required=False)
    felt = Choice(["green", "blue", "wine", "slate"], required=False)
    back = Choice(["navy", "red", "teal", "plum"], required=False)
    theme = Choice(["system", "light", "dark"], required=False)
    sounds = serializers.BooleanField(required=False)
    hide_counters = serializers.BooleanField(required=False)
    letter_keys = serializers.BooleanField(required=False)


def held_field() -> BoundedList:
    text = "Every `device` that the caller holds games under."
    return BoundedList(serializers.UUIDField(), MAX_HELD, default=list, help_text=text)


class Visit(Body):
    held = held_field()
    device = serializers.UUIDField(
        required=False, allow_null=True, help_text="The one that an earlier reply named."
    )
    expires = serializers.BooleanField(
        default=False, help_text="Let this token, as a cookie does, end after 400 days unused."
    )


class MeChange(Body):
    options = Options(required=False)


class NewToken(Body):
    scope = Choice(["read", "play"], default="read")


class NewLink(Body):
    recovery = serializers.BooleanField(default=False, help_text="Last until replaced or revoked.")


def code_field() -> serializers.CharField:
    return serializers.CharField(min_length=1, max_length=200)


class Code(Body):
    code = code_field()
    held = held_field()


class Repeatable(Body):
    request_id = serializers.CharField(
        required=False,
        allow_null=True,
        min_length=1,
        max_length=64,
        trim_whitespace=False,
        help_text="A repeat with the same id changes nothing and succeeds again.",
    )


class Join(Repeatable):
    code = code_field()
    keep_game = serializers.BooleanField(
        default=False, help_text="The caller's unfinished game goes on, and the other one ends."
    )
    merge = serializers.BooleanField(
        required=False,
        help_text="Bring the caller's games, and end their other credentials. Otherwise only this "
        "credential moves. By default, true unless they have another device or a recovery link.",
    )


class Origin(Body):
    game = serializers.UUIDField(help_text="One of the caller's ended games.")
    moves = serializers.IntegerField(min_value=0, help_text="How many of its moves are made.")


class NewGame(Repeatable):
    draw = Choice(DRAW_MODES, required=False)
    kind = Choice(["random", "winnable", "daily"], required=False)
    date = DayField(required=False, help_text="Of a daily deal. Today in UTC by default.")
    deal = DealField(required=False)
    deck = PostedField(required=False, help_text="Or a deal as columns, digits, piles or a link.")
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
                raise serializers.ValidationError({"level": _("Only a winnable deal has a level.")})
        _check_date(attrs)
        return _as_posted(attrs.pop("deck"), attrs) if "deck" in attrs else attrs


def _as_posted(deal: Posted, attrs: dict[str, Any]) -> dict[str, Any]:
    """The mode that a link names stands, unless the body names another."""
    mode = deal.ruleset._asdict() if deal.ruleset else {}
    cards = {"deal": deal.number} if deal.number else {"deck": deal.deck}
    return mode | attrs | cards


class Pasted(Body):
    text = PostedField()


def allow_one_of(attrs: dict[str, Any], *names: str) -> None:
    if len(given := [name for name in names if name in attrs]) > 1:
        message = _("Send only one of these fields: %(fields)s.")
        raise serializers.ValidationError(message % {"fields": ", ".join(given)})


def _require(attrs: dict[str, Any], name: str) -> None:
    if attrs.get(name) is None:
        raise serializers.ValidationError({name: _("This field is required.")})


def _check_date(attrs: dict[str, Any]) -> None:
    if "date" in attrs and attrs.get("kind") != "daily":
        raise serializers.ValidationError({"date": _("Only a daily deal has a date.")})
    if "date" in attrs and not daily.FIRST_DAY <= attrs["date"] <= daily.today():
        message = _("Daily deals run from %(first)s to today, %(today)s in UTC.")
        raise serializers.ValidationError(
            {"date": message % {"first": daily.FIRST_DAY, "today": daily.today()}}
        )


class Command(Repeatable):
    version = serializers.IntegerField(
        required=False, allow_null=True, help_text="Refuse with 409 unless the game is at this one."
    )


class Play(Command):
    moves = MovesField()


class Undo(Command):
    to = serializers.IntegerField(
        required=False, allow_null=True, min_value=0, help_text="The move count to go back to."
    )


class Heartbeat(Command):
    running = serializers.BooleanField(help_text="Whether the tab is visible.")
    tab = serializers.CharField(default="", max_length=64, allow_blank=True)


class Replaced(Body):
    id = serializers.UUIDField()
    version = serializers.IntegerField()


class Mode(Body):
    draw = Choice(DRAW_MODES)
    passes = passes_field()


class Place(Body):
    replaces = Replaced(required=False, allow_null=True, help_text="The game left for this one.")
    ended = serializers.BooleanField(default=False, help_text="It has been won or left since.")


class Start(Mode, Place):
    kind = Choice(Game.Kind.values)
    deal = DealField(required=False)
    deck = DeckField(required=False, help_text="Of a custom game.")
    date = DayField(required=False, help_text="Of a daily deal.")
    dealt_at = serializers.DateTimeField()
    beside = serializers.BooleanField(
        default=False, help_text="With `ended`: it becomes current only in place of `replaces`."
    )
    origin = serializers.UUIDField(required=False, help_text="Its first id, if that was another.")
    after = serializers.UUIDField(required=False, help_text="The game played before it.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        allow_one_of(attrs, "deal", "deck")
        _require(attrs, "deck" if attrs["kind"] == "custom" else "deal")
        _check_date(attrs)
        return attrs


class Sync(Command):
    device = serializers.UUIDField(required=False, help_text="From session/: who played this.")
    start = Start(required=False, help_text="In place of `version`, for a game that is new to us.")
    reopen = Place(required=False, help_text="With `version`, for a game that was abandoned.")
    reported_at = serializers.IntegerField(
        required=False, help_text="From the last reply, or 0. If we lack it, 409 `restored`."
    )
    keep = serializers.IntegerField(min_value=0, help_text="How many moves of the line stay.")
    moves = MovesField(fewest=0, default=list, help_text="The moves that follow those.")
    cursor = serializers.IntegerField(min_value=0, help_text="How many of them all are not undone.")
    status = Choice(["playing", "paused", "abandoned"], default="playing")
    elapsed_ms = serializers.IntegerField(min_value=0, default=0)
    running = serializers.BooleanField(default=False, help_text="Whether the tab is visible.")
    tab = serializers.CharField(default="", max_length=64, allow_blank=True)
    started_at = serializers.DateTimeField(required=False, help_text="The first move; else now.")
    ended_at = serializers.DateTimeField(required=False, help_text="The end; else now.")
    hints = serializers.IntegerField(min_value=0, max_value=MOST_COUNTED, required=False)
    undos = serializers.IntegerField(min_value=0, max_value=MOST_COUNTED, required=False)
    assisted = serializers.BooleanField(required=False, help_text="It was, in another copy.")
    own_clock = serializers.BooleanField(
        required=False, help_text="Take `elapsed_ms` even if it is less than the stored time."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        allow_one_of(attrs, "version", "start")
        allow_one_of(attrs, "reopen", "start")
        if "start" not in attrs:
            _require(attrs, "version")
        return attrs


class Needed(Mode):
    kind = Choice(["winnable", "daily"])
    level = level_field(allow_null=True)
    date = DayField(required=False, help_text="Of a daily deal. Today in UTC by default.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        _check_date(attrs)
        return attrs


class Restock(Body):
    used = BoundedList(DealField(), 100, default=list, help_text="Deals not to offer again.")
    modes = BoundedList(Mode(), 6, default=list, help_text="To hold besides the unlimited ones.")
    need = Needed(required=False, help_text="A deal to wait for, if it is not in stock.")
