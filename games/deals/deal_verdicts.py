"""The job of judging and grading an ended game's deal, so that results can allow for luck."""

from games.jobs import pool
from games.models import Game
from games.solver.verdicts import Verdict

BUDGET_MS = 2000


def find(game: Game) -> tuple[str, str]:
    verdict = game.deal_verdict or pool.shared().run("decide", game.dealt, BUDGET_MS).verdict
    return verdict, pool.shared().run("grade", game.dealt) if verdict == Verdict.WINNABLE else ""


def store(game: Game, found: tuple[str, str]) -> None:
    game.deal_verdict, game.level = found
