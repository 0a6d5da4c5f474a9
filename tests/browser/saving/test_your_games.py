import json
import re
import subprocess
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, SMALL_WINDOW
from tests.support.deal_formats import COLUMNS, DECK, FORMS
from tests.support.players import Player, over_http
from tests.support.services import until
from tests.support.tables import WIN_1, WIN_3, WINS


def test_a_half_played_game_is_carried_to_a_second_browser_and_won_there(open_tab):
    laptop, phone = (open_tab(SMALL_WINDOW) for _ in range(2))
    line = WIN_3["moves"].split()
    half = len(line) - 12
    laptop.load(WIN_3, half)
    phone.player.load(WIN_1)
    url = laptop.make_link("link")
    laptop.visit("/")

    phone.visit(url)
    expect(phone.page.get_by_text("will see and control")).to_be_visible()
    assert phone.player.current()["deal"] == WIN_1["deal"], "nothing happens before Join"
    phone.button("join").click()
    expect(phone.stat("moves")).to_have_text(str(half))
    phone.player.send("GET", "me/").expect(401)  # the session has a new key
    phone.play(line[half:])
    for tab in (phone, laptop):
        expect(tab.page.locator("[data-results]")).to_contain_text(["1 of 1", "1 of 1"])
    assert laptop.assert_in_step()["status"] == "won"
    assert url.partition("#")[2] not in laptop.server.log

    phone.visit(url)
    expect(phone.page.get_by_text("used up or expired")).to_be_visible()


def test_a_recovery_link_brings_a_player_back_after_cookies_are_cleared(tab):
    tab.load(WIN_3, 7)
    url = tab.make_link("recovery")
    tab.page.context.clear_cookies()
    tab.visit(url)
    tab.button("join").click()
    expect(tab.stat("moves")).to_have_text("7")


def test_the_stats_page_from_empty_to_full_to_erased(open_tab):
    tab = open_tab(PHONE)
    tab.visit("/stats/")
    expect(tab.page.get_by_text("Nothing to count yet")).to_be_visible()
    analysis = f"games/{tab.player.load(WIN_1)['id']}/analysis/"
    until(lambda: tab.player.send("GET", analysis).status == 200)  # accuracy has a chart too
    for _ in range(16):
        tab.player.load(WIN_3, 1)
    tab.player.start()
    tab.visit("/stats/")
    expect(tab.page.locator("[data-stats=recent] a")).to_have_count(16)
    tab.page.get_by_role("button", name="Draw 1").click()
    expect(tab.page.get_by_text("In Draw 1, you won 1 of the 1 game")).to_be_visible()
    expect(tab.page.get_by_role("img", name="a chart")).to_have_count(4)
    tab.page.get_by_text("Show as a table").first.click()
    expect(tab.page.locator(".chart tbody").first.locator("tr")).to_contain_text(["100%"])
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 360
    tab.button("more").click()
    expect(tab.page.locator("[data-stats=games] li")).to_have_count(17)
    expect(tab.page.locator("[data-stats=games] a").last).to_have_attribute(
        "href", re.compile("/games/")
    )

    tab.page.get_by_role("combobox", name="Result").select_option("won")
    expect(tab.page.locator("[data-stats=games] li")).to_contain_text(["By number"])
    expect(tab.page.locator("[data-stats=games] li")).to_have_count(1)
    tab.page.get_by_label("Kind of deal").select_option("daily")
    expect(tab.page.get_by_text("No games match.")).to_be_visible()

    tab.visit("/data/")
    tab.page.wait_for_selector("[data-list=devices] li")
    tab.button("token").click()
    command = tab.page.locator("[data-copyable=curl] code")
    expect(command).to_contain_text("curl")
    pasted = subprocess.run(command.inner_text(), shell=True, capture_output=True, check=True)
    assert json.loads(pasted.stdout)["modes"]["draw3"]["played"] == 16
    tab.page.get_by_role("button", name="Revoke").click()
    tab.choose("Revoke")
    expect(tab.page.locator("[data-list=tokens] li")).to_have_count(0)

    with tab.page.expect_download() as download:
        tab.button("export").click()
    assert len(json.loads(download.value.path().read_text())["games"]) == 19
    tab.button("erase").click()
    tab.choose("Delete everything")
    expect(tab.notice()).to_have_text("Everything has been deleted.")
    tab.player.send("GET", "me/").expect(401)


