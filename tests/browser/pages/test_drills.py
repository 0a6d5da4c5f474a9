from playwright.sync_api import expect

from lessons import course, storage
from tests.support.browser import PHONE
from tests.support.services import until
from tests.support.tables import rows

LOST = rows("mistakes")[0]
THEME = course.outline()[0]


def tries_of(number, theme=THEME):
    """The best, and a wrong one."""
    tries = storage.read(course.stored()[theme["name"]][number])[1].tries
    return tries[0], tries[-1]


def verdict(tab):
    return tab.page.locator("[data-drill=verdict]")


def tap_out(tab, moves):
    card, place = moves[-1]
    if len(moves) > 1:
        tab.page.locator(".stock-order button", has_text=short(card)).tap()
    tab.drag(card, f"f{card[1]}" if place == "f" else place)


def short(card):
    return card[0].replace("T", "10") + "♣♦♥♠"["CDHS".index(card[1])]


def test_from_the_lesson_through_a_theme_and_a_mistake_of_ones_own(open_tab):
    tab = open_tab(PHONE)
    page, lost = tab.page, tab.player.load(LOST)
    game, results = tab.player.start("draw"), tab.player.results(3)["played"]
    page.goto(f"{tab.server.url}/learn/")
    tab.button("first-theme").tap()
    page.wait_for_selector("main[data-status=ready]")
    tab.assert_accessible()
    page.locator(f"#{THEME['name']} [data-action=begin]").tap()
    for number in range(1, 16):
        expect(page.locator("[data-drill=count]")).to_have_text(f"{number} of 15")
        best, wrong = tries_of(number)
        if number == 1:
            tap_out(tab, wrong.moves)
            expect(page.locator(".note")).to_contain_text("Not quite. The ")
            tab.assert_accessible()
            tab.button("undo").tap()
        tap_out(tab, best.moves)
        expect(verdict(tab)).to_have_text("Yes!")
        tab.button("next").tap()
    expect(page.locator(f"#{THEME['name']} [data-progress]")).to_have_text("Solved: 15 of 15")
    until(lambda: tab.player.get("drills/")["solved"] == sorted(THEME["ids"]))

    page.goto(f"{tab.server.url}/games/{lost['id']}/")
    page.locator(".note").get_by_role("link", name="Drills: Look before you draw").tap()
    page.wait_for_url("**/learn/drills/#look-first")
    drills = tab.player.get("drills/mistakes/")["results"]
    at = [each["id"] for each in drills].index(f"{lost['id']}:{LOST['mistake']}")
    moves = [move.partition(">")[::2] for move in drills[at]["tries"][0]["moves"]]
    for is_first_try in (False, True):
        expect(page.locator("#mistakes [data-open-mistakes]")).to_have_text(
            f"To put right: {len(drills)}"
        )
        page.locator("#mistakes [data-action=begin]").tap()
        for _ in range(at):
            tab.button("next").tap()
        expect(page.locator("[data-drill=count]")).to_contain_text(f"{at + 1} of")
        if not is_first_try:
            tab.tap_stock()
            expect(page.locator(".note")).to_contain_text("put the king of clubs out of reach")
            tab.button("undo").tap()
        tap_out(tab, moves)
        expect(verdict(tab)).to_have_text("Yes!")
        tab.button("leave").tap()
    until(lambda: tab.player.get("drills/")["mistakes"] == len(drills) - 1)
    page.goto(f"{tab.server.url}/learn/")
    expect(page.locator(".course li").first).to_contain_text("Solved: 15 of 15")
    now = tab.player.current()
    assert (now["id"], now["version"], tab.player.results(3)["played"]) == (
        game["id"],
        game["version"],
        results,
    )


def test_a_drill_is_solved_offline_by_keyboard_and_sent_later(open_tab, relay):
    tab = open_tab(on=relay, service_workers="allow")
    until(
        lambda: tab.page.evaluate(
            "caches.match('/learn/drills/', {ignoreVary: true}).then(Boolean)"
        )
    )
    tab.wait_until_kept()
    relay.cut()
    tab.page.goto(f"{relay.url}/learn/drills/#{THEME['name']}/1")
    for number, is_shown in ((1, True), (2, False)):
        expect(tab.page.locator("[data-drill=count]")).to_have_text(f"{number} of 15")
        *draws, (card, place) = tries_of(number)[0].moves
        tab.press(*(["h"] if is_shown else ["d"] * len(draws)))
        tab.card(card).focus()
        tab.press("Enter")
        tab.pile(place).locator("[role=button]").last.focus()
        tab.press("Enter")
        expect(verdict(tab)).to_have_text("Yes!")
        expect(tab.button("next")).to_be_focused()
        tab.press("Enter")
    tab.page.reload()
    tab.button("leave").click()
    expect(tab.page.locator(f"#{THEME['name']} .solved")).to_have_text(["2"])
    relay.mend()
    tab.page.goto(relay.url)
    until(lambda: tab.player.get("drills/")["solved"] == [THEME["ids"][1]])
