"""The bars of the desk's chart, in the units of its SVG."""

from typing import NamedTuple

from games.stats.days import Day

HEIGHT, STEP = 160, 24


class Bar(NamedTuple):
    """A day's returning players, with the new ones on top."""

    day: Day
    x: int
    new_y: int
    new_height: int
    returning_y: int
    returning_height: int


def bars(days: list[Day]) -> list[Bar]:
    unit = HEIGHT / max(1, *(day.players for day in days))
    drawn = []
    for place, day in enumerate(days):
        whole, lower = round(day.players * unit), round(day.returning * unit)
        drawn.append(Bar(day, place * STEP, HEIGHT - whole, whole - lower, HEIGHT - lower, lower))
    return drawn
