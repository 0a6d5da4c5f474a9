"""Serializer fields that read the game's notation, and say what was wrong."""

from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.engine import deal_formats, notation
from games.engine.cards import CARDS
from games.engine.deal import LAST_DEAL
from games.engine.moves import Move
from games.engine.ruleset import PASS_LIMITS
from games.play.advised import MAX_MARKS
from games.play.history import MAX_MOVES
from games.players.announcements import MAX_ANNOUNCED
from games.solver.verdicts import Level

from . import datetimes, wording

MAX_MOVES_A_REQUEST = 1000
MAX_CHARACTERS = 100_000  # of a deck or a line, which only an import can pass
DEAL_SCHEMA = {"type": "integer", "format": "int64", "minimum": 1, "maximum": LAST_DEAL}
DAY_SCHEMA = {"type": "string", "format": "date"}
ZONE_SCHEMA = {"type": "string", "example": "Europe/Paris"}
_CARD = "[A2-9TJQK][CDHS]"


def _words(data: object) -> str | list[str]:
    if not notation.is_text(data):
        raise serializers.ValidationError(_("Send a string or a list of strings."))
    if len(data) > MAX_CHARACTERS or sum(map(len, data)) > MAX_CHARACTERS:
        message = _("Ensure this field has no more than {max_length} characters.")
        raise serializers.ValidationError(message.format(max_length=MAX_CHARACTERS))
    return data


def _words_schema(word: str, fewest: int, most: int, example: object) -> dict[str, Any]:
    """The canonical spelling. More is understood."""
    items = {"type": "string", "pattern": f"^({word})$"}
    shapes = [
        {"type": "array", "items": items, "minItems": fewest, "maxItems": most},
        {"type": "string", "pattern": f"^({word})( ({word}))*$"},
    ]
    return {"oneOf": shapes, "example": example}


class Patterned(serializers.CharField):
    """Optional text whose usual form the schema shows. Its reader explains any fault."""

    def __init__(self, pattern: str, **settings: Any) -> None:
        super().__init__(required=False, **settings)
        extend_schema_field({"type": "string", "pattern": f"^{pattern}$"})(self)  # type: ignore[type-var]


class Parsed(serializers.Field[Any, Any, Any, Any]):
    """A value that a parser of ours reads, and explains any fault in."""

    def __init__(
        self, parse: Callable[[Any], Any], schema: dict[str, Any], **settings: Any
    ) -> None:
        super().__init__(**settings)
        self.parse = parse
        extend_schema_field(schema)(self)  # type: ignore[type-var]

    def to_internal_value(self, data: object) -> Any:
        try:
            return self.parse(data)
        except notation.UnreadableError as error:
            message = wording.FAULTS[error.fault] % {"text": error.text}
            raise serializers.ValidationError(message) from error


def moves_field(fewest: int = 1, most: int | None = MAX_MOVES_A_REQUEST, **settings: Any) -> Parsed:
    def read(data: object) -> list[Move]:
        moves = notation.parse_moves(_words(data))
        if not fewest <= len(moves) <= (most or len(moves)):
            message = _("Send from %(fewest)s to 1,000 moves.") % {"fewest": fewest}
            raise serializers.ValidationError(message)
        return moves

    move = f"draw|recycle|stock|{_CARD}>(f|t[1-7]|best)"
    return Parsed(read, _words_schema(move, fewest, most or MAX_MOVES, ["draw"]), **settings)


def _deal_in_any_form(data: object) -> deal_formats.Posted:
    return deal_formats.read(data if isinstance(data, dict) else _words(data))


_DECK_SCHEMA = _words_schema(_CARD, len(CARDS), len(CARDS), " ".join(CARDS))
posted_field = partial(Parsed, _deal_in_any_form, _DECK_SCHEMA)
deck_field = partial(Parsed, lambda data: deal_formats.read(_words(data)).deck, _DECK_SCHEMA)
deal_field = partial(Parsed, lambda data: notation.parse_deal(str(data)), DEAL_SCHEMA)
day_field = partial(Parsed, lambda data: datetimes.read_day(str(data)), DAY_SCHEMA)
zone_field = partial(Parsed, lambda data: datetimes.read_zone(str(data)), ZONE_SCHEMA)
zone_name_field = partial(Parsed, lambda data: datetimes.read_zone_name(str(data)), ZONE_SCHEMA)


def device_zone_field(text: str) -> Parsed:
    """A device may know a zone that we do not, which must not cost it a game."""
    return Parsed(
        lambda data: datetimes.known_zone(str(data)),
        ZONE_SCHEMA,
        required=False,
        allow_null=True,
        help_text=f"{text} A name that we do not know is passed over.",
    )


class Choice(serializers.ChoiceField):
    """A choice whose error lists what is allowed."""

    def fail(self, key: str, **kwargs: Any) -> NoReturn:
        if key != "invalid_choice":
            super().fail(key, **kwargs)
        choices = ", ".join(map(str, self.choices))
        raise serializers.ValidationError(_("Send one of: %(choices)s.") % {"choices": choices})


class BoundedList(serializers.ListField):
    """DRF's own list checks its length last, and words an error for every bad item."""

    max_length: int

    def __init__(self, child: Any, max_length: int, **settings: Any) -> None:
        super().__init__(child=child, max_length=max_length, **settings)

    def to_internal_value(self, data: Any) -> list[Any]:
        if not isinstance(data, list):
            raise serializers.ValidationError(_("Send a list."))
        if len(data) > self.max_length:
            message = _("This list is too long. Its limit is %(limit)s.")
            raise serializers.ValidationError(message % {"limit": self.max_length})
        read = []
        for index, item in enumerate(data):
            try:
                read.append(self.child.run_validation(item))
            except serializers.ValidationError as error:
                raise serializers.ValidationError({str(index): error.detail}) from None
        return read


def advised_field(**settings: Any) -> BoundedList:
    number = serializers.IntegerField(min_value=1, max_value=MAX_MOVES)
    return BoundedList(number, MAX_MARKS, required=False, **settings)


def announced_field(**settings: Any) -> BoundedList:
    return BoundedList(serializers.RegexField("^[a-z0-9-]{1,24}$"), MAX_ANNOUNCED, **settings)


def passes_field() -> Choice:
    text = "How often the stock can be gone through. Null is unlimited."
    return Choice(PASS_LIMITS, required=False, allow_null=True, help_text=text)


def level_field(**settings: Any) -> Choice:
    return Choice([level.value for level in Level], required=False, **settings)
