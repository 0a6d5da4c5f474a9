"""What the serializers of every resource are built from."""

from collections.abc import Callable, Mapping
from functools import cache
from operator import attrgetter
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers as s

from games.engine.notation import quoted
from games.engine.ruleset import PASS_LIMITS
from games.models import COUNTERS, Game
from games.solver.findings import Why
from games.solver.verdicts import Level
from games.stats import progress

from .habits import LESSONS

MAX_COUNTED = 1_000_000  # of each counter of one game


class Body(s.Serializer[Any]):
    """Refuses unknown fields: a misspelled one would otherwise silently do something else."""

    def to_internal_value(self, data: Any) -> Any:
        for name in data if isinstance(data, Mapping) else ():
            if name not in self.fields:
                message = _("%(name)s is not a field here. Known fields: %(known)s.")
                known = ", ".join(self.fields) or "-"
                raise s.ValidationError(
                    {"non_field_errors": [message % {"name": quoted(name), "known": known}]}
                )
        return super().to_internal_value(data)

    def run_validators(self, value: Any) -> None:
        """Bodies use `validate`. For validators, DRF would go through every field once more."""


class Repeatable(Body):
    request_id = s.CharField(
        required=False,
        allow_null=True,
        min_length=1,
        max_length=64,
        trim_whitespace=False,
        help_text="A repeat with the same id changes nothing and succeeds again.",
    )


def allow_one_of(attrs: dict[str, Any], *names: str) -> None:
    if len(given := [name for name in names if name in attrs]) > 1:
        message = _("Send only one of these fields: %(fields)s.")
        raise s.ValidationError(message % {"fields": ", ".join(given)})


def require(attrs: dict[str, Any], name: str) -> None:
    if attrs.get(name) is None:
        raise s.ValidationError({name: _("This field is required.")})


class Reply(s.Serializer[Any]):
    pass


def strings(**settings: Any) -> s.ListField:
    return s.ListField(child=s.CharField(), **settings)


def passes_used(**settings: Any) -> s.ChoiceField:
    return s.ChoiceField(PASS_LIMITS, allow_null=True, help_text="Null is unlimited.", **settings)


def level_known() -> s.ChoiceField:
    text = "Null unless it was asked for, or graded after the end."
    return s.ChoiceField([level.value for level in Level], allow_null=True, help_text=text)


def zone_shown() -> s.CharField:
    return s.CharField(source="zone", allow_null=True, help_text="Where a daily deal was dealt.")


class Line(Reply):
    moves = strings()


def report_times() -> s.ListField:
    text = "The device's latest values of `reported_at` that the server has, oldest first."
    return s.ListField(child=s.IntegerField(), help_text=text)


class OfAGame(Reply):
    @classmethod
    def of(cls, game: Game, /, **given: Any) -> dict[str, Any]:
        """Each field that is not given is read off the game by its source. Empty text is null."""
        values = ((name, given[name] if name in given else read(game)) for name, read in _of(cls))
        return {name: None if value == "" else value for name, value in values}


@cache
def _of(shape: type[OfAGame]) -> list[tuple[str, Callable[[Game], Any]]]:
    return [(name, attrgetter(str(field.source))) for name, field in shape().fields.items()]


def counters_shown() -> dict[str, s.IntegerField]:
    return {name: s.IntegerField() for name in COUNTERS}


def counters_taken(**settings: Any) -> dict[str, s.IntegerField]:
    return {
        name: s.IntegerField(min_value=0, max_value=MAX_COUNTED, **settings) for name in COUNTERS
    }


REASONS = f"One of {', '.join(Why)}. Later releases may add more."
CAUSES = f"One of {', '.join(LESSONS)}. Later releases may add more."


def theme_field(**settings: Any) -> s.CharField:
    return s.CharField(allow_null=True, help_text="The id of the drills that teach it.", **settings)


class Command(Repeatable):
    version = s.IntegerField(
        required=False, allow_null=True, help_text="Refuse with 409 unless the game is at this one."
    )


class Habit(Reply):
    cause = s.CharField(help_text=CAUSES)
    title = s.CharField()
    tip = s.CharField(allow_null=True)
    theme = theme_field()
    cost = s.FloatField(help_text="The chance that it gives away in a game, on average.")
    lately = s.IntegerField(help_text="How often it came up in the later half of the games.")
    earlier = s.IntegerField(help_text="And in as many before them.")

    @staticmethod
    def of(habit: progress.Habit) -> dict[str, Any]:
        return habit._asdict() | LESSONS[habit.cause]._asdict()
