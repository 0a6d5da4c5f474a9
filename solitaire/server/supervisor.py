"""Keeps several workers running on one listening socket."""

import logging
import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

from django.conf import settings

from . import shared_metrics

logger = logging.getLogger(__name__)

SECONDS_TO_STOP = 15
SECONDS_BETWEEN_STARTS = 2


class WorkerFailedError(Exception):
    pass


class Child:
    def __init__(self, slot: int, listener: socket.socket, metrics_folder: Path) -> None:
        shared = str(metrics_folder) if settings.METRICS_TOKEN else ""
        self.started = time.monotonic()
        arguments = [str(listener.fileno()), str(slot), settings.ALLOWED_HOSTS[-1]]
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "solitaire.server.child", *arguments],
            stdin=subprocess.PIPE,  # it stops when this closes, so also when we are killed
            stdout=subprocess.PIPE,
            pass_fds=[listener.fileno()],
            env=os.environ
            | {shared_metrics.FOLDER_VARIABLE: shared, "PYTHONPATH": os.pathsep.join(sys.path)},
            process_group=0,
        )

    def wait_until_ready(self) -> None:
        if not (self.process.stdout and self.process.stdout.readline()):
            raise WorkerFailedError

    def reap(self) -> None:
        try:
            self.process.communicate(timeout=SECONDS_TO_STOP)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()


def run(listener: socket.socket, count: int, ready: Callable[[], None]) -> None:
    stopping = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stopping.set())
    folder = settings.DATA_DIR / "metrics" / f"{socket.gethostname()}-{listener.getsockname()[1]}"
    shutil.rmtree(folder, ignore_errors=True)  # as a killed server left it
    children = [Child(slot, listener, folder) for slot in range(count)]
    try:
        for child in children:
            child.wait_until_ready()
        ready()
        while not stopping.is_set():
            _replace_the_dead(children, listener, folder)
            time.sleep(0.1)
    finally:
        listener.close()
        for child in children:
            child.process.terminate()
        for child in children:
            child.reap()
        shutil.rmtree(folder, ignore_errors=True)


def _replace_the_dead(children: list[Child], listener: socket.socket, folder: Path) -> None:
    for slot, child in enumerate(children):
        status = child.process.poll()
        if status is not None and time.monotonic() > child.started + SECONDS_BETWEEN_STARTS:
            logger.warning("Worker %s ended with status %s. Starting another.", slot + 1, status)
            child.reap()
            shared_metrics.mark_ended(folder, child.process.pid)
            children[slot] = Child(slot, listener, folder)
