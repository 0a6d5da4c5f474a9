import re
from datetime import datetime

from playwright.sync_api import expect

from tests.api.challenges.test_challenges import join, make, own_entry
from tests.support.browser import PHONE, SMALL_WINDOW
from tests.support.players import Player, over_http
from tests.support.services import until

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
    expect(host.page.locator("main .primary:visible")).to_have_text("Share")
    for tab, name in ((ben, "<b>Ben"), (cy, "Cy")):
        tab.page.goto(tab.server.url + path)
        enter_name(tab, name, "Join the challenge")
    expect(host.page.locator(".standings bdi")).to_have_text(["Ana", "<b>Ben", "Cy"])
    expect(host.page.locator(".standings strong")).to_have_text(["Here"] * 3)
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
    ben.type("draw")
    ben.play(["draw"])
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
    expect(ben.page.locator("dialog[open]").get_by_text("This ends your one try")).to_be_visible()
    ben.choose("New game")
    expect(ben.stat("moves")).to_have_text("0")
    ben.ready()
    expect(ben.page.locator("summary .news")).to_be_visible()
    ben.page.get_by_role("link", name="See the standings").tap()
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


def clock_text(ms):
    return f"{ms // 60_000}:{ms // 1000 % 60:02}"


def test_everyone_is_called_to_three_races_and_sees_the_time_that_is_ranked(
    open_tab, server, relay
):
    """One reloads, one is in another game, and one is on another page and briefly offline."""
    ana, ben = open_tab(SMALL_WINDOW), open_tab(PHONE)
    cy = open_tab(SMALL_WINDOW, on=relay)
    tabs = {"Ana": ana, "Ben": ben, "Cy": cy}
    path = make(ana.player, "together")
    for name in ("Ben", "Cy"):
        join(path, name, tabs[name].player)
    for order in (["Ana", "Ben", "Cy"], ["Cy", "Ana", "Ben"], ["Ben", "Cy", "Ana"]):
        ben.player.start("draw", deal=1)
        ben.assert_in_step()
        cy.visit("/stats/")
        relay.cut()
        starter = ana if order[0] == "Ana" else ben
        starter.player.send("POST", path + "start/").expect(200)
        ana.reload()
        relay.mend()
        expect(ben.page.get_by_text("Joining ends the game")).to_be_visible()
        for tab in tabs.values():
            tab.button("join-race").click()
        for tab in tabs.values():
            expect(
                tab.page.locator(".table:not(.counting-down)[data-status=playing] .race li")
            ).to_have_count(2)
        line = winning_line(server, ana.player.current())
        for name in order:
            tabs[name].player.current()
            tabs[name].player.play(line)
        challenge = ana.player.get(path)
        assert [(each["name"], each["rank"]) for each in challenge["entries"]] == [
            (name, rank) for rank, name in enumerate(order, 1)
        ]
        for entry in challenge["entries"]:
            tab = tabs[entry["name"]]
            ended = tab.player.get("games/")["results"][0]["ended_at"]
            by_hand = datetime.fromisoformat(ended) - datetime.fromisoformat(challenge["starts_at"])
            assert abs(by_hand.total_seconds() * 1000 - entry["elapsed_ms"]) < 1000
            for clock in (tab.stat("time"), tab.page.locator("[data-summary=time]")):
                expect(clock).to_have_text(clock_text(entry["elapsed_ms"]))
        path = f"challenges/{ben.player.send('POST', path + 'rematch/').expect(200)['id']}/"
        expect(cy.button("to-rematch")).to_be_visible()


def test_the_table_is_covered_until_the_deal_and_every_way_out_of_a_race_is_told(open_tab, server):
    tab, host, held = open_tab(PHONE), Player(over_http(server)), []
    page, path = tab.page, make(host, name="W" * 24)
    page.set_viewport_size({"width": 320, "height": 568})
    join(path, "Ben", tab.player)
    for address in ("/challenges/", f"/{path}"):
        tab.visit(address)
        assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.route("**/play/", lambda route: held.append(route))
    tab.button("play").tap()
    tab.shown()
    until(lambda: page.evaluate("true") and held)
    tab.press("d")
    expect(page.locator("[data-cover=countdown]")).to_contain_text("Dealing…")
    expect(tab.stat("moves")).to_have_text("0")
    held[0].continue_()
    tab.button("give-up").tap()
    tab.choose("Give up")
    expect(page.locator(".standings .you")).to_contain_text("Stopped with 0 cards up")
    page.unroute_all()

    path = make(host)
    join(path, "Ben", tab.player)
    tab.player.send("POST", path + "play/").expect(200)
    tab.visit("/")
    expect(page.locator(".race li")).to_have_count(1)
    host.send("DELETE", f"{path}entries/{own_entry(tab.player, path)['id']}/").expect(204)
    expect(tab.notice()).to_contain_text("You are no longer in this challenge.")
    tab.player.current()
    tab.player.do("resign")
    expect(tab.notice()).to_have_text("This game is over.")
    tab.button("new").tap()
    expect(page.locator(".table")).to_have_attribute("data-status", "playing")
    assert tab.assert_in_step()["status"] == "playing"
