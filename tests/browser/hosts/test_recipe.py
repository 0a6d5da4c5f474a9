"""The hosting page's first recipe, as it is printed: its Caddyfile, settings and commands."""

import os
import re
import shlex
import socket
import ssl
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace
from urllib.request import urlopen

from playwright.sync_api import expect

from tests.support.players import over_http
from tests.support.server import ROOT, Server, manage
from tests.support.services import free_port, until

PAGE = (ROOT / "docs/hosting.md").read_text()


def printed(path):
    return re.search(rf"cat > {path} <<'END'\n(.*?)\nEND", PAGE, re.DOTALL)[1]


@contextmanager
def caddy(folder, upstream, plain, secure):
    site = printed("/etc/caddy/Caddyfile").replace("solitaire.example.com", "localhost")
    ours = "admin off\nskip_install_trust\ndefault_bind 127.0.0.1\n"
    ours += f"http_port {plain}\nhttps_port {secure}"
    site = f"{{\n{ours}\n}}\n{site.replace(':8000', f':{upstream}')}"
    (folder / "Caddyfile").write_text(site)
    home = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    with subprocess.Popen(["caddy", "run"], cwd=folder, env=os.environ | home) as process:
        try:
            until(lambda: list(folder.glob("caddy/certificates/local/localhost/*.json")), 30)
            with socket.socket() as probe:
                until(lambda: probe.connect_ex(("127.0.0.1", secure)) == 0, 20)
            yield folder / "caddy/pki/authorities/local/root.crt"
        finally:
            process.kill()


def test_play_over_https_then_restore_from_the_nightly_backup(open_tab, needs, tmp_path):
    needs("caddy")
    plain, secure = free_port(), free_port()
    public = f"https://localhost:{secure}"
    settings = dict(line.split("=") for line in printed("/etc/solitaire.env").splitlines())
    assert settings.keys() == {"SOLITAIRE_PUBLIC_URL", "SOLITAIRE_DATA_DIR", "NUMBA_CACHE_DIR"}
    settings = {
        "SOLITAIRE_PUBLIC_URL": public,
        "SOLITAIRE_RATE_LIMITS": "",
        "SOLITAIRE_SOLVER_WORKERS": "0",
    }
    with (
        Server(tmp_path, **settings) as server,
        caddy(tmp_path, server.port, plain, secure) as root,
    ):
        front = SimpleNamespace(url=public, port=server.port)
        tab = open_tab(on=front, ignore_https_errors=True)
        other = open_tab(on=front, beside=tab)
        other.play(["draw"])
        expect(tab.stat("moves")).to_have_text("1")
        with urlopen(public, context=ssl.create_default_context(cafile=root)) as page:
            assert page.headers["Strict-Transport-Security"] == "max-age=15552000"
        redirect = over_http(SimpleNamespace(port=plain))("GET", "/", None, {"Host": "localhost"})
        assert redirect.headers["Location"].startswith("https://localhost")

        *_, command, name = shlex.split(printed("/etc/cron.d/solitaire"))
        backup = tmp_path / "Mon.sqlite3"
        assert (command, name.endswith(".sqlite3")) == ("backup", True)
        manage(tmp_path, command, backup, **settings).check_returncode()
        other.page.close()
        tab.play(["draw"])
        server.kill()
        (tmp_path / "data").rename(tmp_path / "lost")
        manage(tmp_path, "restore", backup, **settings).check_returncode()
        server.start()
        tab.reload()
        until(lambda: tab.player.current()["moves"] == 2)
        tab.page.context.close()
