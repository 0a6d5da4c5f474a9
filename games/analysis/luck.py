"""Judges and grades the deals of ended games in the background, so results can allow for luck."""

import math
import random
import time

from django.db import transaction

from games.models import AwaitedVerdict, Player
from games.play import results
from games.solver.verdicts import Verdict

from . import pool
from .advice import BUDGET_MS

# Picking among the oldest keeps hosts off the same game, and one bad game from blocking the rest.
CHOICE = 16


def judge_all(seconds: float = math.inf) -> bool:
    """Gives whether more are left. The queue is a table, so a restart picks up from there."""
    deadline = time.monotonic() + seconds
    queue = AwaitedVerdict.objects.filter(held=False).select_related("game").order_by("pk")
    while oldest := list(queue[:CHOICE]):
        if time.monotonic() > deadline:
            return True
        awaited = random.choice(oldest)
        game, solver = awaited.game, pool.shared()
        verdict = game.deal_verdict or solver.run("decide", game.dealt, BUDGET_MS)
        level = solver.run("grade", game.dealt) if verdict == Verdict.WINNABLE else ""
        with transaction.atomic():
            list(Player.objects.select_for_update().filter(pk=awaited.player_id))
            # Meanwhile it may have been held, erased, merged, or judged by another server.
            still = AwaitedVerdict.objects.filter(
                pk=awaited.pk, held=False, player=awaited.player_id
            )
            if still.delete()[0]:
                with results.counting(game):
                    game.deal_verdict, game.level = verdict, level
                game.save(update_fields=["deal_verdict", "level"])
    return False
