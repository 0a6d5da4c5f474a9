"""Who does which job next, and the one rule for trying again.

Taking a job counts as a try, and leases it. Its runner renews the lease while it works. If the job
fails or its process dies, the lease runs out and any runner takes it again. After `MAX_TRIES` it is
set aside for the operator. A try that an outage cuts short is given back.
"""

from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Job

LEASE = timedelta(seconds=15)
MAX_TRIES = 5


class Backlog(NamedTuple):
    work: str
    waiting: int
    set_aside: int


def take(last_player_id: int, *, only_wanted: bool) -> Job | None:
    """One that someone is waiting for, or else the newest of the next player's."""
    free = _unleased().filter(held=False, tries__lt=MAX_TRIES, player__closed_at=None)
    wanted, in_turn = free.filter(wanted=True).order_by("pk"), free.order_by("player", "-pk")
    queues = (
        [wanted] if only_wanted else [wanted, in_turn.filter(player__gt=last_player_id), in_turn]
    )
    if not queues[-1].exists():  # so that an idle runner takes no lock
        return None
    with transaction.atomic():
        for queue in queues:
            if job := queue.select_for_update(skip_locked=True, of=["self"]).first():
                job.tries, job.leased_until = job.tries + 1, timezone.now() + LEASE
                job.save(update_fields=["tries", "leased_until"])
                return job
    return None


def renew(job: Job) -> None:
    _still_leased(job).update(leased_until=timezone.now() + LEASE)


def give_back(job: Job) -> None:
    _still_leased(job).update(leased_until=None, tries=job.tries - 1)


def set_aside() -> QuerySet[Job]:
    return _unleased().filter(held=False, tries__gte=MAX_TRIES)


def backlog() -> list[Backlog]:
    found = []
    for kind, title in Job.Kind.choices:
        failed = set_aside().filter(kind=kind).count()
        found.append(
            Backlog(str(title), Job.objects.filter(kind=kind, held=False).count() - failed, failed)
        )
    return found


def _unleased() -> QuerySet[Job]:
    """A lease that ends much later than any could was given by a wrong clock."""
    now = timezone.now()
    return Job.objects.exclude(leased_until__range=(now, now + 4 * LEASE))


def _still_leased(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, tries=job.tries)