def test_a_link_asks_before_replacing_a_game_and_a_number_can_be_typed(tab):
    tab.load(WIN_1, 3)
    expect(tab.page.locator("[data-copyable=deal] code")).to_have_text(
        f"{tab.server.url}/deal/{WIN_1['deal']}/?draw=1"
    )
    tab.visit(f"/deal/{WIN_1['deal']}/?draw=1")
    assert (tab.assert_in_step()["moves"], tab.page.locator("dialog[open]").count()) == (3, 0)
    tab.visit("/deal/42/?draw=3")
    tab.choose("Keep playing")
    assert tab.assert_in_step()["deal"] == WIN_1["deal"]

    for typed, answer in (("4x", "is not a deal number"), ("1,234", "Leave this game?")):
        tab.visit("/")
        tab.page.get_by_label("Play a deal").fill(typed)
        tab.press("Enter")
        expect(tab.page.get_by_text(answer)).to_be_visible()
    tab.choose("New game")
    expect(tab.page.get_by_text("Deal 1,234, Draw 1.", exact=True)).to_be_visible()


def test_a_phone_can_keep_its_game_and_is_told_of_its_recovery_link(open_tab):
    laptop, phone = open_tab(), open_tab(PHONE)
    phone.load(WIN_1, 50)
    phone.make_link("recovery")
    url = laptop.make_link("link")
    phone.page.get_by_label("Paste it here").fill(f" Join me: {url}. ")
    phone.page.get_by_role("button", name="Continue").click()
    expect(phone.page.get_by_label("move only this browser")).to_be_checked()
    phone.page.get_by_label("Bring them along").check()
    expect(phone.page.get_by_label("This device’s game: Draw 1, 50 moves")).to_be_checked()
    expect(phone.page.get_by_text("recovery link will stop working")).to_be_visible()
    phone.assert_accessible()
    phone.button("join").click()
    expect(phone.page.get_by_text("so make a new one")).to_be_visible()
    laptop.visit("/")
    assert laptop.assert_in_step()["moves"] == 50


def lose_one_reply(tab, pattern, method):
    """The request is carried out, and nothing of its reply arrives, not even a cookie."""
    lost = []

    def handle(route):
        request = route.request
        if lost or request.method != method:
            return route.continue_()
        jar = "; ".join(f"{c['name']}={c['value']}" for c in tab.page.context.cookies())
        headers = {"Cookie": jar, "X-CSRFToken": request.headers["x-csrftoken"]}
        path = request.url.partition("/api/v1/")[2]
        lost.append(tab.player.send(method, path, request.post_data_json, headers).status)
        return route.abort()

    tab.page.route(pattern, handle)
    return lost


def test_the_page_finds_out_what_a_lost_reply_said(open_tab):
    laptop, phone = open_tab(), open_tab()
    laptop.load(WIN_3, 9)
    lost = lose_one_reply(laptop, "**/me/links/", "POST")
    phone.visit(laptop.make_link("recovery"))
    lost_too = lose_one_reply(phone, "**/me/join/", "POST")
    phone.button("join").click()
    expect(phone.stat("moves")).to_have_text("9")
    lost_last = lose_one_reply(laptop, "**/me/", "DELETE")
    laptop.button("erase").click()
    laptop.choose("Delete everything")
    expect(laptop.notice()).to_have_text("Everything has been deleted.")
    assert lost + lost_too + lost_last == [201, 200, 204]


def test_the_charts_go_by_game_until_there_are_enough_days(tab):
    tab.player.load(WIN_1)
    tab.visit("/stats/")
    expect(tab.page.get_by_label("Group by")).to_have_value("game")
    day = {"win_rate": 0.5, "average_time_ms": 200_000, "average_moves": 120}
    day["average_accuracy"] = 80
    days = [day | {"date": f"2026-01-0{number}"} for number in range(1, 9)]
    tab.page.route("**/timeline/**", lambda route: route.fulfill(json={"results": days}))
    tab.visit("/stats/")
    expect(tab.page.get_by_label("Group by")).to_have_value("day")
    expect(tab.page.locator(".chart").first.locator("circle")).to_have_count(8)


