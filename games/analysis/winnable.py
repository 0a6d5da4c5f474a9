"""A small stock of deals that are proved winnable before anyone asks."""

from django.db import transaction

from games.chance import random_number
from games.engine.deal import deal, numbered_deck
from games.engine.position import DRAW_MODES
from games.models import WinnableDeal
from games.solver.verdicts import Verdict

from . import pool

STOCK_SIZE = 30
# Nearly every winnable deal is proved within this, so the stock is not just the easy ones.
BUDGET_MS = 1000


def take(draw: int) -> int:
    """A deal number that nobody else gets."""
    stocked = from_stock(draw, 1)
    return stocked[0] if stocked else _prove_one(draw)


def from_stock(draw: int, count: int) -> list[int]:
    """Fewer, or none, if the stock has run low."""
    if count < 1:
        return []
    with transaction.atomic():
        free = WinnableDeal.objects.select_for_update(skip_locked=True).filter(draw=draw)
        taken = dict(free.order_by("pk").values_list("pk", "number")[:count])
        WinnableDeal.objects.filter(pk__in=taken).delete()
    return list(taken.values())


def restock() -> None:
    while low := [
        d for d in DRAW_MODES if WinnableDeal.objects.filter(draw=d).count() < STOCK_SIZE
    ]:
        for draw in low:
            WinnableDeal.objects.create(draw=draw, number=_prove_one(draw))


def _prove_one(draw: int) -> int:
    while True:
        number = random_number()
        solution = pool.shared().run("solve", deal(numbered_deck(number), draw), BUDGET_MS)
        if solution.verdict == Verdict.WINNABLE:
            return number
