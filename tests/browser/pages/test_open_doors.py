"""The pages that people land on, the statistics page's rows, and the way to the API."""

import json
import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, SMALL_WINDOW
from tests.support.tables import WIN_1


def test_a_mode_page_deals_at_once_but_asks_before_it_ends_a_game(open_tab):
    tab = open_tab(PHONE, path="/vegas/")
    assert [tab.assert_in_step()[name] for name in ("draw", "passes")] == [3, 3]
    expect(tab.stat("score")).to_have_text("-52")
    tab.assert_accessible()
    tab.play(["draw"])
    tab.reload()
    assert tab.assert_in_step()["moves"] == 1

    tab.visit("/draw-3/")
    expect(tab.page.locator("dialog[open]")).to_contain_text("On offer: Draw 3")
    assert tab.player.current()["passes"] == 3
    tab.choose("New game")
    expect(tab.stat("moves")).to_have_text("0")
    assert [tab.assert_in_step()[name] for name in ("draw", "passes")] == [3, None]
    assert tab.page.url.endswith("/draw-3/")
    assert tab.player.get("me/")["options"]["scoring"] == "vegas"


def test_the_statistics_give_one_rate_and_back_leads_to_the_same_place(open_tab):
    tab = open_tab(SMALL_WINDOW)
    for number in range(1, 21):
        tab.player.start("draw", deal=number)
    for moves in (None, None, 3):
        tab.player.load(WIN_1, moves)
    page = tab.page
    tab.visit("/stats/")
    page.get_by_label("Result").select_option("abandoned")
    rows = page.locator("[data-stats=games] a")
    expect(rows.first).to_contain_text(re.compile("Not won|Unwinnable"))
    expect(page.locator(".chart tbody tr").nth(22)).to_have_text("Game 2320%")
    tab.button("more").click()
    expect(rows).to_have_count(20)
    rows.last.click()
    page.wait_for_url("**/games/*/")
    page.go_back()
    expect(rows).to_have_count(20)
    expect(rows.last).to_be_in_viewport()
    expect(page.get_by_label("Result")).to_have_value("abandoned")
    page.get_by_label("Group by").select_option("month")
    expect(page.locator(".chart td").first).to_have_text(re.compile(r"^[A-Z][a-z]+ \d{4}$"))

    page.get_by_role("link", name="Read your results with the API").click()
    page.wait_for_selector("main[data-status=ready]")
    tab.press("Enter")
    line = page.locator("[data-copyable=curl] code")
    expect(line).to_be_visible()
    command = line.inner_text() + " --silent --noproxy '*'"
    answer = subprocess.run(command, shell=True, capture_output=True, check=True).stdout
    assert json.loads(answer)["modes"]["draw1"]["played"] == 23
    page.locator("[data-list=tokens] button").click()
    tab.choose("Revoke")
    expect(line).to_be_hidden()


def test_a_damaged_file_gets_a_plain_sentence_and_an_untouched_deal_is_no_game(open_tab):
    owner, tab = open_tab(), open_tab()
    owner.player.load(WIN_1)
    file = owner.player.get("me/export/")
    assert len(file["games"]) == 2
    damaged = file | {"games": [file["games"][1] | {"moves": 7}]}
    tab.visit("/data/")
    for each, words in ((damaged, "This file is damaged"), (file, "Games added: 1.")):
        chosen = {"name": "a.json", "mimeType": "text/plain", "buffer": json.dumps(each).encode()}
        tab.page.locator("[type=file]").set_input_files(chosen)
        expect(tab.notice()).to_contain_text(words)
        expect(tab.button("import")).not_to_have_attribute("aria-busy", "true")


@pytest.mark.parametrize("home", ["/", "/fa/"])
def test_what_the_page_prints_of_a_deal_is_read_with_no_server(open_tab, home):
    tab = open_tab(path=home)
    game = tab.player.start(deal=100_367_214_967, draw=3, passes=3)
    expect(tab.page.locator(".table")).to_have_attribute("data-game", game["id"])
    printed = tab.page.locator("[data-deal=name]").inner_text()
    for text in (printed, "100,367,214,967"):
        tab.page.route("**/deals/read/", lambda route: route.abort())
        tab.page.locator("[data-deal=form] textarea").fill(text)
        with tab.page.expect_navigation() as arrival:
            tab.page.locator("[data-deal=form] button").click()
        assert arrival.value.url.endswith(f"{home}deal/100367214967/?draw=3&passes=3")
        tab.page.wait_for_url(tab.server.url + home)
        tab.ready()
