"""The query parameters that several resources accept."""

from datetime import UTC
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from games.engine.ruleset import DRAW_MODES, PASS_LIMITS
from games.models import Game

from . import datetimes
from .fields import Choice, Patterned, level_field, zone_field
from .serializers import Body

MONTH = "[0-9]{4}-(0[1-9]|1[0-2])"
MOMENT = (
    f"{MONTH}-[0-3][0-9](T[0-2][0-9]:[0-5][0-9](:[0-5][0-9](\\.[0-9]+)?)?(Z|[-+][0-9:]{{2,5}})?)?"
)


class Formatted(Body):
    format = Choice(["json", "csv"], required=False)


class Span(Formatted):
    kind = Choice(Game.Kind.values, required=False)
    level = level_field()
    since = Patterned(MOMENT, help_text="A date, or a date and time.")
    until = Patterned(MOMENT, help_text="Inclusive: a date is the whole day.")
    tz = zone_field(required=False, help_text="An IANA name or an offset. UTC by default.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        zone = attrs.setdefault("tz", UTC)
        for name in attrs.keys() & {"since", "until"}:
            try:
                attrs[name] = datetimes.read_datetime(attrs[name], zone, end_of_day=name == "until")
            except serializers.ValidationError as error:
                raise serializers.ValidationError({name: error.detail}) from error
        if attrs.keys() >= {"since", "until"} and attrs["since"] > attrs["until"]:
            raise serializers.ValidationError({"since": _("This is later than until.")})
        return attrs


class InModes(Span):
    draw = Choice(DRAW_MODES, required=False)
    passes = Choice([*map(str, PASS_LIMITS), "unlimited"], required=False)

    def validate_passes(self, passes: str) -> int:
        return 0 if passes == "unlimited" else int(passes)
