from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.players import Player


@pytest.fixture
def player(db, static_files, solver):
    return Player()


@pytest.fixture
def wait(monkeypatch):
    """Stops time, and moves it on by the given seconds."""
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])

    def advance(seconds):
        now[0] += timedelta(seconds=seconds)

    return advance