def test_a_win_is_compared_with_other_first_tries_and_can_be_shared(open_tab, server):
    row = WINS[-1]
    rivals = [Player(over_http(server)) for _ in range(5)]
    for rival in rivals[1:]:
        rival.load(row, 1)
    rivals[0].load(row | {"moves": "stock " * 9 + row["moves"]})
    tab = open_tab(reduced_motion="reduce", permissions=["clipboard-read", "clipboard-write"])
    tab.load(row, -1)
    tab.button("finish").click()
    expect(tab.page.locator("[data-comparison]")).to_contain_text("Of 5 other first tries, 1 won.")
    expect(tab.page.locator("[data-comparison]")).to_contain_text("Yours took the fewest moves.")
    tab.page.locator("[data-copyable=result] button").click()
    shared = tab.page.evaluate("navigator.clipboard.readText()")
    assert shared.endswith(
        f"{len(row['moves'].split())} moves. {server.url}/deal/{row['deal']}/?draw=3"
    )


@pytest.mark.parametrize(("theme", "device"), [("light", PHONE), ("dark", DESKTOP)])
def test_axe_finds_nothing(open_tab, theme, device):
    tab = open_tab(device, color_scheme=theme)
    tab.player.load(WIN_1)
    tab.player.start("draw", kind="daily")
    for path in ("/daily/", "/join/#code", "/stats/", "/data/"):
        tab.visit(path)
        tab.assert_accessible()
    tab.page.locator(".menu > summary").click()
    tab.assert_accessible()
    tab.press("Escape")
    for action in ("link", "erase"):
        tab.button(action).click()
        expect(tab.page.locator("dialog[open]")).to_be_visible()
        tab.assert_accessible()
        tab.press("Escape")


def test_a_download_is_loaded_on_another_server_and_its_statistics_start_afresh(
    open_tab, own_server, tmp_path
):
    tab = open_tab(PHONE)
    tab.player.load(WIN_1)
    export, file = tab.player.get("me/export/"), tmp_path / "solitaire.json"
    copies = [export["games"][-1] | {"id": str(uuid4())} for _ in range(200)]  # two parts
    file.write_text(json.dumps(export | {"games": copies}))
    tab.page.goto(f"{own_server.url}/data/")
    tab.page.wait_for_selector("main[data-status=ready]")
    for said in ("added: 200. Here already: 0.", "added: 0. Here already: 200."):
        with tab.page.expect_file_chooser() as chooser:
            tab.button("import").click()
        chooser.value.set_files(file)
        expect(tab.notice()).to_contain_text(said)
    file.write_text("not,json")
    tab.page.locator("[type=file]").set_input_files(file)
    expect(tab.notice()).to_have_text("This is not a file of downloaded games.")

    tab.button("reset").click()
    expect(tab.button("unreset")).to_be_visible()
    tab.assert_accessible()
    tab.page.goto(f"{own_server.url}/stats/")
    expect(tab.page.get_by_text("Your statistics count from")).to_be_visible()
    expect(tab.page.get_by_text("Nothing to count yet")).to_be_visible()
    expect(tab.page.locator("[data-stats=games] li").first).to_be_visible()
    tab.page.go_back()
    tab.button("unreset").click()
    expect(tab.button("unreset")).to_be_hidden()
    tab.page.goto(f"{own_server.url}/stats/")
    expect(tab.page.get_by_text("you won 200 of the 200 games")).to_be_visible()


def test_a_pasted_deal_is_played_restarted_and_shared(open_tab):
    tab = open_tab(PHONE)
    field, fault = tab.page.get_by_label("Play a deal"), tab.page.locator("#deal-fault")
    field.fill(FORMS["talon"].replace("7H", "5D"))
    tab.page.get_by_role("button", name="Play", exact=True).click()
    expect(fault).to_have_text("5D appears twice.")
    field.fill(FORMS["talon"])
    tab.page.get_by_role("button", name="Play", exact=True).click()
    expect(tab.page.locator("[data-deal=name]")).to_have_text("A custom deck, Draw 1.")
    tab.rest()
    dealt = tab.piles()
    assert [dealt[f"t{number}"][-1] for number in range(1, 8)] == [each[-1] for each in COLUMNS]
    tab.play(["draw"])
    tab.button("new").click()
    tab.choose("Restart this deal")
    expect(tab.stat("moves")).to_have_text("0")
    assert tab.piles() == dealt

    link = tab.page.locator("[data-copyable=deal] code").inner_text()
    friend = open_tab(path=link.removeprefix(tab.server.url))
    assert friend.player.get("games/current/record/")["deck"] == " ".join(DECK)
    friend.page.get_by_label("Play a deal").fill(FORMS["link"] + "?draw=3")
    friend.press("Enter")
    expect(friend.page.locator("[data-deal=name]")).to_have_text("Deal 2, Draw 3.")
