"""Prometheus metrics. No label holds anything that a caller chose."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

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
    multiprocess,
)
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from games import outages
from games.api import errors
from games.stats import public

# Workers add up their figures through files in this folder.
FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"

REQUESTS = Counter("solitaire_requests", "Requests answered", ["route", "status"])
SECONDS = Histogram(
    "solitaire_request_seconds",
    "Time to answer, with the wait for a thread",
    ["route"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
DROPPED = Counter("solitaire_dropped_connections", "Connections ended by a limit", ["limit"])
WORKERS = Gauge("solitaire_workers", "Running workers", multiprocess_mode="livesum")
SOCKETS = Gauge("solitaire_sockets", "Open sockets", multiprocess_mode="livesum")
SOLVER_QUEUE = Gauge("solitaire_solver_queue", "Waiting searches", multiprocess_mode="livesum")
REDIS_UP = Gauge("solitaire_redis_up", "Workers that reach Redis", multiprocess_mode="livesum")


class Today(Collector):
    def __init__(self, counts: dict[str, int]) -> None:
        self.counts = counts

    def collect(self) -> Iterator[Metric]:
        for name, count in self.counts.items():
            text = f"The site's {name} since midnight in UTC"
            yield GaugeMetricFamily(f"solitaire_{name}_today", text, count)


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
    registry = REGISTRY
    if FOLDER_VARIABLE in os.environ:
        registry = CollectorRegistry()
        multiprocess.MultiProcessCollector(registry)
    return HttpResponse(
        generate_latest(registry) + _of_the_site(), content_type=CONTENT_TYPE_LATEST
    )


def _of_the_site() -> bytes:
    """From the database, so every host gives the same."""
    registry = CollectorRegistry()
    with suppress(*outages.DATABASE_DOWN):
        counts = public.activity(timezone.now().date())
        registry.register(Today(counts))
    return generate_latest(registry)
