"""The solver's stored work as the operator sees it: what waits, and what has been set aside."""

from typing import NamedTuple

from games.deals.deal_verdicts import MAX_FAILURES
from games.models import Analysis, AwaitedVerdict
from games.reviews.analyses import MAX_TRIES


class Backlog(NamedTuple):
    work: str
    waiting: int
    set_aside: int


def counts() -> list[Backlog]:
    verdicts = AwaitedVerdict.objects.filter(held=False)
    analyses = Analysis.objects.filter(findings__isnull=True)
    lost_verdicts = verdicts.filter(failures__gte=MAX_FAILURES).count()
    lost_analyses = analyses.filter(tries__gte=MAX_TRIES).count()
    return [
        Backlog("Verdicts and levels", verdicts.count() - lost_verdicts, lost_verdicts),
        Backlog("Analyses", analyses.count() - lost_analyses, lost_analyses),
    ]


def try_again() -> int:
    """Gives how many jobs had been set aside."""
    verdicts = AwaitedVerdict.objects.filter(failures__gte=MAX_FAILURES)
    analyses = Analysis.objects.filter(findings__isnull=True, tries__gte=MAX_TRIES)
    return verdicts.update(failures=0) + analyses.update(tries=0)
