import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.players import Player, over_http
from tests.support.tables import WIN_1

pytestmark = pytest.mark.long

# Two checks are left out. One wants every well-formed request accepted, an illegal move too. The
# other wants "3" refused for 3, which we read as people mean it.
LEFT_OUT = "positive_data_acceptance,negative_data_rejection"


def test_schemathesis_finds_no_500_and_no_mismatch(server, tmp_path):
    player = Player(over_http(server))
    # Made-up ids would only ever meet a 404.
    (tmp_path / "schemathesis.toml").write_text(
        f'[parameters]\ngame_id = "{player.load(WIN_1, 30)["id"]}"\n'
    )
    options = f"--exclude-checks {LEFT_OUT} --phases examples,fuzzing --max-examples 8 --seed 1"
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/api/schema/"]
    command += [*options.split(), "--exclude-operation-id", "delete_me"]
    command += ["--header", f"Authorization: Bearer {player.token}"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
