"""Analyses as stored jobs: in the background for counted games, and at once for those asked for.

An analysis is the same whoever makes it, so two processes that meet on one only waste some time.
"""

import queue
import random
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db.models import F, Q
from django.utils import timezone

from games import outages
from games.deals.deal_verdicts import CHOICE
from games.engine import notation
from games.jobs import pool
from games.models import Analysis, Game, Mistake, Player
from games.play import history
from games.play.changes import quietly
from games.play.results import mistakes
from games.play.snapshot import current_game
from games.solver import findings
from games.solver.verdicts import Verdict

# After this, a job that someone is waiting for is taken to have died with its process.
PATIENCE = timedelta(seconds=15)
MAX_TRIES = 5

_wanted: queue.SimpleQueue[UUID] = queue.SimpleQueue()


def stored(game: Game) -> findings.Analysis | None:
    found = Analysis.objects.filter(game=game).values_list("findings", flat=True).first()
    return _read(found) if found else None


def want(game: Game, spend: Callable[[], None]) -> None:
    """Put a game ahead of the background's, unless some process has. `spend` may refuse that."""
    if not pool.shared().workers:
        raise pool.SolverUnavailableError
    now = timezone.now()
    free = Analysis.objects.filter(Q(wanted_at=None) | Q(wanted_at__lt=now - PATIENCE), game=game)
    if Analysis.objects.get_or_create(game=game)[1] or free.exists():
        spend()
        if free.update(wanted_at=now):
            _wanted.put(game.pk)


def is_in_play_again(game: Game) -> bool:
    """Whether a verdict on the game's deal would help with one that counts."""
    current = current_game(game.player_id)
    if not current or current.is_over or current.kind == Game.Kind.CUSTOM:
        return False
    return current.deck == game.deck


def start() -> None:
    for _ in range(settings.SOLVER_WORKERS):
        threading.Thread(target=_serve_the_waiting, name="analyses", daemon=True).start()


def _serve_the_waiting() -> None:
    while True:
        game_id = _wanted.get()
        # If the solver is away, the next request asks again.
        with outages.surviving("An analysis"), suppress(pool.SolverUnavailableError):
            make(game_id)


def work_for(seconds: float) -> bool:
    """On the newest jobs, which players are likeliest to look at. Gives whether more are left."""
    taken = Q(wanted_at__gte=timezone.now() - PATIENCE)
    jobs = Analysis.objects.filter(findings__isnull=True, tries__lt=MAX_TRIES).exclude(taken)
    jobs = jobs.filter(game__player__closed_at=None)
    deadline = time.monotonic() + seconds
    while newest := list(jobs.order_by("-pk").values_list("game", flat=True)[:CHOICE]):
        if time.monotonic() > deadline or not pool.shared().workers:
            return bool(pool.shared().workers)
        game_id = random.choice(newest)
        Analysis.objects.filter(game=game_id).update(tries=F("tries") + 1)
        make(game_id, idle=True)
    return False


def make(game_id: UUID, *, idle: bool = False) -> None:
    job = Analysis.objects.filter(game=game_id, findings__isnull=True)
    if not job.exists() or not (game := Game.objects.filter(pk=game_id).first()):
        return
    moves = notation.parse_moves(history.line(game))
    found: findings.Analysis = pool.shared().run("analyze", game.dealt, moves, idle=idle)
    with suppress(Player.DoesNotExist), quietly(game.player_id) as change:
        # Meanwhile it may have been erased, merged, given more moves, or analyzed elsewhere.
        same = change.find(game_id)
        if same and same.version == game.version and job.update(findings=_written(found)):
            same.accuracy = found.accuracy
            Mistake.objects.bulk_create(
                Mistake(game=same, move=each.move, reason=each.cause.why)
                for each in found.moments
                if each.kind == findings.Kind.MISTAKE
            )
            mistakes.recount(same)


def _written(found: findings.Analysis) -> dict[str, Any]:
    moments = [
        each._asdict()
        | {"cause": each.cause._asdict(), "better": notation.format_moves(each.better)}
        for each in found.moments
    ]
    return found._asdict() | {"moments": moments}


def _read(written: dict[str, Any]) -> findings.Analysis:
    moments = [
        findings.Moment(**each)._replace(
            kind=findings.Kind(each["kind"]),
            cause=findings.Cause(**each["cause"] | {"why": findings.Why(each["cause"]["why"])}),
            better=tuple(map(notation.parse_move, each["better"])),
        )
        for each in written["moments"]
    ]
    verdict = Verdict(written["deal_verdict"])
    return findings.Analysis(**written)._replace(moments=moments, deal_verdict=verdict)
