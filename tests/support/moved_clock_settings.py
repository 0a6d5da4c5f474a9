"""The real settings, on a clock that is ahead by the seconds in the working folder's `ahead`."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.utils import timezone

from solitaire.settings import *  # noqa: F403

timezone.now = lambda: datetime.now(UTC) + timedelta(seconds=float(Path("ahead").read_text()))
