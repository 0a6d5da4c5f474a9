import os
import re
import shutil
import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest

from frontend.translation import catalog
from tests.support.players import Player, over_http
from tests.support.server import ROOT, environment
from tests.support.services import free_port
from tests.support.sockets import hear, listening


@pytest.mark.long
def test_runserver_gives_the_whole_product_and_shows_an_edit(tmp_path):
    for folder in ("solitaire", "games", "lessons", "frontend"):
        shutil.copytree(
            ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("node_modules")
        )
    shutil.copy(ROOT / "manage.py", tmp_path)
    server = SimpleNamespace(port=free_port())
    process = subprocess.Popen(
        [sys.executable, "manage.py", "runserver", str(server.port)],
        cwd=tmp_path,
        env=environment(tmp_path, SOLITAIRE_SOLVER_WORKERS="0"),
        stdout=subprocess.PIPE,
        text=True,
        process_group=0,
    )
    try:
        assert "ready" in process.stdout.readline()

        def get(path):
            return over_http(server)("GET", path, None, {}).expect(200)

        player = Player(over_http(server))
        with listening(server, player.token) as socket:
            assert player.start()["id"] == hear(socket)["game"]["id"]
        page = get("/de/")
        assert catalog.read("de")["New game"].string in page
        for pattern in (r"/static/\S+/home/page\.js", r"/static/\S+/base\.css"):
            address = re.search(pattern, page)[0]
            assert "edited" not in get(address)
            with (tmp_path / f"frontend{address}").open("a") as file:
                file.write("/* edited */")
            assert "edited" in get(address)
        assert '"id": ""' in get("/service-worker.js")
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.communicate()
