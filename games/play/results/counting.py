"""Keeps every stored total equal to a recount of the games. The frame calls this."""

from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from operator import attrgetter
from typing import NamedTuple, TypeVar

from django.utils import timezone

from games import rows
from games.engine.ruleset import RULESETS, Ruleset
from games.models import Game, Player, PublicResult, Result, mode
from games.models.statistics import BESTS, SUMS, TOTALS

from . import site_totals
from .totals import Totals, of_game

Row = TypeVar("Row", Result, PublicResult)

NEVER = datetime(1970, 1, 1, tzinfo=UTC)  # `last_ended_at` before any game has ended

_place_in_streak = attrgetter("counts", "status", "ended_at")
# All that a total reads, but for the Vegas score, which most games change and few bank.
_READ = {name for total in TOTALS.values() for case in total.when for name in (total.column, *case)}
_figures = attrgetter("first_try", "mistake_counts", *_READ - {"vegas"})


class Edit(NamedTuple):
    """A game as it was and as it is. It is None before it is added, and after it is removed."""

    before: Game | None
    after: Game | None

    @property
    def starts_counting(self) -> bool:
        return bool(self.after and self.after.counts and not (self.before and self.before.counts))


def count(player: Player, edits: list[Edit]) -> None:
    by_mode: dict[Ruleset, list[Edit]] = {}
    player.open_mistakes += sum(_open(after) - _open(before) for before, after in edits)
    for edit in filter(_matters, edits):
        if (game := edit.after) and edit.starts_counting and not game.imported_from:
            same = {"player_id": player.pk, "deal": game.deal, **mode(game.ruleset)}
            game.first_try = not rows.exists(Game, "first_try", **same)
        by_mode.setdefault(next(filter(None, edit)).ruleset, []).append(edit)
    for ruleset in sorted(by_mode, key=RULESETS.index):
        alike = by_mode[ruleset]
        if not player.closed_at:
            _count_own(player, ruleset, alike)
        if player.bot:
            continue
        if not player.closed_at:
            _count_public(player, ruleset, alike)
        old, new = (
            map(site_totals.share_of, filter(None, side)) for side in zip(*alike, strict=True)
        )
        site_totals.replace(player.pk, ruleset, old, new)


def mark_stale(player_id: int, rulesets: Iterable[Ruleset], *, public: bool = True) -> None:
    for model in (Result, PublicResult) if public else (Result,):
        own = model.objects.filter(player=player_id)
        marks = {row.ruleset: row.stale_at for row in own}
        for ruleset in rulesets:
            mark = _later_than(marks.get(ruleset))
            if not own.filter(**mode(ruleset)).update(stale_at=mark):
                own.create(player_id=player_id, stale_at=mark, **mode(ruleset))


def _matters(edit: Edit) -> bool:
    """Most moves change no total."""
    before, after = edit
    if before is None or after is None:
        return True
    is_banked = after.passes and before.vegas != after.vegas
    is_moved = _place_in_streak(before) != _place_in_streak(after)
    return bool(is_banked or is_moved or _figures(before) != _figures(after))


def _count_own(player: Player, ruleset: Ruleset, edits: list[Edit]) -> None:
    def shown(game: Game | None) -> Game | None:
        return game if game and game.counts and not game.is_left_out(player.stats_since) else None

    edits = [Edit(shown(before), shown(after)) for before, after in edits]
    sums: Counter[str] = Counter()
    mistakes: Counter[str] = Counter()
    for before, after in edits:
        old, new = of_game(before), of_game(after)
        sums.update({name: new[name] - old[name] for name in SUMS})
        mistakes.subtract(before.mistake_counts if before else None)
        mistakes.update(after.mistake_counts if after else None)
    endings, is_undone = _endings(edits)
    if endings or is_undone or any(sums.values()) or any(mistakes.values()):
        row = _row(Result, player, ruleset)
        mistakes.update(row.mistake_counts)
        row.mistake_counts = dict(+mistakes)
        for name, change in sums.items():
            setattr(row, name, getattr(row, name) + change)
        _save(row, [(game, of_game(game)) for game in endings], is_undone=is_undone)


def _open(game: Game | None) -> int:
    return (game and game.open_mistakes) or 0


def _count_public(player: Player, ruleset: Ruleset, edits: list[Edit]) -> None:
    """A deal whose cards are known can be won again and again, so only first tries set records."""

    def public(game: Game | None) -> Game | None:
        return game if game and game.first_try else None

    endings, is_undone = _endings([Edit(public(before), public(after)) for before, after in edits])
    if endings or is_undone:
        totals = [(game, site_totals.as_public(of_game(game))) for game in endings]
        _save(_row(PublicResult, player, ruleset), totals, is_undone=is_undone)


def _endings(edits: list[Edit]) -> tuple[list[Game], bool]:
    """The games that have just ended, in order, and whether an earlier ending no longer holds."""
    endings, is_undone = [], False
    for before, after in edits:
        if before and before.is_over:
            is_undone |= not after or _place_in_streak(before) != _place_in_streak(after)
        elif after and after.is_over:
            endings.append(after)
    return sorted(endings, key=attrgetter("ended_at")), is_undone


def _row(model: type[Row], player: Player, ruleset: Ruleset) -> Row:
    key = {"player_id": player.pk, **mode(ruleset)}
    return rows.find(model, **key) or model(**key, last_ended_at=NEVER)


def _save(row: Row, endings: list[tuple[Game, Totals]], *, is_undone: bool) -> None:
    is_stale = is_undone or row.stale_at is not None
    for game, totals in endings:
        for name, best in BESTS.items():
            setattr(row, name, best.combined(getattr(row, name), totals[name]))
        if row.last_ended_at and game.ended_at and game.ended_at > row.last_ended_at:
            row.current_streak = row.current_streak + 1 if game.status == Game.Status.WON else 0
            row.best_streak = max(row.best_streak, row.current_streak)
            row.last_ended_at = game.ended_at
        else:  # a game that ended offline may belong in the middle of a streak
            is_stale = True
    if is_stale:  # a new mark, so that a recount which is under way does not stand
        row.stale_at = _later_than(row.stale_at)
    (rows.insert if row._state.adding else rows.update)(row)


def _later_than(mark: datetime | None) -> datetime:
    """No two marks on a row are the same, whatever the clock says."""
    return max(timezone.now(), (mark or NEVER) + timedelta(microseconds=1))
