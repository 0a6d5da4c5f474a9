from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.support.server import Server


@pytest.fixture
def hosts(site, tmp_path):
    """Two hosts with nothing else in common."""
    settings = site | {"SOLITAIRE_RATE_LIMITS": "on"}
    with ThreadPoolExecutor() as threads, ExitStack() as stack:
        yield list(
            threads.map(stack.enter_context, (Server(tmp_path / name, **settings) for name in "ab"))
        )
