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
  // A classic face has a suit in both upper corners, and one under its rank.
  const classic = getComputedStyle(slot).getPropertyValue("--classic").trim() === "inline";
  const [down, across] = classic ? [23, 20] : [33, 54];
  const cover = slot.nextElementSibling?.getBoundingClientRect();
  return !cover || cover.top - face.top >= down * unit || cover.left - face.left >= across * unit;
})"""

NOTHING_COVERED = """() => {
  const boxes = (selector) =>
    [...document.querySelectorAll(selector)].map((each) => each.getBoundingClientRect());
  return boxes(".notices > *").every((a) => !a.height || boxes(".felt .card").every((b) =>
    a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top));
}"""

SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("main *")]
  .filter((each) => each.checkVisibility() && each.firstChild?.data?.trim())
  .map((each) => parseFloat(getComputedStyle(each).fontSize)))"""


@pytest.mark.parametrize(
    "device", [PHONE, SIDEWAYS, TABLET, DESKTOP, HUGE], ids=lambda d: d["viewport"]["width"]
)
def test_the_tallest_column_and_all_controls_fit(open_tab, device):
    tab = open_tab(device)
    tab.load(TALLEST)
    width, height = device["viewport"].values()
    for options in ({}, {"stock_side": "right", "large_print": True}, {"stock_at_bottom": True}):
        tab.set_options(**options)
        buttons = tab.page.evaluate(BOXES, ".table button")
        (felt,) = tab.page.evaluate(BOXES, ".felt")
        assert all(min(box["width"], box["height"]) >= 44 for box in buttons)
        assert all(box["right"] <= width and box["bottom"] <= height for box in buttons)
        for box in tab.page.evaluate(BOXES, ".card"):
            assert box["width"] >= 47
            assert felt["left"] <= box["left"] < box["right"] <= felt["right"]
            assert box["bottom"] <= felt["bottom"]
        assert tab.page.evaluate("document.documentElement.scrollWidth") == width
        column = tab.piles()["t7"]
        assert (column.count(None), len(column)) == (6, 19)
        assert all(tab.page.evaluate(INDEXES_SHOW, column[6:]))
        for card in column[6:]:
            tab.card(card).click(trial=True)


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


def test_undo_is_far_from_new_deal_and_within_a_thumbs_reach(open_tab):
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
        tab.set_options(stock_at_bottom=at_bottom)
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
