"""Taking a device's report of what it has played. Every move is replayed in our own engine."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone

from games.engine.moves import Move
from games.engine.ruleset import Ruleset
from games.models import DailyDeal, Game, Player, ReservedDeal, WinnableDeal, mode

from . import clock, dealing, endings, history, push, results, writes
from .commands import Order
from .refusals import Conflict, ConflictError, Flaw, FlawedReportError
from .snapshot import Snapshot, current_snapshot, snapshot

# How far a device's idea of our time may be out.
CLOCK_SLACK = timedelta(minutes=5)
# A browser may play before its first request gets through and makes its player.
HEAD_START = timedelta(days=1)

Status = Game.Status


class Start(NamedTuple):
    """How a game that the server has not seen was dealt."""

    ruleset: Ruleset
    deal: dealing.Deal
    dealt_at: datetime
    replaces: tuple[UUID, int] | None  # the id and version of the game that the player left for it
    ended: bool


class Report(NamedTuple):
    keep: int  # moves of the stored line, undone ones included, that stay
    moves: Sequence[Move]
    cursor: int
    status: str
    elapsed_ms: int
    running: bool
    tab: str
    started_at: datetime | None = None
    ended_at: datetime | None = None
    hints: int = 0
    undos: int = 0


class Synced(NamedTuple):
    game: Snapshot
    current: bool
    elapsed_ms: int  # as stored, with no silence added


def sync(order: Order, report: Report, start: Start | None = None) -> Synced:
    with writes.locked(order.player_id, order.game_id, order.request_id) as (player, game, receipt):
        now, is_repeat = timezone.now(), bool(game and receipt)
        if game is None:
            game = _deal(player, order.game_id, None if receipt else start, now)
        elif order.version != game.version and not is_repeat:
            raise ConflictError(Conflict.STALE_VERSION)
        is_current = player.current_game_id == game.pk
        news = not is_repeat and (_apply(player, game, report, now) or order.version is None)
        if news:
            writes.note(order.request_id, game)
        writes.save(player, *filter(writes.has_changed, [game]))
        if not (is_current or is_repeat) and player.current_game:
            writes.save(player, player.current_game)  # clients follow the highest `seq`
    if news and not is_current:
        push.push(player.pk, push.game_message(current_snapshot(player.pk)))
    answer = writes.announced(game, order.request_id) if news and is_current else snapshot(game)
    return Synced(answer, is_current, game.elapsed_ms)


def earliest_play(player: Player) -> datetime:
    return player.created_at - HEAD_START


def _deal(player: Player, game_id: UUID, start: Start | None, now: datetime) -> Game:
    if start is None or Game.objects.filter(pk=game_id).exists():  # another player's
        raise Game.DoesNotExist
    dealt_at = _between(earliest_play(player), start.dealt_at, now, Flaw.DEALT_AT)
    game = dealing.new_game(player, start.ruleset, _vouched_for(player, start), dealt_at)
    game.pk = game_id
    other = player.current_game
    elsewhere = other and not other.is_over and (other.pk, other.version) != start.replaces
    if elsewhere and start.ended:
        writes.save(player, game)
    elif elsewhere and other and other.started_at:
        raise ConflictError(Conflict.GAME_IN_PLAY)
    else:
        dealing.make_current(player, game)
    return game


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


def _apply(player: Player, game: Game, report: Report, now: datetime) -> bool:
    """Whether more than the clock has changed."""
    if game.is_over and not (game.status == report.status == Status.ABANDONED and game.started_at):
        raise ConflictError(Conflict.GAME_OVER)
    before = game.status
    with results.counting(game):
        moved = _follow_line(game, report)
        if game.is_over and game.position.won:
            raise ConflictError(Conflict.GAME_OVER)
        if game.is_over and moved:
            endings.forget_analysis(game)
        game.hints, game.undos = max(game.hints, report.hints), max(game.undos, report.undos)
        if moved:  # a device that was offline may have begun before another
            began = _between(game.created_at, report.started_at, now, Flaw.STARTED_AT)
            game.started_at = min(began, game.started_at or began)
        # The current game stays open until the one that replaces it arrives.
        if not game.is_over and report.status != Status.ABANDONED:
            game.status = report.status
        _take_time(player, game, report, now)
        if game.position.won:
            endings.win(player, game, _end_of(game, report, now))
    news = moved or game.status != before
    if report.status == Status.ABANDONED and not game.is_over and player.current_game_id != game.pk:
        endings.abandon(game, _end_of(game, report, now))
        endings.hold_verdicts(player, player.current_game)
        return True
    game.version += news
    return news


def _follow_line(game: Game, report: Report) -> bool:
    """Whether the line or the place in it has changed."""
    if report.keep > game.length:
        raise FlawedReportError(Flaw.KEEP)
    if report.cursor > report.keep + len(report.moves):
        raise FlawedReportError(Flaw.CURSOR)
    rewritten = bool(report.moves) or report.keep < game.length
    moved = rewritten or report.cursor != game.cursor
    if rewritten:
        history.seek(game, report.keep)
        history.extend(game, report.moves)
    if game.position.won and report.cursor != game.cursor:  # a won game is final
        raise FlawedReportError(Flaw.CURSOR)
    history.seek(game, report.cursor)
    return moved


def _take_time(player: Player, game: Game, report: Report, now: datetime) -> None:
    """No less than we have, and no more than has passed since the first move."""
    if game.started_at is None:
        return
    passed = (now - game.started_at) // timedelta(milliseconds=1)
    game.elapsed_ms = max(game.elapsed_ms, min(report.elapsed_ms, passed))
    if game.status == Status.PLAYING and player.current_game_id == game.pk:
        clock.note_tab(player, report.tab, now, visible=report.running)
        game.ticking_since = now if player.visible_tabs else None
    else:
        game.ticking_since = None


def _end_of(game: Game, report: Report, now: datetime) -> datetime:
    return _between(game.started_at or game.created_at, report.ended_at, now, Flaw.ENDED_AT)


def _between(earliest: datetime, claimed: datetime | None, now: datetime, flaw: Flaw) -> datetime:
    if claimed and not earliest - CLOCK_SLACK <= claimed <= now + CLOCK_SLACK:
        raise FlawedReportError(flaw)
    return max(earliest, min(claimed or now, now))
