"""Judges and grades the deals of ended games in the background, so results can allow for luck."""

import math
import random
import time
from contextlib import suppress

from django.db.models import F

from games import outages
from games.jobs import pool
from games.models import AwaitedVerdict, Player
from games.play.changes import quietly
from games.reviews.advice import BUDGET_MS
from games.solver.verdicts import Verdict

# Picking among the oldest keeps hosts off the same game, and one bad game from blocking the rest.
CHOICE = 16
MAX_FAILURES = 3  # after which a game is set aside, until the operator has it tried again


def judge_all(seconds: float = math.inf) -> bool:
    """Gives whether more are left. The queue is a table, so a restart picks up from there."""
    deadline = time.monotonic() + seconds
    queue = AwaitedVerdict.objects.filter(held=False, failures__lt=MAX_FAILURES)
    queue = queue.filter(player__closed_at=None)
    while oldest := list(queue.select_related("game").order_by("pk")[:CHOICE]):
        if time.monotonic() > deadline:
            return True
        awaited = random.choice(oldest)
        try:
            _judge(awaited)
        except Exception as error:
            if _is_the_games_fault(error):
                AwaitedVerdict.objects.filter(pk=awaited.pk).update(failures=F("failures") + 1)
            raise
    return False


def _is_the_games_fault(error: Exception) -> bool:
    is_outage = isinstance(error, (pool.SolverUnavailableError, *outages.DATABASE_DOWN))
    return isinstance(error, pool.JobFailedError) or not is_outage


def _judge(awaited: AwaitedVerdict) -> None:
    game, solver = awaited.game, pool.shared()
    verdict = game.deal_verdict or solver.run("decide", game.dealt, BUDGET_MS)
    level = solver.run("grade", game.dealt) if verdict == Verdict.WINNABLE else ""
    with suppress(Player.DoesNotExist), quietly(awaited.player_id) as change:
        # Meanwhile it may have been held, erased, merged, or judged by another server.
        still = AwaitedVerdict.objects.filter(pk=awaited.pk, held=False, player=awaited.player_id)
        if still.delete()[0]:
            game = change.game(game.pk)
            game.deal_verdict, game.level = verdict, level
