"""Where a win or a dead end leads, and the daily deal."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, Tab, chromium_path
from tests.support.players import Player, over_http
from tests.support.tables import OPENING, WIN_1, WINS, rows

pytestmark = pytest.mark.moving


@pytest.fixture
def tab(open_tab):
    return open_tab(PHONE, reduced_motion="reduce")


def win_with_the_coachs_line(tab, draw):
    """Another player asks the coach, so that this win is unassisted."""
    helper = Player(over_http(tab.server))
    helper.start(deal=tab.assert_in_step()["deal"], draw=draw)
    while not helper.game["can"]["finish"]:
        helper.play(helper.do("coach")["move"])
    tab.player.play(helper.line())
    tab.button("finish").click()
    tab.ready()


def test_the_daily_from_its_page_to_the_streak_and_back_with_the_back_cache_on(browser, server):
    settings = {"args": ["--disable-gpu"], "ignore_default_args": ["--disable-back-forward-cache"]}
    with browser.browser_type.launch(executable_path=chromium_path(), **settings) as own:
        context = own.new_context(**DESKTOP, reduced_motion="reduce", service_workers="block")
        context.add_init_script(
            "addEventListener('pageshow', (e) => e.persisted && (sessionStorage.cached = 1))"
        )
        tab = Tab(context, server)
        page = tab.page

        def go_back():
            page.evaluate("history.back()")  # Playwright's own would wait for a load

        tab.follow("Statistics")
        expect(page.get_by_text("Nothing to count yet")).to_be_visible()
        page.get_by_role("link", name="Daily deal").click()
        expect(page.locator("[data-countdown]")).to_contain_text("Next deals in")
        page.wait_for_selector("main[data-status=ready]")
        page.get_by_role("link", name="Play today’s Draw 3").click()
        expect(page.locator(".deal-kind")).to_contain_text("Daily deal")
        win_with_the_coachs_line(tab, 3)
        expect(page.locator(".streaks")).to_have_text("Streak: 1 win 1 day in a row")
        expect(page.locator(".summary .primary:visible")).to_have_text("Play again")
        expect(tab.button("daily")).to_have_text("Play today’s Draw 1")

        go_back()
        expect(page.locator("[data-deal-of='3']")).to_contain_text("Won in")
        expect(page.locator("[data-deal-of='3']")).to_contain_text("won at the first try")
        expect(page.locator("[data-figure=day_streak]")).to_have_text("1")
        won = page.get_by_role("link", name=", won")
        expect(won).to_have_attribute("href", f"/games/{tab.player.game['id']}/")
        go_back()
        expect(page.locator("[data-stats=headlines]")).to_contain_text("100%")
        assert page.evaluate("sessionStorage.cached")

        tab.visit(f"/?daily={tab.player.game['date']}&draw=3")
        expect(page.locator("dialog[open]")).to_contain_text("You have already won it, in")
        tab.choose("Not now")
        assert tab.assert_in_step()["status"] == "won"

        page.select_option("[data-embed] [name=draw]", "3")
        tab.follow("Learn")
        page.wait_for_url("**/learn/")
        go_back()
        expect(page.locator("[data-copyable=embed] code")).to_contain_text("draw=3")


def test_the_daily_waits_for_the_server_and_a_links_full_stop_is_forgiven(tab):
    today = tab.player.get("stats/daily/")["today"]
    tab.page.route("**/reserve/", lambda route: route.abort())
    tab.page.goto(f"{tab.server.url}/?daily=2020-02-02&draw=3.")
    expect(tab.page.get_by_role("heading", name="Waiting for the daily deal")).to_be_visible()
    tab.page.unroute_all()
    expect(tab.page.locator(".deal-kind")).to_contain_text("Daily deal, Feb 2, 2020")
    assert tab.assert_in_step()["draw"] == 3
    number = Player(over_http(tab.server)).start(kind="daily")["deal"]
    tab.page.goto(f"{tab.server.url}/deal/{number}/")
    expect(tab.page.locator(".deal-kind")).to_contain_text(today[:4])


def test_the_table_says_what_the_deal_is_whatever_the_options_say(tab):
    label = tab.page.locator(".deal-kind")
    tab.choose_game("Winnable")
    expect(label).to_have_text("Draw 1 · This deal can be won")
    tab.ready()
    tab.set_options(winnable=False)
    tab.play(["draw"])
    tab.button("new").click()
    tab.choose("Restart this deal")
    expect(tab.stat("moves")).to_have_text("0")
    expect(label).to_have_text("Draw 1 · This deal can be won")
    tab.ready()
    tab.set_options(winnable=True)
    tab.page.goto(f"{tab.server.url}/deal/2/?draw=3")
    expect(label).to_have_text("Draw 3 · Chosen deal: it may not be winnable")


def test_a_dead_end_leads_back_to_where_it_could_be_won_or_to_the_review(tab):
    for row in (row for row in rows("dead-ends") if row["stuck"]):
        scout = Player(over_http(tab.server))
        scout.load(row)
        if (back := scout.do("coach")["last_winnable"]) is not None:
            break
    tab.load(row)
    tab.button("hint").click()
    tab.button("stuck-back").click()
    tab.choose("Ask the coach")
    expect(tab.notice()).to_contain_text("From here the game can be won")
    assert tab.assert_in_step()["moves"] == back
    expect(tab.page.locator(".status .assisted")).to_be_visible()

    tab.load(row)
    tab.button("hint").click()
    tab.button("stuck-review").click()
    tab.page.wait_for_url(f"**/games/{tab.player.game['id']}/")
    expect(tab.page.locator("[data-review=findings]")).to_be_visible()


def test_the_share_sheet_gets_a_line_that_is_true(open_tab):
    record = "navigator.share = async ({ text }) => void (window.shared = text)"
    tab = open_tab(reduced_motion="reduce", prepare=lambda page: page.add_init_script(record))

    def shared():
        tab.page.locator("[data-copyable=result]").get_by_role("button", name="Share").click()
        return tab.page.evaluate("shared")

    won = tab.player.load(WIN_1)
    tab.page.goto(f"{tab.server.url}/games/{won['id']}/")
    expect(tab.page.locator("[data-review=verdict]", has_text="You won")).to_be_visible()
    assert not tab.player.load(WIN_1)["assisted"], "a review of one's own win shows nothing new"
    assert "I won in" in shared()

    hopeless = tab.player.start("draw", deal=2, draw=3)
    tab.player.start()
    tab.page.goto(f"{tab.server.url}/games/{hopeless['id']}/")
    expect(tab.page.get_by_text("could never be won")).to_be_visible()
    assert "I did not win this one." in shared()


def test_a_tie_with_one_other_win_is_said_in_plain_words(open_tab, own_server):
    tab = open_tab(on=own_server, reduced_motion="reduce")
    Player(over_http(own_server)).start("draw", deal=WINS[1]["deal"], draw=WINS[1]["draw"])
    with tab.page.expect_response("**/stats/deals/**"):
        tab.player.load(WINS[1])
    expect(tab.button("again")).to_be_visible()
    expect(tab.page.locator("[data-comparison]")).to_be_empty()
    Player(over_http(own_server)).load(WINS[0])
    tab.player.load(WINS[0])
    expect(tab.page.locator("[data-comparison]")).to_have_text(
        "You are level with the fastest win. You tie for the fewest moves."
    )


@pytest.mark.parametrize("by", ["right click", "key"])
def test_one_action_sends_up_every_card_that_can_go(open_tab, by):
    tab = open_tab()
    tab.load(OPENING | {"moves": "draw"})
    tab.pile("t1").click(button="right") if by == "right click" else tab.press("f")
    game = tab.assert_in_step()
    assert tab.player.line()[1:4] == ["AC>f", "2C>f", "3C>f"]
    assert [move for move in game["legal"] if move.endswith(">f")] == []


def test_without_javascript_the_front_page_says_only_what_is_true(browser, server):
    with browser.new_context(**PHONE, java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(server.url)
        text = page.locator("body").inner_text()
        assert "The game needs JavaScript." in text
        assert [each for each in ("Reload", "Setting the", "Copy", "too old") if each in text] == []
        assert page.locator("button:visible").count() == 0
        page.locator(".menu > summary").click()
        page.get_by_role("link", name="Learn", exact=True).click()
        assert page.url.endswith("/learn/")
