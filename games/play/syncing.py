"""Taking a device's report of what it has played. Every move is replayed in our own engine."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.db import IntegrityError

from games import rows
from games.engine.moves import Move
from games.engine.ruleset import Ruleset
from games.models import DailyDeal, Game, Player, ReservedDeal, WinnableDeal, mode

from . import advised, clock, dealing, history, lifecycle, reports, tries
from .changes import Change, changing
from .commands import CommandRequest
from .refusals import Conflict, ConflictError, FlawedReportError
from .snapshot import Snapshot

# A browser may play before its first request gets through and makes its player.
HEAD_START = timedelta(days=1)
INSTANT = timedelta(milliseconds=1)  # the least that a browser's copy of a game can tell apart
EARLIEST = datetime(2000, 1, 1, tzinfo=UTC)

Status = Game.Status


class Place(NamedTuple):
    """How a game that is new, or is taken up again, stands to the current one."""

    replaces: tuple[UUID, int] | None  # the id and version of the game that the player left for it
    ended: bool
    beside: bool = False  # having ended, it takes the place of no game but that one


class Start(NamedTuple):
    """How a game that the server has not seen was dealt."""

    ruleset: Ruleset
    deal: dealing.Deal
    dealt_at: datetime
    place: Place
    origin: UUID | None = None  # its first id, if that is another player's
    after: UUID | None = None  # the origin of the game that the device played before it


class Report(NamedTuple):
    counts: Mapping[str, int]  # by the names in COUNTERS
    keep: int  # moves of the stored line, undone ones included, that stay
    moves: Sequence[Move]
    cursor: int
    status: str
    elapsed_ms: int
    running: bool
    tab: str
    started_at: datetime | None = None
    ended_at: datetime | None = None
    assisted: bool = False
    own_clock: bool = False  # the stored time is that of a line which this one replaces
    position: str | None = None  # before this change; after a restore, versions are used again
    advised: Sequence[int] = ()  # the numbers of moves that the device advised
    pace_ms: int = 0  # how long we are asking it to wait before the next


class Synced(NamedTuple):
    game: Snapshot
    current: bool
    elapsed_ms: int  # as stored, with no silence added
    reported_at: int
    dealt_at: datetime
    started_at: datetime | None
    ended_at: datetime | None


def sync(
    command: CommandRequest,
    report: Report,
    start: Start | None = None,
    reopening: Place | None = None,
    reporter: reports.Reporter | None = None,
) -> Synced:
    with (
        _unless_id_is_taken(command),
        changing(command.player_id, command.game_id, command.request_id) as change,
    ):
        player = change.player
        if reporter:
            reports.require_all_of(player, reporter)
        if change.is_repeat:
            game = change.game(command.game_id)
        else:
            game = _reported_game(change, command, report, start)
            version = None if start else game.version
            _apply(change, game, report, reopening)
            if reporter and game.version != version:
                reports.note(player, reporter, change.now)
    reported_at = reports.times(player, reporter.device_id)[-1] if reporter else 0
    is_current = player.current_game_id == game.pk
    times = game.created_at, game.started_at, game.ended_at
    return Synced(change.answer(), is_current, game.elapsed_ms, reported_at, *times)


def earliest_play(player: Player) -> datetime:
    return player.created_at - HEAD_START


@contextmanager
def _unless_id_is_taken(command: CommandRequest) -> Iterator[None]:
    """Two players can report a new game under one id at once, since they hold different locks."""
    try:
        yield
    except IntegrityError as error:
        if Game.objects.filter(pk=command.game_id).exclude(player=command.player_id).exists():
            raise Game.DoesNotExist from error
        raise


def _reported_game(
    change: Change, command: CommandRequest, report: Report, start: Start | None
) -> Game:
    if game := change.find(command.game_id):
        if command.version != game.version or report.position not in (None, game.position_text):
            raise ConflictError(Conflict.STALE_VERSION)
        return game
    if start is None:
        raise Game.DoesNotExist
    origin = start.origin or command.game_id
    if change.copy_of(origin):
        raise ConflictError(Conflict.STALE_VERSION)
    if rows.exists(Game, id=command.game_id):  # another player's
        raise Game.DoesNotExist
    dealt_at = _between(_earliest_deal(change, start), start.dealt_at, change.now)
    game = dealing.new_game(
        change.player, start.ruleset, _vouched_for(change.player, start), dealt_at
    )
    game.pk, game.imported_from = command.game_id, None if origin == command.game_id else origin
    _place(change, change.take(game), start.place, dealt_at)
    return game


def _earliest_deal(change: Change, start: Start) -> datetime:
    """A device's games keep their sequence, whatever its clock said."""
    # A game that is sent again may be older than the player that it now goes to.
    earliest = EARLIEST if start.place.beside else earliest_play(change.player)
    if before := change.copy_of(start.after):
        earliest = max(earliest, (before.started_at or before.created_at) + INSTANT)
    return earliest


