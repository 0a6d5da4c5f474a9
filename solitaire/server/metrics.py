"""Prometheus metrics. No label holds anything that a caller chose."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
)
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from games import outages
from games.api.common import errors
from games.jobs import leases
from games.play import usage
from games.stats import public

from . import shared_metrics

REQUESTS = Counter("solitaire_requests", "Requests answered", ["route", "status"])
SECONDS = Histogram(
    "solitaire_request_seconds",
    "Time to answer, with the wait for a thread",
    ["route"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
DROPPED = Counter("solitaire_dropped_connections", "Connections ended by a limit", ["limit"])
WORKERS = Gauge("solitaire_workers", "Running workers")
SOCKETS = Gauge("solitaire_sockets", "Open sockets")
SOLVER_QUEUE = Gauge("solitaire_solver_queue", "Waiting searches")
REDIS_UP = Gauge("solitaire_redis_up", "Workers that reach Redis")


class OfTheSite(Collector):
    """From the database, so every host gives the same."""

    def collect(self) -> Iterator[Metric]:
        if (free := usage.free_bytes()) is not None:
            yield GaugeMetricFamily("solitaire_disk_free_bytes", "On the database's disk", free)
        with suppress(*outages.DATABASE_DOWN):
            for name, count in public.activity(timezone.now().date()).items():
                text = f"The site's {name} since midnight in UTC"
                yield GaugeMetricFamily(f"solitaire_{name}_today", text, count)
            jobs = leases.backlog()
            waiting, set_aside = sum(e.waiting for e in jobs), sum(e.set_aside for e in jobs)
            yield GaugeMetricFamily("solitaire_jobs_waiting", "Verdicts and analyses", waiting)
            yield GaugeMetricFamily(
                "solitaire_jobs_set_aside", "Those that kept failing", set_aside
            )


def note_request(route: str, status: int, seconds: float) -> None:
    requests, times = _series(route, status)
    requests.inc()
    times.observe(seconds)


@cache
def _series(route: str, status: int) -> tuple[Counter, Histogram]:
    return REQUESTS.labels(route, status), SECONDS.labels(route)


def view(request: HttpRequest) -> HttpResponse:
    sent = request.headers.get("Authorization", "")
    if not constant_time_compare(sent, f"Bearer {settings.METRICS_TOKEN}"):
        return errors.error_response(401, "Send SOLITAIRE_METRICS_TOKEN as a bearer token.")
    folder, registry = os.environ.get(shared_metrics.FOLDER_VARIABLE), CollectorRegistry()
    registry.register(shared_metrics.AllWorkers(Path(folder)) if folder else REGISTRY)
    registry.register(OfTheSite())
    return HttpResponse(generate_latest(registry), content_type=CONTENT_TYPE_LATEST)
