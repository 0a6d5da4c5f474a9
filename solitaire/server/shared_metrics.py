"""Adds up the metrics of a host's workers, each of which writes its own to a file every second.

prometheus-client's way maps files into memory, and a full disk then kills the process. Here it
only leaves the other workers' figures old.
"""

import os
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from prometheus_client import REGISTRY, generate_latest
from prometheus_client.core import Metric
from prometheus_client.parser import text_string_to_metric_families
from prometheus_client.registry import Collector

FOLDER_VARIABLE = "SOLITAIRE_WORKERS_METRICS"  # set by the supervisor

Labels = tuple[tuple[str, str], ...]


def share(folder: Path) -> None:
    draft = folder / f"{os.getpid()}.draft"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(generate_latest(REGISTRY))
        draft.replace(draft.with_suffix(".running"))


def mark_ended(folder: Path, pid: int) -> None:
    """Its counters stay in the sums, which must never fall. Its gauges go."""
    with suppress(OSError):
        (folder / f"{pid}.running").replace(folder / f"{pid}-{time.time_ns()}.ended")


class AllWorkers(Collector):
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def collect(self) -> Iterator[Metric]:
        families: dict[str, Metric] = {}
        sums: dict[tuple[str, str, Labels], float] = defaultdict(float)
        for family in self._of_each_worker():
            families.setdefault(family.name, Metric(family.name, family.documentation, family.type))
            for sample in family.samples:
                sums[family.name, sample.name, tuple(sample.labels.items())] += sample.value
        for (family_name, name, labels), value in sums.items():
            families[family_name].add_sample(name, dict(labels), value)
        yield from families.values()

    def _of_each_worker(self) -> Iterator[Metric]:
        texts = [(generate_latest(REGISTRY).decode(), True)]
        for path in [*self.folder.glob("*.running"), *self.folder.glob("*.ended")]:
            if path.stem != str(os.getpid()):
                with suppress(OSError):
                    texts.append((path.read_text(), path.suffix == ".running"))
        for text, is_running in texts:
            for family in text_string_to_metric_families(text):
                name = family.name
                adds_up = name.startswith("solitaire_") and not name.endswith("_created")
                if adds_up and (is_running or family.type != "gauge"):
                    yield family
