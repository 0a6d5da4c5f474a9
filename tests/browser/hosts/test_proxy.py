"""The hosting page's nginx configuration, as it is printed, in front of two workers."""

import re
import socket
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

from playwright.sync_api import expect

from tests.support.players import over_http
from tests.support.server import ROOT, Server
from tests.support.services import free_port, program, until

FRAME = """daemon off; master_process off; pid nginx.pid; events {{}}
http {{ access_log off; {temporary} {site} }}"""


@contextmanager
def nginx(folder, upstream, plain, secure):
    site = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.DOTALL)[1]
    for printed, ours in {
        "127.0.0.1:8000": f"127.0.0.1:{upstream}",
        "listen 80": f"listen 127.0.0.1:{plain}",
        "listen 443": f"listen 127.0.0.1:{secure}",
        "/etc/ssl/solitaire": str(folder),
    }.items():
        site = site.replace(printed, ours)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(FRAME.format(temporary=temporary, site=site))
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout privkey.pem"
    subprocess.run(
        [*certify.split(), "-out", "fullchain.pem"], cwd=folder, capture_output=True, check=True
    )
    process = subprocess.Popen([program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
    try:
        with socket.socket() as probe:
            until(lambda: probe.connect_ex(("127.0.0.1", secure)) == 0, 20)
        yield
    finally:
        process.terminate()
        process.wait()


def test_a_game_over_https(open_tab, needs, site, tmp_path):
    needs("nginx", "openssl")
    plain, secure = free_port(), free_port()
    public = f"https://127.0.0.1:{secure}"
    settings = site | {
        "SOLITAIRE_PUBLIC_URL": public,
        "SOLITAIRE_METRICS_TOKEN": "a-token-for-the-scraper",
    }
    with (
        Server(tmp_path, workers=2, **settings) as server,
        nginx(tmp_path, server.port, plain, secure),
    ):
        front, pushes = SimpleNamespace(url=public, port=server.port), []

        def note_pushes(page):
            page.on(
                "websocket",
                lambda opened: opened.on("framereceived", lambda text: pushes.append(text)),
            )

        tab = open_tab(on=front, prepare=note_pushes, ignore_https_errors=True)
        other = open_tab(on=front, beside=tab)
        other.tap_stock()
        expect(tab.stat("moves")).to_have_text("1")
        until(lambda: tab.page.title() and any('"moves":1' in push for push in pushes))

        cookies = tab.page.context.cookies()
        assert {each["name"]: each["secure"] for each in cookies} == {
            "csrftoken": True,
            "solitaire_sessionid": True,
        }
        assert (
            tab.page.request.get(public).headers["strict-transport-security"] == "max-age=15552000"
        )
        large = tab.page.request.post(f"{public}/api/v1/me/import/", data=" " * 4_200_000)
        assert large.json()["error"]["code"] == "too_large"
        assert large.headers["access-control-allow-origin"] == "*"
        assert tab.page.request.get(f"{public}/metrics").status == 404
        over_http(server)("GET", "/metrics", None, {}).expect(401)
        redirect = over_http(SimpleNamespace(port=plain))("GET", "/learn/", None, {})
        assert (redirect.status, redirect.headers["Location"]) == (301, f"{public}/learn/")
        tab.page.context.close()
    assert server.log == ""
