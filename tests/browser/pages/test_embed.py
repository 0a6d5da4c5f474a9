"""The embed on another site. Ours is 127.0.0.1, and to a browser localhost is a different one."""

import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, chromium_path
from tests.support.players import Player, over_http
from tests.support.server import Server
from tests.support.services import free_port, until
from tests.support.tables import WIN_1

READY = ".table:not([data-status=loading]):not([data-pending])"
NO_THIRD_PARTY_COOKIES = {"profile": {"cookie_controls_mode": 1, "block_third_party_cookies": True}}
NO_STORAGE = {"profile": {"default_content_setting_values": {"cookies": 2}}}


@contextmanager
def blog(code):
    class Page(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(f"<!doctype html><title>A blog</title>{code}".encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Page) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield f"http://localhost:{host.server_port}/"
        host.shutdown()


@pytest.fixture
def strict_page(browser, tmp_path):
    """A page in a Chromium with a user's own settings. No error may be thrown in it."""
    errors, contexts = [], []

    def opener(preferences):
        (tmp_path / "profile/Default").mkdir(parents=True)
        (tmp_path / "profile/Default/Preferences").write_text(json.dumps(preferences))
        context = browser.browser_type.launch_persistent_context(
            tmp_path / "profile",
            executable_path=chromium_path(),
            # This replaces Playwright's own list, which turns storage partitioning off.
            args=["--disable-gpu", "--disable-features=Translate"],
            viewport={"width": 336, "height": 760},
        )
        contexts.append(context)
        context.on("weberror", lambda error: errors.append(str(error.error)))
        return context.pages[0]

    yield opener
    for context in contexts:
        context.close()
    assert errors == []


def table_in(page):
    frame = page.frame_locator("iframe")
    frame.locator(READY).wait_for()
    return frame


def draw(frame, moves):
    frame.locator("[data-pile=stock]").click()
    expect(frame.locator("[data-stat=moves]")).to_have_text(str(moves))
    frame.locator(READY).wait_for()


def test_the_copied_code_plays_and_resumes_with_third_party_cookies_blocked(
    own_server, strict_page
):
    server = own_server  # with a solver, an analysis could arrive between the two exports
    page = strict_page(NO_THIRD_PARTY_COOKIES)
    page.goto(server.url)
    own_game = page.locator(READY).get_attribute("data-game")
    for name, value in {"draw": "3", "theme": "dark"}.items():
        page.select_option(f"[data-embed] [name={name}]", value)
    code = page.locator("[data-copyable=embed] code").inner_text()

    with blog(code) as address:
        requests = []
        page.on("request", lambda request: requests.append(request))
        page.goto(address)
        frame = table_in(page)
        expect(page.get_by_role("link", name="Klondike Solitaire")).to_have_attribute(
            "href", f"{server.url}/"
        )
        expect(frame.locator("html")).to_have_attribute("data-theme", "dark")
        expect(frame.locator("[data-action=new-game]")).to_have_text("Draw 3")
        inside = page.frames[1]
        assert (
            inside.evaluate("document.cookie = 'probe=1; SameSite=None; Secure', document.cookie")
            == ""
        )
        assert inside.evaluate("[innerWidth, document.documentElement.scrollHeight]") == [320, 640]
        draw(frame, 1)
        draw(frame, 2)
        game = frame.locator(".table").get_attribute("data-game")
        assert game != own_game

        page.reload()
        expect(table_in(page).locator(".table")).to_have_attribute("data-game", game)
        draw(frame, 3)
        assert not any("cookie" in each.all_headers() for each in requests[-2:])

        token = page.frames[1].evaluate("localStorage['solitaire-embed-token']")
        player = Player(over_http(server), {"Authorization": f"Bearer {token}"})
        player.load(WIN_1)  # which the frame hears of by its socket
        frame.locator(".summary").wait_for()
        frame.get_by_role("button", name="Options").click()
        expect(frame.locator("[data-results=draw1]")).to_contain_text("1 of 1")
        expect(frame.locator("a:not([target=_blank], [data-goes-to]):visible")).to_have_count(0)
        with page.expect_download() as saving:
            frame.get_by_role("button", name="Download everything").click()
        assert json.loads(saving.value.path().read_text()) == player.get("me/export/")

        frame.get_by_role("button", name="Delete everything").click()
        with page.expect_event("framenavigated"):
            frame.locator("[data-dialog=erase] [value=yes]").click()
        expect(table_in(page).locator("[data-stat=moves]")).to_have_text("0")
        player.send("GET", "me/").expect(401)
        kept = page.frames[1].evaluate("JSON.stringify(localStorage)")
        assert (token in kept, game in kept, "embed-token" in kept) == (False, False, False)


@pytest.mark.parametrize(
    ("preferences", "sandbox"),
    [(NO_STORAGE, ""), ({}, 'sandbox="allow-scripts"')],
    ids=["blocked", "sandboxed"],
)
def test_it_plays_with_no_storage_at_all(strict_page, server, preferences, sandbox):
    page = strict_page(preferences)
    with blog(
        f'<iframe src="{server.url}/embed/" width="320" height="640" {sandbox}></iframe>'
    ) as address:
        page.goto(address)
        frame = table_in(page)
        expect(frame.locator("[data-notice=connection]")).to_contain_text("blocks storage")
        draw(frame, 1)
        expect(frame.locator(".save-mark")).to_have_accessible_name(re.compile("until you leave"))
        frame.locator("[data-action=new]").click()
        frame.locator("dialog[open] [value=new]").click()
        expect(frame.locator("[data-stat=moves]")).to_have_text("0")


@pytest.mark.quick
def test_the_preview_leaves_the_players_own_game_alone(open_tab):
    tab = open_tab(PHONE)
    cookies = []
    tab.page.on(
        "request",
        lambda request: (
            request.frame != tab.page.main_frame
            and "/api/" in request.url
            and cookies.append(request)
        ),
    )
    tab.page.get_by_text("Preview").click()
    tab.page.locator("iframe").scroll_into_view_if_needed()
    draw(table_in(tab.page), 1)
    assert {"cookie" in request.all_headers() for request in cookies} == {False}
    assert tab.player.current()["moves"] == 0


def test_only_listed_origins_can_frame_it(browser, tmp_path):
    server = Server(tmp_path, SOLITAIRE_SOLVER_WORKERS="0")
    server.port = free_port()
    code, page = f'<iframe src="{server.url}/embed/"></iframe>', browser.new_page()
    with blog(code) as listed, blog(code) as other:
        server.settings["SOLITAIRE_EMBEDDING"] = f"https://blog.example, {listed}"
        with server:
            page.goto(listed)
            table_in(page)
            with page.expect_console_message(lambda message: "frame-ancestors" in message.text):
                page.goto(other)
    page.close()


def test_two_modes_on_one_site_have_a_game_each_and_no_player_before_a_move(browser, server):
    frames = "".join(
        f'<iframe src="{server.url}/embed/?draw={mode}" width="340" height="600"></iframe>'
        for mode in (1, 3)
    )
    with blog(frames) as address, browser.new_context() as context:
        page, calls = context.new_page(), []
        page.on("request", lambda request: "/api/" in request.url and calls.append(request.url))
        page.goto(address)
        one, three = (page.frame_locator(f"iframe >> nth={at}") for at in (0, 1))
        for frame in (one, three):
            frame.locator(READY).wait_for()
        one.locator("[data-action=new-game]").click()
        one.get_by_role("radio", name="Draw 3").check()
        one.locator("[value=deal]").click()
        expect(one.locator(".deal-kind")).to_contain_text("Draw 3")
        page.reload()
        expect(one.locator(".deal-kind")).to_contain_text("Draw 3")
        assert calls == []
        for frame, moves in ((one, 1), (three, 1), (three, 2)):
            draw(frame, moves)
        page.reload()
        for frame, moves in ((one, "1"), (three, "2")):
            frame.locator(READY).wait_for()
            expect(frame.locator("[data-stat=moves]")).to_have_text(moves)


def test_it_fits_a_sideways_phone_and_stops_its_clock_out_of_sight(open_tab, server):
    tab = open_tab({"viewport": {"width": 740, "height": 340}})
    page, code = tab.page, tab.page.locator("[data-copyable=embed] code").inner_text()
    with blog(f"<body style='margin: 0'>{code}<p style='height: 2000px'>") as address:
        page.goto(address)
        frame = table_in(page)
        for control in frame.locator(".controls button").all():
            assert control.bounding_box()["y"] + control.bounding_box()["height"] <= 340
        draw(frame, 1)
        token = page.frames[1].evaluate("localStorage['solitaire-embed-token']")
        player = Player(over_http(server), {"Authorization": f"Bearer {token}"})
        for scroll, running in ((1000, False), (0, True)):
            page.evaluate("(y) => scrollTo(0, y)", scroll)
            until(lambda running=running: player.current()["clock"]["running"] == running, 8)
