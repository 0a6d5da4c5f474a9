"""Which drills a player should do next: five make a day's practice."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, cycle, islice, zip_longest

from django.utils import timezone

from games.api.common.habits import LESSONS
from games.jobs import pool
from games.models import Player
from games.play.changes import quietly
from games.players import practice, progress
from games.stats.progress import Habit, habits

from . import course, mistakes
from .explanations import Shown

# Where each drill of a round comes from. A source that has run out gives way to the others.
ROUND = "habit", "again", "habit", "again", "new"
HABITS_A_ROUND = 2


def to_work_on(player_id: int) -> tuple[int, list[Habit]]:
    """As `habits`, of those that have drills."""
    games, found = habits(player_id, {})
    return games, [each for each in found if LESSONS[each.cause].theme]


def upcoming(player_id: int, count: int, done: int = 0) -> list[Shown]:
    """`done` says how far into a round they begin."""
    player, now = Player.objects.get(pk=player_id), timezone.now().timestamp()
    repeats = practice.repeats(player)
    taken = {each.id for each in repeats if each.due > now}  # not due yet, or chosen already
    weak = [*dict.fromkeys(LESSONS[each.cause].theme for each in to_work_on(player_id)[1])]
    unsolved = _unsolved(player)
    own_themes = [unsolved.pop(name) for name in weak[:HABITS_A_ROUND] if name in unsolved]
    due = (drill for each in repeats if each.due <= now and (drill := find(player_id, each.id)))
    sources = {
        "habit": _in_turn(own_themes),
        "again": chain(due, _open_mistakes(player_id, taken)),
        "new": _in_turn(unsolved.values()),
        "solved": _in_turn(_rotated(theme["ids"], int(now) // 86400) for theme in course.outline()),
    }
    chosen, positions = [], set()
    for wanted in islice(cycle(ROUND), done % len(ROUND), done % len(ROUND) + count):
        for drill in chain(sources[wanted], *sources.values()):
            # A deal that is played again may bring the same mistake again.
            if drill["id"] not in taken and drill["position"] not in positions:
                taken.add(drill["id"])
                positions.add(drill["position"])
                chosen.append(drill)
                break
    return chosen


def next_drill(player_id: int, *, may_write: bool) -> Shown:
    """The same until its result is sent, unless its game is gone."""
    given, done = practice.given(Player.objects.get(pk=player_id))
    if drill := given and find(player_id, given):
        return drill
    (drill,) = upcoming(player_id, 1, done)
    if not may_write:
        return drill
    with quietly(player_id) as change:
        if is_first := practice.given(change.player) == (given, done):
            practice.give(change.player, drill["id"])
    return drill if is_first else next_drill(player_id, may_write=True)


def find(player_id: int, drill_id: str) -> Shown | None:
    if mistake := progress.own_mistake(player_id, drill_id):
        with suppress(pool.SolverUnavailableError):
            return next(mistakes.as_drills([mistake]), None)
    return course.drill(drill_id)


def _unsolved(player: Player) -> dict[str, list[str]]:
    """By theme, the one with the fewest solved first."""
    solved = set(player.drills or ())
    themes = sorted(course.outline(), key=lambda theme: len(solved.intersection(theme["ids"])))
    return {
        theme["name"]: [each for each in theme["ids"] if each not in solved] for theme in themes
    }


def _open_mistakes(player_id: int, taken: set[str]) -> Iterator[Shown]:
    """The costliest of the latest. Practice goes on without them while the solver is away."""
    found = sorted(
        progress.open_mistakes(player_id, 4 * mistakes.AT_A_TIME), key=lambda each: -each.cost
    )
    with suppress(pool.SolverUnavailableError):
        yield from mistakes.as_drills(each for each in found if progress.id_of(each) not in taken)


def _in_turn(themes: Iterable[list[str]]) -> Iterator[Shown]:
    ids = filter(None, chain.from_iterable(zip_longest(*themes)))
    return filter(None, map(course.drill, ids))


def _rotated(ids: list[str], turns: int) -> list[str]:
    return ids[turns % len(ids) :] + ids[: turns % len(ids)]