def _place(change: Change, game: Game, place: Place, at: datetime) -> None:
    other = change.current
    is_named = other is not None and place.replaces == (other.pk, other.version)
    is_in_the_way = other is not None and not other.is_over and not is_named
    if place.ended and not is_named and (is_in_the_way or place.beside):
        return
    if other and is_in_the_way and other.is_at_stake:
        raise ConflictError(Conflict.GAME_IN_PLAY)
    lifecycle.make_current(change, game, at)


def _vouched_for(player: Player, start: Start) -> dealing.Deal:
    """A deal that we cannot confirm as winnable or daily is still kept, as a numbered one."""
    deal, (draw, passes) = start.deal, start.ruleset
    same = {"number": deal.number, **mode(start.ruleset)}
    if deal.kind == Game.Kind.WINNABLE:
        if held := ReservedDeal.objects.filter(credential__player=player, **same).first():
            held.delete()
            WinnableDeal.objects.filter(**same).delete()  # graded deals are shared until played
            return deal._replace(level=held.level)
        confirmed = False
    elif deal.kind == Game.Kind.DAILY:
        confirmed = not passes and deal.number == _daily_number(deal.day, draw)
    else:
        confirmed = True
    return deal if confirmed else deal._replace(kind=Game.Kind.NUMBERED, day=None)


def _daily_number(day: date | None, draw: int) -> int | None:
    return (
        DailyDeal.objects.filter(date__in=[day], draw=draw).values_list("number", flat=True).first()
    )


def _apply(change: Change, game: Game, report: Report, reopening: Place | None) -> None:
    """The version rises by one if more than the clock has changed."""
    version, status, now = game.version, game.status, change.now
    if game.is_over:
        _take_up(change, game, report, reopening)
    lifecycle.move_back(game, now)
    moved = _follow_line(game, report)
    for name, count in report.counts.items():
        setattr(game, name, max(getattr(game, name), count))
    game.assisted |= report.assisted
    if report.advised:
        sent = enumerate(map(str, report.moves), report.keep + 1)
        advised.note(game, (each for each in sent if each[0] in report.advised))
    if moved:
        lifecycle.begin(game, _between(game.created_at, report.started_at, now))
    if not game.is_over and report.status != Status.ABANDONED:
        game.status = report.status
    _take_time(change, game, report)
    # The current game stays open until the one that replaces it arrives.
    is_left = report.status == Status.ABANDONED and change.player.current_game_id != game.pk
    if game.is_over and game.position.won:
        raise ConflictError(Conflict.GAME_OVER)
    if not game.is_over and (game.position.won or is_left):
        lifecycle.end(game, _between(game.started_at or game.created_at, report.ended_at, now))
    game.version = version + (moved or game.status != status)


def _take_up(change: Change, game: Game, report: Report, reopening: Place | None) -> None:
    """A game that was left may be reopened, or gain moves and stay left."""
    if game.status == Status.ABANDONED and reopening:
        lifecycle.reopen(game)
        _place(change, game, reopening, change.now)
    elif game.status == report.status == Status.ABANDONED and game.started_at:
        tries.keep(game)
    else:
        raise ConflictError(Conflict.GAME_OVER)


def _follow_line(game: Game, report: Report) -> bool:
    """Whether the line or the place in it has changed."""
    if report.keep > game.length:
        raise FlawedReportError("keep")
    if report.cursor > report.keep + len(report.moves):
        raise FlawedReportError("cursor")
    rewritten = bool(report.moves) or report.keep < game.length
    moved = rewritten or report.cursor != game.cursor
    if rewritten:
        history.seek(game, report.keep)
        history.extend(game, report.moves)
    if game.position.won and report.cursor != game.cursor:  # a won game is final
        raise FlawedReportError("cursor")
    history.seek(game, report.cursor)
    return moved


def _take_time(change: Change, game: Game, report: Report) -> None:
    """No less than we have, and no more than has passed since the first move."""
    if game.started_at is None:
        return
    player, now = change.player, change.now
    # By the device's own times too: moving them to where they fit must not make a game quicker.
    began = min(game.started_at, report.started_at or now)
    passed = min(max(now, report.ended_at or now) - began, now - EARLIEST)
    claimed = min(report.elapsed_ms, passed // timedelta(milliseconds=1))
    game.elapsed_ms = claimed if report.own_clock else max(game.elapsed_ms, claimed)
    if game.status == Status.PLAYING and player.current_game_id == game.pk:
        clock.note_tab(player, game, report.tab, now, visible=report.running)
        game.pace_ms = report.pace_ms
        game.ticking_since = now if player.visible_tabs else None
    else:
        game.ticking_since = None


def _between(earliest: datetime, claimed: datetime | None, now: datetime) -> datetime:
    """A doubtful time is moved to where it can be true, and never costs a move."""
    return min(max(earliest, claimed or now), now)
