"""When a player's drills come back, and which one they have been given to do next."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from games.models import Player

# After a miss, and then after each solve at the first try. The first is short of a day, so that
# someone who practices every evening meets it the next evening.
GAPS = timedelta(hours=16), timedelta(days=3), timedelta(days=10)
MAX_REPEATS = 100


class Repeat(NamedTuple):
    id: str
    due: int  # in Unix seconds
    streak: int


def repeats(player: Player) -> list[Repeat]:
    """The earliest first."""
    return [Repeat(*each) for each in (player.practice or {}).get("repeats", ())]


def given(player: Player) -> tuple[str | None, int]:
    """The drill that waits for its result, and how many such drills have had theirs."""
    kept = player.practice or {}
    return kept.get("given"), kept.get("done", 0)


def give(player: Player, drill_id: str) -> None:
    """Call this and the next two inside the frame, which saves the player."""
    _keep(player, given=drill_id)


def adopt(player: Player, brought: Iterable[Repeat]) -> None:
    if brought := list(brought):
        _keep_repeats(player, [*brought, *repeats(player)])


def note(
    player: Player, drill_id: str, now: datetime, *, solved: bool, is_new_mistake: bool
) -> None:
    """A result that is sent twice changes nothing more, since its drill is not due by then."""
    waiting, done = given(player)
    if waiting == drill_id:
        _keep(player, given=None, done=done + 1)
    others = [each for each in repeats(player) if each.id != drill_id]
    own = next((each for each in repeats(player) if each.id == drill_id), None)
    if not solved:
        streak = 0
    elif own and own.due <= now.timestamp():
        streak = own.streak + 1
    elif is_new_mistake and not own:
        streak = 1
    else:
        return
    again = [Repeat(drill_id, int((now + gap).timestamp()), streak) for gap in GAPS[streak:][:1]]
    _keep_repeats(player, others + again)


def _keep_repeats(player: Player, found: list[Repeat]) -> None:
    """Past the limit, those that have waited longest go."""
    once = sorted({each.id: each for each in found}.values(), key=lambda each: each.due)
    _keep(player, repeats=[list(each) for each in once[-MAX_REPEATS:]])


def _keep(player: Player, **changes: object) -> None:
    player.practice = (player.practice or {}) | changes
