"""What the service worker keeps, and when it gives way."""

import threading
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.support.browser import SMALL_WINDOW
from tests.support.services import until
from tests.support.tables import rows

KEPT_TYPES = """async () => {
  const found = [];
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const request of await cache.keys())
      if (request.url.endsWith(".js")) found.push((await cache.match(request)).headers.get("Content-Type"));
  }
  return found;
}"""  # noqa: E501
WORKERS = "navigator.serviceWorker.getRegistrations().then((all) => all.length)"


@contextmanager
def another_site(relay, is_theirs=lambda path: True):
    """Answers 200 with a page of its own at the relay's address. Gives the paths that it took."""
    taken, port = [], relay.port

    class Page(BaseHTTPRequestHandler):
        def answer(self):
            if is_theirs(self.path):
                taken.append(self.path)
                status, headers, body = 200, [("Content-Type", "text/html")], b"<h1>Another</h1>"
            else:
                ours = HTTPConnection("127.0.0.1", port)
                sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                ours.request(self.command, self.path, sent, dict(self.headers))
                with closing(ours), ours.getresponse() as reply:
                    status, headers, body = reply.status, reply.getheaders(), reply.read()
            self.send_response(status)
            for header in headers:
                if header[0].lower() != "transfer-encoding":
                    self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_HEAD = do_POST = answer  # noqa: N815

    with ThreadingHTTPServer(("127.0.0.1", 0), Page) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        relay.lead_to(site.server_port)
        yield taken
        relay.lead_to(port)
        site.shutdown()


def test_a_maintenance_page_is_never_kept_as_a_script(open_tab, relay):
    with another_site(relay, lambda path: "/stats/page." in path) as taken:
        tab = open_tab(on=relay, service_workers="allow")
        until(lambda: len(taken) >= 2)
    assert tab.page.locator("html").get_attribute("data-offline") == "table"
    tab.page.evaluate("dispatchEvent(new Event('online'))")
    tab.wait_until_kept()
    assert {each.partition(";")[0] for each in tab.page.evaluate(KEPT_TYPES)} == {"text/javascript"}
    tab.visit("/stats/")
    expect(tab.page.get_by_text("Nothing to count yet")).to_be_visible()


def test_a_page_that_is_on_its_way_when_a_language_is_chosen_is_not_kept(open_tab):
    tab, held = open_tab(SMALL_WINDOW, locale="de", service_workers="allow"), []
    page, front = tab.page, f"{tab.server.url}/"
    tab.wait_until_kept()
    page.context.route(front, lambda route: held.append((route, route.fetch())), times=1)
    page.evaluate("navigator.serviceWorker.controller.postMessage({renew: true})")
    until(lambda: page.evaluate("true") and held)
    page.locator(".offer a").click()
    page.wait_for_url("**/de/")
    with page.context.expect_event("request", lambda r: r.url == front and r.method == "GET"):
        held[0][0].fulfill(response=held[0][1])
    page.goto(front)
    expect(page.locator("html")).to_have_attribute("lang", "de")


@pytest.mark.quick
def test_the_table_is_kept_first_and_what_needs_a_connection_says_so(open_tab, relay):
    asks = "navigator.storage.persist = async () => (window.hasAsked = true)"
    tab = open_tab(
        SMALL_WINDOW, on=relay, service_workers="allow", prepare=lambda p: p.add_init_script(asks)
    )
    tab.player.load(next(row for row in rows("dead-ends") if row["stuck"]))
    game = tab.assert_in_step()
    tab.page.wait_for_selector("html[data-offline]")
    relay.cut()
    tab.reload()
    assert tab.page.evaluate("window.hasAsked") is None
    tab.tap_stock()
    tab.page.wait_for_function("() => window.hasAsked")

    tab.button("hint").click()
    tab.button("stuck-review").click()
    expect(tab.notice()).to_have_text("A review needs a connection.")
    assert [(each["id"], each["status"]) for each in tab.saved()["games"]] == [
        (game["id"], "playing")
    ]
    tab.open_languages()
    tab.page.get_by_role("link", name="Deutsch").click()
    expect(tab.page.get_by_text("A new language needs a connection.")).to_be_visible()


def test_it_gives_way_to_another_site_at_its_address_and_keeps_its_games(open_tab, relay):
    tab = open_tab(on=relay, service_workers="allow")
    tab.wait_until_kept()
    relay.cut()
    tab.play_unsent(["draw"])
    with another_site(relay):
        tab.page.reload()
        until(lambda: tab.page.evaluate("caches.keys()") == [])
        tab.page.reload()
        expect(tab.page.get_by_role("heading")).to_have_text("Another")
        until(lambda: tab.page.evaluate(WORKERS) == 0)
    tab.reload()
    assert tab.assert_in_step()["moves"] == 1
