"""All of the site's background work. games/jobs/background.py runs it."""

from games.deals import deal_verdicts, winnable
from games.jobs.background import Periodic, Runner, Work
from games.models import Job
from games.play.results import recounts
from games.players import retention
from games.reviews import analyses

from . import upgrades

runner = Runner(
    {
        Job.Kind.VERDICT: Work(deal_verdicts.find, deal_verdicts.store),
        Job.Kind.ANALYSIS: Work(analyses.find, analyses.store),
    }
)

PERIODIC = (
    Periodic(winnable.restock, seconds=1),
    Periodic(winnable.restock_the_rest, seconds=1, rest=4),  # rare deals take minutes to find
    Periodic(recounts.settle, seconds=10),
    Periodic(retention.finish_left_over, seconds=10),
    Periodic(retention.prune, seconds=3600),
    Periodic(upgrades.forget_old_copies, seconds=upgrades.DAY_SECONDS),
)
