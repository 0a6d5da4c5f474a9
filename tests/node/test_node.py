"""Runs the Node tests that need Python: its engine's cases, or a server."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from games.engine.hint import Reason
from games.engine.moves import Refusal
from tests.support.server import ROOT

from .hosted import Site
from .simulate import RUN

HERE = Path(__file__).parent
POSITIONS = int(os.environ.get("POSITIONS", 5_000))


def node(*arguments, stdin=None, **variables):
    command = ["node", "--test-force-exit", *arguments]
    run = subprocess.run(
        command, cwd=HERE, env=os.environ | variables, stdin=stdin, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


def test_the_two_engines_agree():
    command = [sys.executable, "-m", "tests.engine.cases", str(POSITIONS)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as cases:
        seen = json.loads(re.search('{"positions.*', node("agreement.js", stdin=cases.stdout))[0])
    assert seen["positions"] >= POSITIONS
    assert min(seen["trees"], seen["finishes"]) > POSITIONS / 250
    assert (seen["reasons"], seen["refusals"]) == (len(Reason), len(Refusal))


@pytest.mark.parametrize("script", ["conflicts.js", "delivery.js", "players.js"])
def test_sync_against_a_real_server(server, script):
    assert re.search(r"# pass [1-9]", node("--test", script, SERVER_URL=server.url))


@pytest.mark.long
def test_browsers_make_up_for_a_wrong_database_and_a_restored_one(tmp_path):
    assert list(Site(tmp_path).run(HERE / "databases.js")) == ["All are back."]


@pytest.mark.long
def test_a_few_seeds_of_the_simulation(tmp_path):
    *report, summary = Site(tmp_path).run(RUN, 26, 28, 200, 0)
    seen = json.loads(summary)
    assert seen["passed"] == 3, "\n".join(report)
    assert seen["medals"], "the daily deals are won, or days and medals would go unjudged"
