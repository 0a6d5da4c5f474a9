"""The game as a user gets it: installed outside the checkout, with nothing but Python."""

import shutil
import subprocess
import sys

import pytest

from frontend.translation import catalog
from tests.support.server import OBEYING_MODES, ROOT, Server

# Compiling all of the solver again would take a minute, so this compiles one function.

SOLVER_LOADS = """
from games.engine.ruleset import Ruleset
from games.solver import compiled, interface
from games.solver.odds import chances, network
print(network.network_of(Ruleset(1)).inputs.any(), chances.CURVES.exists(), compiled.count(4))
"""


def run(*command, **settings):
    return subprocess.run(command, check=True, capture_output=True, text=True, **settings).stdout


@pytest.fixture
def repository(tmp_path):
    """The work tree as it stands, committed or not, as a repository of its own."""
    copy = tmp_path / "repository"
    listed = run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.splitlines():
        if (ROOT / name).exists():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    run("git", "init", cwd=copy)
    run("git", "add", ".", cwd=copy)
    run("git", "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-m.", cwd=copy)
    return copy


def test_copies_installed_from_a_wheel_and_from_git_play(tmp_path, repository, open_tab):
    run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, repository)
    venv = tmp_path / "venv"
    run(sys.executable, "-m", "venv", venv)
    sources = {"wheel": next(tmp_path.glob("*.whl")), "git": f"git+{repository.as_uri()}"}
    for name, source in sources.items():
        # Binary wheels only, so no dependency can have used this machine's compiler. No pins, so
        # these are the newest that pyproject.toml allows.
        run(venv / "bin/pip", "install", "--only-binary=:all:", "--no-compile", source)
        settings = {"PATH": str(venv / "bin"), "SOLITAIRE_SOLVER_WORKERS": "0"}
        run("chmod", "-R", "a-w", venv)
        command = [*OBEYING_MODES, venv / "bin/solitaire"]
        with Server(tmp_path / name, command, **settings) as server:
            tab = open_tab(on=server, path="/de/")
            assert tab.button("undo").inner_text() == catalog.read("de")["Undo"].string
            tab.play(["draw"])
            assert tab.assert_in_step()["moves"] == 1
            tab.page.close()
        assert run(venv / "bin/python", "-c", SOLVER_LOADS, cwd=tmp_path) == "True True 1\n"
        run("chmod", "-R", "u+w", venv)
        run(venv / "bin/pip", "uninstall", "--yes", "klondike-solitaire")
