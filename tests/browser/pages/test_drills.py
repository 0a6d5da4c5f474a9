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


def go_on(tab, action="next"):
    """By key, since a tap just after the last is taken for a second one."""
    tab.button(action).press("Enter")


def count(tab):
    return tab.page.locator("[data-drill=count]")


def split(moves):
    return [move.partition(">")[::2] for move in moves]


def test_from_the_lesson_through_a_days_practice_and_a_mistake_of_ones_own(open_tab):
    tab = open_tab(PHONE)
    page, lost = tab.page, tab.player.load(LOST)
    game, results = tab.player.start("draw"), tab.player.results(3)["played"]
    until(lambda: tab.player.send("GET", f"games/{lost['id']}/analysis/").status == 200)
    page.goto(f"{tab.server.url}/games/{lost['id']}/")
    link = page.get_by_role("link", name="Drills: Look before you draw").first
    expect(link).to_have_attribute("href", "/learn/drills/#look-first")
    drills = tab.player.get("drills/upcoming/")["results"][:5]
    own = [each["id"] for each in drills].index(f"{lost['id']}:{LOST['mistake']}")
    page.goto(f"{tab.server.url}/learn/")
    tab.button("practice-today").tap()
    for at, drill in enumerate(drills):
        expect(count(tab)).to_have_text(f"{at + 1} of 5")
        if at == own:
            tab.tap_stock()
            expect(page.locator(".note")).to_contain_text("put the king of clubs out of reach")
            tab.assert_accessible()
            page.go_back()
            page.go_forward()
            page.reload()
            expect(count(tab)).to_have_text(f"{at + 1} of 5")
        tap_out(tab, split(drill["tries"][0]["moves"]))
        said = "Yes! This one will come back another day." if at == own else "Yes!"
        expect(verdict(tab)).to_have_text(said)
        if at:
            go_on(tab)
        else:
            tab.button("next").dblclick()
    expect(page.locator("[data-today=done]")).to_be_visible()
    expect(page.locator(".round .solved")).to_have_count(4)
    expect(page.locator("[data-today=habit]")).to_contain_text("After ten games")
    tab.assert_accessible()
    of_course = sorted(each["id"] for each in drills if ":" not in each["id"])
    until(lambda: tab.player.get("drills/")["solved"] == of_course)

    page.goto("about:blank")
    page.goto(f"{tab.server.url}/learn/drills/#mistakes/1")
    waiting = [each["id"] for each in tab.player.get("drills/mistakes/")["results"]]
    expect(count(tab)).to_have_text(f"1 of {len(waiting)}")
    assert drills[own]["id"] in waiting
    page.goto(f"{tab.server.url}/learn/")
    expect(page.locator(".course")).to_contain_text("Solved: 1 of")
    now = tab.player.current()
    assert (now["id"], now["version"], tab.player.results(3)["played"]) == (
        game["id"],
        game["version"],
        results,
    )


def test_a_wrong_card_regroups_the_stock_and_its_reason_fits_a_small_screen(open_tab):
    theme = next(each for each in course.outline() if each["name"] == "regroup")
    drills = course.drills_of("regroup")
    tries = ((at, t) for at, each in enumerate(drills, 1) for t in each["tries"] if not t["right"])
    from_stock = [(at, tried) for at, tried in tries if len(tried["moves"]) > 1]
    number, wrong = max(from_stock, key=lambda each: len(each[1]["message"]))
    tab = open_tab(PHONE | {"viewport": {"width": 320, "height": 568}})
    tab.page.goto(f"{tab.server.url}/learn/drills/#regroup/{number}")
    expect(count(tab)).to_have_text(f"{number} of {len(theme['ids'])}")
    chips = tab.page.locator(".stock-order > *")
    before = chips.count()
    tap_out(tab, split(wrong["moves"]))
    expect(tab.page.locator(".note")).to_contain_text(wrong["message"])
    expect(chips).to_have_count(before - 1)
    assert tab.page.locator(".note").evaluate("note => note.scrollHeight <= note.clientHeight")
    expect(tab.button("undo")).to_be_in_viewport(ratio=1)
    go_on(tab, "undo")
    expect(chips).to_have_count(before)


def test_a_drill_is_solved_offline_by_keyboard_and_sent_later(open_tab, relay):
    tab = open_tab(on=relay, service_workers="allow")
    until(
        lambda: tab.page.evaluate(
            "caches.match('/learn/drills/', {ignoreVary: true}).then(Boolean)"
        )
    )
    tab.wait_until_kept()
    relay.cut()
    tab.page.goto(f"{relay.url}/learn/drills/#{THEME['name']}/20")
    expect(tab.page.locator("[data-needs-network]")).to_be_visible()
    tab.page.goto(f"{relay.url}/learn/drills/#today/next")
    expect(count(tab)).to_have_text("1 of 5")
    tab.page.goto(f"{relay.url}/learn/drills/#{THEME['name']}/1")
    for number, is_shown in ((1, True), (2, False)):
        expect(count(tab)).to_have_text(f"{number} of {len(THEME['ids'])}")
        *draws, (card, place) = tries_of(number)[0].moves
        tab.press(*(["h"] if is_shown else ["d"] * len(draws)))
        tab.card(card).focus()
        tab.press("Enter")
        tab.pile(place).locator("[role=button]").last.focus()
        tab.press("Enter")
        expect(verdict(tab)).to_contain_text("will come back" if is_shown else "Yes!")
        expect(tab.button("next")).to_be_focused()
        tab.press("Enter")
    tab.page.reload()
    tab.button("leave").click()
    expect(tab.page.locator(f"#{THEME['name']} .solved")).to_have_text(["2"])
    relay.mend()
    tab.page.goto(relay.url)
    until(lambda: tab.player.get("drills/")["solved"] == [THEME["ids"][1]])
    late = f"{relay.url}/learn/drills/#{THEME['name']}/20"
    tab.page.goto(late)
    expect(count(tab)).to_contain_text("20 of")
    relay.cut()
    tab.page.reload()
    expect(count(tab)).to_contain_text("20 of")
