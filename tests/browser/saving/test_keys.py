"""A player with no account keeps their record: recovery links, lost cookies and disconnecting."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.players import Player, over_http
from tests.support.services import until
from tests.support.tables import WIN_1, WIN_3


def test_a_recovery_link_is_offered_once_after_three_wins_and_can_be_saved_or_sent(open_tab):
    record = "navigator.share = async ({ text }) => void (window.shared = text)"
    tab = open_tab(PHONE, prepare=lambda p: p.add_init_script(record))
    offer, results = tab.page.locator("[data-recovery-offer]"), "[data-results=draw1]"
    for wins in (1, 2, 3):
        expect(offer).to_be_hidden()
        tab.player.load(WIN_1)
        expect(tab.page.locator(results)).to_contain_text(f"{wins} of {wins}")
    expect(offer).to_be_in_viewport(ratio=1)
    offer.get_by_role("button").click()
    expect(tab.page.get_by_alt_text("QR code")).to_be_visible()
    url = tab.page.locator("[data-copyable=link] code").inner_text()
    with tab.page.expect_download() as download:
        tab.choose("Save as a file")
    tab.choose("Send to myself")
    assert url in download.value.path().read_text()
    assert url in tab.page.evaluate("shared")
    tab.assert_accessible()
    tab.choose("Done")
    expect(offer).to_be_hidden()
    assert tab.saved()["recoveryOffered"]
    newcomer = Player(over_http(tab.server))
    newcomer.send("POST", "me/join/", {"code": url.partition("#")[2]}).expect(200)
    assert newcomer.results(1)["won"] == 3


def test_a_lost_cookie_leads_to_the_field_for_a_link_and_to_the_games_that_are_kept(open_tab):
    tab = open_tab(PHONE)
    tab.play(["draw"])
    tab.button("new").click()
    tab.choose("New game")
    expect(tab.stat("moves")).to_have_text("0")
    tab.play(["draw"])
    tab.page.context.clear_cookies()
    tab.reload()
    expect(tab.notice()).to_contain_text("lost the cookie")
    expect(tab.page.get_by_role("link", name="Review your last game")).to_be_hidden()
    expect(tab.button("add-games")).to_have_text("Add the 2 games kept in this browser")
    tab.assert_accessible()
    tab.page.get_by_role("link", name="Use a recovery link").click()
    expect(tab.page.get_by_label("Paste it here")).to_be_in_viewport()
    with tab.page.expect_download() as download:
        tab.button("download-kept").click()
    file = json.loads(download.value.path().read_text())
    assert Player(over_http(tab.server)).send("POST", "me/import/", file).body["added"] == 2

    tab.visit("/")
    tab.button("add-games").click()
    expect(tab.stat("moves")).to_have_text("1")
    expect(tab.page.locator("[data-results=draw1]")).to_contain_text("0 of 2")


def test_a_button_that_waits_shows_it_and_acts_once_and_a_replacement_asks(tab):
    tab.visit("/data/")
    expect(tab.page.get_by_text("This browser is the only key")).to_be_visible()
    held = []
    for action, path in (("token", "me/tokens/"), ("recovery", "me/links/")):
        tab.page.route("**/session/", lambda route: held.append(route), times=1)
        for _ in range(2):
            tab.button(action).dispatch_event("click")
        expect(tab.button(action)).to_have_attribute("aria-busy", "true")
        until(lambda: tab.page.title() and held)  # Playwright runs handlers only during a call
        with tab.page.expect_response(f"**/{path}"):
            held.pop().continue_()
    code = tab.page.locator("[data-copyable=link] code").filter(has_text="#").inner_text()
    tab.choose("Done")
    expect(tab.page.get_by_text("you have a recovery link")).to_be_visible()
    tab.button("recovery").click()
    expect(tab.page.get_by_text("The old one will stop working.")).to_be_visible()
    tab.choose("Cancel")
    assert len(tab.player.get("me/tokens/")["results"]) == 1
    tab.player.send("POST", "me/join/preview/", {"code": code.partition("#")[2]}).expect(200)


def test_a_disconnected_browser_forgets_its_games_and_a_link_brings_them_back(tab):
    tab.load(WIN_3, 7)
    url = tab.make_link("recovery")
    tab.button("disconnect").click()
    expect(tab.page.get_by_text("Your games stay on the server.")).to_be_visible()
    tab.choose("Disconnect")
    expect(tab.notice()).to_have_text("This browser is disconnected.")
    tab.player.send("GET", "me/").expect(401)
    assert [tab.saved()[name] for name in ("games", "recent", "setAside")] == [[], [], []]
    tab.visit(url)
    tab.button("join").click()
    expect(tab.stat("moves")).to_have_text("7")


def test_a_browser_with_other_keys_moves_alone_unless_it_is_told_otherwise(tab):
    tab.load(WIN_3, 7)
    laptop, friend = (Player(over_http(tab.server)) for _ in range(2))
    laptop.send("POST", "me/join/", {"code": tab.player.send("POST", "me/links/").body["code"]})
    friend.start("draw draw")
    tab.visit(friend.send("POST", "me/links/").body["url"])
    tab.button("join").click()
    expect(tab.stat("moves")).to_have_text("2")
    expect(tab.notice()).to_contain_text("left its earlier ones behind")
    assert (laptop.current()["moves"], friend.results(3)["played"]) == (7, 0)


@pytest.mark.quick
def test_loading_a_file_asks_which_game_goes_on_and_says_what_it_leaves_out(open_tab, tmp_path):
    tab, file = open_tab(PHONE), tmp_path / "solitaire.json"
    home = Player(over_http(tab.server))
    home.send("POST", "challenges/", {"name": "Ana", "start": "anytime", "deal": 7}).expect(201)
    home.load(WIN_3, 30)
    file.write_text(json.dumps(home.get("me/export/")))
    tab.play(["draw"] * 2)
    tab.visit("/data/")
    tab.page.locator("[type=file]").set_input_files(file)
    expect(tab.page.get_by_role("button", name="This device’s game: Draw 1, 2")).to_be_visible()
    tab.assert_accessible()
    tab.choose("The file’s game: Draw 3, 30 moves")
    expect(tab.notice()).to_contain_text("Challenges are not loaded from a file")
    assert tab.player.current()["moves"] == 30
