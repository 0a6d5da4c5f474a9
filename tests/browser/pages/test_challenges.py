import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, SMALL_WINDOW
from tests.support.players import Player, over_http

UNCOVERED = """() => document.querySelector(".race").getBoundingClientRect().bottom
  <= document.querySelector(".felt").getBoundingClientRect().top"""


def enter_name(tab, name, button):
    tab.page.get_by_label("Your name").fill(name)
    tab.page.get_by_role("button", name=button).click()


def winning_line(server, game):
    scout = Player(over_http(server))
    first = scout.start(deal=game["deal"], draw=game["draw"])
    scout.start()
    return scout.get(f"games/{first['id']}/review/")["line"]


def test_three_browsers_race_from_the_link_to_the_standings_and_a_rematch(open_tab, server, relay):
    still = {"reduced_motion": "reduce"}
    host, ben = open_tab(SMALL_WINDOW, **still), open_tab(PHONE, **still)
    cy = open_tab(SMALL_WINDOW, on=relay, **still)
    host.follow("Challenges")
    enter_name(host, "Ana", "Get a link")
    expect(host.page.get_by_role("img", name="The link as a QR code")).to_be_visible()
    path = host.page.locator("[data-copyable=link] code").text_content().removeprefix(server.url)
    for tab, name in ((ben, "<b>Ben"), (cy, "Cy")):
        tab.page.goto(tab.server.url + path)
        enter_name(tab, name, "Join the challenge")
    expect(host.page.locator(".standings bdi")).to_have_text(["Ana", "<b>Ben", "Cy"])
    host.assert_accessible()

    host.button("start").click()
    expect(ben.page.get_by_role("timer")).to_be_visible()
    for tab in (host, ben, cy):
        expect(tab.page.locator(".race li")).to_have_count(2)
    assert host.piles() == ben.piles() == cy.piles()
    assert ben.page.evaluate(UNCOVERED)
    ben.button("hint").tap(force=True)
    expect(ben.notice()).to_have_text("A challenge has no hints and no coach.")

    line = winning_line(server, host.player.current())
    first_up = next(at for at, move in enumerate(line) if move.endswith(">f")) + 1
    relay.cut()
    cy.play_unsent(line[:first_up])
    ben.play(["draw"] * 2)
    ben.reload()
    assert ben.assert_in_step()["moves"] == 2
    relay.mend()
    expect(ben.page.locator(".race li").first).to_have_text("Cy1")

    host.player.play(line[:-1])
    expect(host.stat("moves")).to_have_text(str(len(line) - 1))
    host.play(line[-1:])
    expect(ben.heard()).to_contain_text("has won in")
    host.page.get_by_role("link", name="See the standings").click()
    expect(host.page.locator(".standings strong")).to_have_text(
        [re.compile("Won in"), "1 card up", re.compile("up")]
    )
    ben.button("new").tap()
    expect(ben.page.get_by_text("This ends your one try")).to_be_visible()
    ben.choose("New game")
    expect(ben.stat("moves")).to_have_text("0")
    ben.ready()
    ben.reload()
    expect(ben.page.locator("summary .news")).to_be_visible()
    ben.page.goto(server.url + path)
    ben.page.get_by_role("link", name="Watch").tap()
    ben.page.wait_for_selector(".table[data-status=review]")
    ben.button("last").tap()
    expect(ben.page.locator(".foundation [data-card]")).to_have_count(52)
    ben.page.get_by_role("link", name="See the standings").tap()
    expect(ben.button("rematch")).to_be_visible()
    expect(ben.page.locator("summary .news")).to_be_hidden()

    host.button("rematch").click()
    expect(cy.page.locator(".race strong")).to_have_text("Rematch")
    expect(host.button("start")).to_be_visible()
    ben.page.wait_for_url(host.page.url)
    expect(ben.page.locator(".standings li")).to_have_count(3)
