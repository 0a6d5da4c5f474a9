"""Dates, times and time zones, read as people send them."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from games.engine.notation import quoted

_DAY = r"(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})"
_CLOCK = r"(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)?"
# An unescaped + in a query arrives as a space.
_OFFSET = r"([-+ ])(\d\d):?(\d\d)?"
_MOMENT = re.compile(rf"{_DAY}(?:[T ]{_CLOCK} ?(Z|UTC|{_OFFSET})?)?", re.IGNORECASE | re.ASCII)
# People send the years 1 and 9999 for "always", and arithmetic at those ends overflows.
_EARLIEST, _LATEST = date(1000, 1, 1), date(9000, 1, 1)


@cache
def _zone_names() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones() - {"localtime"}}


def read_zone(text: str) -> tzinfo:
    if offset := re.fullmatch(_OFFSET, text.rstrip(), re.ASCII):
        with suppress(ValueError):
            return _fixed_zone(*offset.groups())
    wanted = text.strip().lower()
    if wanted == "z":
        return UTC
    if name := _zone_names().get(wanted.replace(" ", "_")) or _zone_names().get(
        wanted.replace(" ", "+")
    ):
        return ZoneInfo(name)
    message = _(
        "%(text)s is not a time zone. Send a name like Europe/Paris, or an offset like -05:00."
    )
    raise ValidationError(message % {"text": quoted(text)})


def read_day(text: str) -> date:
    if not re.fullmatch(_DAY, text.strip(), re.ASCII):
        raise _unreadable(text)
    return read_datetime(text, UTC).date()


def read_datetime(text: str, zone: tzinfo, *, end_of_day: bool = False) -> datetime:
    """A date alone means the start of that day in the zone, or its end."""
    if not (found := _MOMENT.fullmatch(text.strip())):
        raise _unreadable(text)
    hour, minute, second, fraction, suffix, *offset = found.groups()[3:]
    try:
        day = max(_EARLIEST, min(date(*map(int, found.groups()[:3])), _LATEST))
        if hour is None:
            start = datetime.combine(day + timedelta(end_of_day), time(), zone).astimezone(UTC)
            return start - timedelta(microseconds=end_of_day)
        clock = time(int(hour), int(minute), int(second or 0), int(f"{fraction or ''}000000"[:6]))
        own_zone = _fixed_zone(*offset) if offset[0] else UTC if suffix else zone
    except ValueError:
        message = _("%(text)s is not on the calendar or the clock.")
        raise ValidationError(message % {"text": quoted(text)}) from None
    moment = datetime.combine(day, clock, own_zone)
    if moment.utcoffset() != moment.replace(fold=1).utcoffset():
        message = _("%(text)s is ambiguous: the clocks change then in %(zone)s. Add an offset.")
        raise ValidationError(message % {"text": quoted(text), "zone": zone})
    return moment.astimezone(UTC)  # PostgreSQL refuses offsets past 15:59


def _fixed_zone(sign: str, hours: str, minutes: str | None) -> tzinfo:
    span = time(int(hours), int(minutes or 0))
    return timezone(timedelta(hours=span.hour, minutes=span.minute) * (-1 if sign == "-" else 1))


def _unreadable(text: str) -> ValidationError:
    if re.match(r"\s*\d{1,2}[-/.]\d{1,2}[-/.]\d{2,4}", text):
        message = _(
            "%(text)s is ambiguous: day and month could be either way round. Send YYYY-MM-DD."
        )
    else:
        message = _("%(text)s is not a date. Send one like 2026-03-14 or 2026-03-14T09:30Z.")
    return ValidationError(message % {"text": quoted(text)})
