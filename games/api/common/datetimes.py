"""Dates, times and time zones, read as people send them."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from typing import TypeVar
from zoneinfo import ZoneInfo, available_timezones

from django.utils.dateparse import date_re, datetime_re, parse_date, parse_datetime
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from games.engine.notation import quoted

# An unescaped + in a query arrives as a space.
_OFFSET = re.compile(r"([-+ ])(\d\d):?(\d\d)?", re.ASCII)
# People send the years 1 and 9999 for "always", and arithmetic at those ends overflows.
_EARLIEST, _LATEST = date(1000, 1, 1), date(9000, 1, 1)

Value = TypeVar("Value")


@cache
def _zone_names() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones() - {"localtime"}}


def known_zone(text: str) -> str | None:
    """Its IANA name, as that is spelled."""
    wanted, names = text.strip().lower(), _zone_names()
    return names.get(wanted.replace(" ", "_")) or names.get(wanted.replace(" ", "+"))


def read_zone_name(text: str) -> str:
    if name := known_zone(text):
        return name
    message = _("%(text)s is not the name of a time zone. Send one like Europe/Paris.")
    raise ValidationError(message % {"text": quoted(text)})


def read_zone(text: str) -> tzinfo:
    if offset := _OFFSET.fullmatch(text.rstrip()):
        with suppress(ValueError):
            span = time(int(offset[2]), int(offset[3] or 0))
            east = timedelta(hours=span.hour, minutes=span.minute)
            return timezone(-east if offset[1] == "-" else east)
    if text.strip().lower() == "z":
        return UTC
    if name := known_zone(text):
        return ZoneInfo(name)
    message = _(
        "%(text)s is not a time zone. Send a name like Europe/Paris, or an offset like -05:00."
    )
    raise ValidationError(message % {"text": quoted(text)})


def read_day(text: str) -> date:
    return _day(text.strip(), text)


def read_datetime(text: str, zone: tzinfo, *, end_of_day: bool = False) -> datetime:
    """A date alone means the start of that day in the zone, or its end."""
    first, *clock = re.split("[T ]", text.strip().upper(), maxsplit=1)
    day = _day(first, text)
    if not clock:
        start = datetime.combine(day + timedelta(end_of_day), time(), zone).astimezone(UTC)
        return start - timedelta(microseconds=end_of_day)
    written = re.sub(r" (?=\d\d:?(\d\d)?$)", "+", clock[0].replace("UTC", "Z"))
    found = _parsed(parse_datetime, datetime_re, f"{day}T{written}", text)
    found = found.replace(tzinfo=found.tzinfo or zone)
    if found.utcoffset() != found.replace(fold=1).utcoffset():
        message = _("%(text)s is ambiguous: the clocks change then in %(zone)s. Add an offset.")
        raise ValidationError(message % {"text": quoted(text), "zone": zone})
    return found.astimezone(UTC)  # PostgreSQL refuses offsets past 15:59


def _day(part: str, text: str) -> date:
    day = _parsed(parse_date, date_re, part.replace("/", "-").replace(".", "-"), text)
    return max(_EARLIEST, min(day, _LATEST))


def _parsed(
    parse: Callable[[str], Value | None], shape: re.Pattern[str], written: str, text: str
) -> Value:
    """Without its own pattern, Django would also read a Unix time as a day in the 1700s."""
    try:
        found = parse(written) if shape.match(written) else None
    except ValueError:
        message = _("%(text)s is not on the calendar or the clock.")
        raise ValidationError(message % {"text": quoted(text)}) from None
    if found is None:
        raise _unreadable(text)
    return found


def _unreadable(text: str) -> ValidationError:
    if re.match(r"\s*\d{1,2}[-/.]\d{1,2}[-/.]\d{2,4}", text):
        message = _(
            "%(text)s is ambiguous: day and month could be either way round. Send YYYY-MM-DD."
        )
    else:
        message = _("%(text)s is not a date. Send one like 2026-03-14 or 2026-03-14T09:30Z.")
    return ValidationError(message % {"text": quoted(text)})
