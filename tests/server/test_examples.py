"""Runs the Python examples in docs/api.md as they are written."""

import os
import re
import subprocess
import sys

import pytest
from PIL import Image

from tests.support.players import Player, over_http
from tests.support.server import ROOT
from tests.support.tables import WIN_1

pytestmark = pytest.mark.long
BOT, PLOT = re.findall(r"(?s)```python\n(.+?)```", (ROOT / "docs/api.md").read_text())


def run(example, server, folder, token=""):
    script = example.replace("http://127.0.0.1:8000", server.url).replace(
        '"limit": 200', '"limit": 2'
    )
    variables = os.environ | {"TOKEN": token, "NO_PROXY": "*", "MPLCONFIGDIR": str(folder)}
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=folder, env=variables, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_example_pages_through_every_game_and_plots_a_win_rate(server, tmp_path):
    player = Player(over_http(server))
    for moves in (None, 1, None, 1, None):
        player.load(WIN_1, moves)
    token = player.send("POST", "me/tokens/").expect(201)["token"]
    assert re.search(r"^1 +5 +0\.6$", run(PLOT, server, tmp_path, token), re.MULTILINE)
    assert Image.open(tmp_path / "win-rate.png").width > 100


def test_the_bot_plays_a_game_to_its_end(server, tmp_path):
    assert re.fullmatch(r"(won|abandoned) after [1-9]\d* moves\n", run(BOT, server, tmp_path))
