"""Runs the simulation in simulation/ against a real server: python -m tests.node.simulate 1 500"""

import argparse
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.support.services import Postgres, Redis

from .hosted import Site

RUN = Path(__file__).parent / "simulation" / "run.js"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    parser.add_argument("--steps", type=int, default=200)
    parser.add_argument("--shortenings", type=int, default=8, help="rounds, for the first failure")
    parser.add_argument("--postgres", action="store_true", help="with Redis and two workers")
    asked = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        services = [stack.enter_context(each()) for each in (Postgres, Redis) if asked.postgres]
        site = Site(folder, *services)
        for line in site.run(RUN, asked.first, asked.last, asked.steps, asked.shortenings):
            print(line, flush=True)
    sys.exit(not line.endswith('"failed":[]}'))


if __name__ == "__main__":
    main()
