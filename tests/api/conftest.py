from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from games.reviews import advice
from tests.support.players import Player


@pytest.fixture
def player(db, static_files, solver):
    advice._judged.cache_clear()  # or an earlier test's answer would stand in for the solver
    return Player()


@pytest.fixture
def wait(monkeypatch):
    """Stops time, and moves it on by the given seconds."""
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])

    def advance(seconds):
        now[0] += timedelta(seconds=seconds)

    return advance


@pytest.fixture
def at(wait):
    return lambda text: wait(
        (datetime.fromisoformat(text).replace(tzinfo=UTC) - timezone.now()).total_seconds()
    )
