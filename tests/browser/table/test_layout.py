import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, HUGE, PHONE, SIDEWAYS, TABLET
from tests.support.tables import TALLEST, WIN_1, WIN_3, reference, rows

BOXES = """(selector) => [...document.querySelectorAll(selector)]
  .filter((element) => element.checkVisibility())
  .map((element) => element.getBoundingClientRect().toJSON())"""

# For each card, whether the card that covers it leaves its rank and suit in view.
INDEXES_SHOW = """(cards) => cards.map((card) => {
  const slot = document.querySelector(`[data-card="${card}"]`);
  const face = slot.querySelector("svg").getBoundingClientRect();
  const unit = face.width / 100;
  const scale = getComputedStyle(slot).getPropertyValue("--index");
  const [down, across] = [33 * scale, 54 * scale];
  const cover = slot.nextElementSibling?.getBoundingClientRect();
  return !cover || cover.top - face.top >= down * unit || cover.left - face.left >= across * unit;
})"""

NOTHING_COVERED = """() => {
  const boxes = (selector) =>
    [...document.querySelectorAll(selector)].map((each) => each.getBoundingClientRect());
  return boxes(".notices > *").every((a) => a.height <= 1 || boxes(".felt .card").every((b) =>
    a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top));
}"""

CONTROLS = """() => [...document.querySelectorAll("a, button, summary, input, select, textarea")]
  .filter((each) => each.checkVisibility() && !each.closest(".skip, .typing"))
  .filter((each) => each.getBoundingClientRect().top < innerHeight).length"""

SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("body *")]
  .filter((each) => each.checkVisibility())
  .filter((each) => [...each.childNodes].some((node) => node.data?.trim()))
  .map((each) => parseFloat(getComputedStyle(each).fontSize)))"""


@pytest.mark.parametrize(
    "device", [PHONE, SIDEWAYS, TABLET, DESKTOP, HUGE], ids=lambda d: d["viewport"]["width"]
)
def test_the_tallest_column_and_all_controls_fit(open_tab, device):
    tab = open_tab(device)
    tab.load(TALLEST)
    width, height = device["viewport"].values()
    for options in ({}, {"stock_side": "right", "large_print": True}, {"stock_at_bottom": True}):
        tab.set_look(**options)
        buttons = tab.page.evaluate(BOXES, ".table button")
        (felt,) = tab.page.evaluate(BOXES, ".felt")
        assert all(min(box["width"], box["height"]) >= 44 for box in buttons)
        assert all(box["right"] <= width and box["bottom"] <= height for box in buttons)
        for box in tab.page.evaluate(BOXES, ".card"):
            assert box["width"] >= 47
            assert felt["left"] <= box["left"] < box["right"] <= felt["right"]
            # A large index never squeezes, so there the last card shows only as much as that.
            shown = box["width"] / 3 if options and felt["height"] >= 470 else box["height"]
            assert box["top"] + shown <= felt["bottom"]
        assert tab.page.evaluate("document.documentElement.scrollWidth") == width
        column = tab.piles()["t7"]
        assert (column.count(None), len(column)) == (6, 19)
        assert all(tab.page.evaluate(INDEXES_SHOW, column[6:]))
        for card in column[6:]:
            tab.card(card).click(trial=True, position={"x": 20, "y": 8})


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS, DESKTOP], ids=lambda d: d["viewport"]["width"])
def test_draw_three_always_fans_the_real_top_three(open_tab, device):
    tab = open_tab(device)
    line = WIN_3["moves"].split()
    first_play = next(
        at for at, move in enumerate(line) if ">" in move and line[at - 2 : at] == ["draw"] * 2
    )
    tab.load(WIN_3, first_play + 1)
    for act in (lambda: None, tab.button("undo").click, tab.page.reload):
        act()
        top_three = tab.assert_in_step()["board"]["waste"][-3:]
        assert tab.page.evaluate(INDEXES_SHOW, top_three) == [True] * 3


def test_undo_is_far_from_new_game_and_within_a_thumbs_reach(open_tab):
    tab = open_tab(PHONE)
    undo, new = (tab.button(action).bounding_box() for action in ("undo", "new"))
    assert undo["x"] - new["x"] > 250
    assert min(undo["y"], new["y"]) > 560


@pytest.mark.parametrize("viewport", [(683, 384), (320, 512)])
def test_zoomed_in_everything_is_still_on_the_screen(open_tab, viewport):
    width, height = viewport
    tab = open_tab({"viewport": {"width": width, "height": height}})
    tab.rest()
    boxes = tab.page.evaluate(BOXES, ".table button, .card, [data-stat]")
    assert all(box["right"] <= width and box["bottom"] <= height for box in boxes)
    assert tab.page.evaluate("document.documentElement.scrollWidth") == width


def test_the_stock_changes_sides_before_the_first_paint(open_tab):
    tab = open_tab(PHONE)
    tab.set_options(stock_side="right")
    tab.page.route("**/*.js", lambda route: route.abort())
    tab.page.reload()
    assert tab.pile("stock").bounding_box()["x"] > 300
    expect(tab.page.get_by_text("Setting the table")).to_be_visible()


def serving(html):
    return lambda route: route.fulfill(body=html, content_type="text/html")


def test_no_pile_shows_before_the_rows_that_decide_its_size_have_arrived(open_tab):
    page = open_tab(PHONE).page
    whole = page.request.get(page.url).text()
    page.route("**/*.js", lambda route: route.abort())
    for html, shows in ((whole.partition('<div class="controls')[0], False), (whole, True)):
        page.route(page.url, serving(html))
        page.reload()
        expect(page.locator("[data-pile=t1]")).to_be_visible(visible=shows)


def test_an_upright_phone_uses_its_height_and_can_have_the_stock_by_the_thumb(open_tab):
    tab = open_tab(PHONE | {"viewport": {"width": 390, "height": 844}})
    assert max(box["bottom"] for box in tab.page.evaluate(BOXES, ".column .card")) >= 330
    tab.set_options(stock_at_bottom=True)
    assert min(tab.pile(pile).bounding_box()["y"] for pile in ("stock", "waste")) > 640
    tab.pile("stock").tap()
    assert tab.assert_in_step()["moves"] == 1


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS], ids=lambda d: d["viewport"]["width"])
def test_no_notice_covers_a_card(open_tab, device):
    tab = open_tab(device)
    stuck = next(row for row in rows("dead-ends") if row["stuck"])
    for at_bottom in (False, True):
        tab.set_look(stock_at_bottom=at_bottom)
        for row, shows in ((TALLEST, ".hinted"), (stuck, ".ways-out")):
            tab.load(row)
            tab.button("hint").click()
            expect(tab.page.locator(shows).first).to_be_visible()
            tab.page.wait_for_function(NOTHING_COVERED)


@pytest.mark.quick
def test_the_review_and_past_games_are_readable_on_a_phone(open_tab):
    tab = open_tab(PHONE)
    lost = tab.player.load(reference("positions", "unwinnable"))
    tab.player.load(WIN_1)
    for path in (f"games/{lost['id']}/", "stats/"):
        tab.page.goto(f"{tab.server.url}/{path}")
        expect(tab.page.locator("[data-status=loading]")).to_have_count(0)
        assert tab.page.evaluate(SMALLEST_TEXT) >= 12


SIZES = [(320, 568), (390, 844), (667, 375), (820, 1180), (1366, 768), (1920, 1080)]


@pytest.mark.parametrize("locale", ["en", "de"])
def test_the_first_screen_has_ten_controls_and_the_cards_fill_it(open_tab, locale):
    """A German browser is also offered its language."""
    tab = open_tab(locale=locale)
    for width, height in SIZES:
        tab.page.set_viewport_size({"width": width, "height": height})
        assert tab.page.evaluate(CONTROLS) == 10
        expect(tab.page.get_by_role("link", name="Today’s deal")).to_be_in_viewport()
        cards = tab.page.evaluate(BOXES, ".pile")
        assert max(box["right"] for box in cards) - min(box["left"] for box in cards) > width * 0.7


def test_a_large_font_in_the_browser_shrinks_no_card(open_tab):
    tab = open_tab(PHONE, path="/de/", locale="de")
    devtools = tab.page.context.new_cdp_session(tab.page)
    for width, height in [(360, 640), (667, 375), (1366, 768)]:
        tab.page.set_viewport_size({"width": width, "height": height})
        widths = set()
        for size in (16, 32):
            devtools.send("Page.setFontSizes", {"fontSizes": {"standard": size}})
            tab.reload()
            expect(tab.page.locator("html")).to_have_css("font-size", f"{size}px")
            widths.add(tab.page.evaluate(BOXES, ".card")[0]["width"])
            for box in tab.page.evaluate(BOXES, ".game :is(button, .controls span, .todays-deal)"):
                assert 0 <= box["left"] < box["right"] <= width
                assert box["bottom"] <= height
        assert len(widths) == 1


def test_large_print_has_no_small_text_on_any_page(open_tab):
    tab = open_tab(PHONE)
    tab.set_look(large_print=True, scoring="standard")
    game = tab.player.load(WIN_1)
    expect(tab.button("again")).to_be_visible()
    for action in ("options", "new-game"):
        tab.button(action).click()
        assert tab.page.evaluate(SMALLEST_TEXT) >= 16
        tab.press("Escape")
    pages = ("daily/", "challenges/", "learn/", "learn/drills/#regroup/1", "stats/", "data/")
    for path in (*pages, "trophies/", "rules/", f"games/{game['id']}/"):
        tab.page.goto(f"{tab.server.url}/{path}")
        expect(tab.page.locator("[data-status=loading]")).to_have_count(0)
        assert tab.page.evaluate(SMALLEST_TEXT) >= 16, path
        assert tab.page.evaluate("document.documentElement.scrollWidth") == 360, path
        if not tab.page.locator(".table").count():
            assert tab.page.locator("main .primary:visible").count() <= 1, path
