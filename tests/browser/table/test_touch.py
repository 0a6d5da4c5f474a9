import time

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.tables import OPENING, WIN_3

pytestmark = pytest.mark.moving


@pytest.fixture
def tab(open_tab):
    tab = open_tab(PHONE)
    tab.load(OPENING)
    return tab


class Fingers:
    def __init__(self, tab):
        self.session = tab.page.context.new_cdp_session(tab.page)
        self.clock = time.time()

    def tap(self, spot):
        """A second after the last by the event's own time, so that no two are a double tap."""
        self.clock += 1
        self.send("touchStart", spot, timestamp=self.clock)
        self.send("touchEnd", timestamp=self.clock)

    def send(self, kind, *points, **more):
        touches = [{"x": x, "y": y, "id": at} for at, (x, y) in enumerate(points)]
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches} | more)

    def slide(self, start, end, lift=True):
        self.send("touchStart", start)
        for part in (0.3, 0.6, 1):
            self.send("touchMove", [a + (b - a) * part for a, b in zip(start, end, strict=True)])
        if lift:
            self.send("touchEnd")


def test_a_whole_game_is_won_by_taps_alone(open_tab):
    tab = open_tab(PHONE, reduced_motion="reduce")
    tab.set_options(tap="select")
    tab.load(WIN_3, 0)
    tap = Fingers(tab).tap
    for move in WIN_3["moves"].split():
        card, _, place = move.partition(">")
        if not place:
            tap(tab.pile_spot("stock"))
            continue
        tab.ready()
        tap(tab.card_spot(card))
        assert tab.page.locator(".held").count(), move
        tap(tab.pile_spot(f"f{card[1]}" if place == "f" else place))
    assert tab.assert_in_step()["status"] == "won"


def test_selecting_outlines_the_legal_places_and_can_be_cleared(tab):
    tab.set_options(tap="select")
    tap, six = Fingers(tab).tap, tab.card_spot("6H")
    for clear in (lambda: tap(six), tab.button("cancel").click, lambda: tab.press("Escape")):
        tap(six)
        targets = tab.page.locator(".target").evaluate_all("all => all.map(e => e.dataset.card)")
        assert targets == ["7S", "7C"]
        clear()
        expect(tab.page.locator(".held, .target")).to_have_count(0)
    tap(six)
    tap(tab.card_spot("9D"))
    expect(tab.page.get_by_text("one rank higher")).to_be_visible()
    tab.page.mouse.dblclick(*tab.card_spot("AC"))
    tab.assert_in_step()
    assert tab.player.line() == ["AC>f"]


@pytest.mark.quick
def test_drift_is_a_tap_and_a_drop_goes_by_overlap(tab):
    fingers, (x, y) = Fingers(tab), tab.card_spot("AC")
    fingers.slide((x, y), (x + 5, y + 6))
    tab.rest()
    # The finger ends over column 5, and the card only brushes column 6.
    x, y = tab.pile_spot("t5")
    fingers.slide(tab.card_spot("6H"), (x + 12, y + 150))
    tab.assert_in_step()
    assert tab.player.line() == ["AC>f", "6H>t6"]


def test_a_drag_does_not_scroll_and_quick_taps_do_not_zoom_but_a_pinch_does(tab):
    fingers, (x, y) = Fingers(tab), tab.card_spot("9D")
    fingers.slide((x, y), (x, y - 120))
    for _ in range(10):
        tab.page.touchscreen.tap(*tab.pile_spot("stock"))
    assert tab.page.evaluate("[scrollY, visualViewport.scale]") == [0, 1]
    tab.assert_in_step()
    assert tab.player.line() == ["draw"] * 10
    fingers.send("touchStart", (x, y), (x - 40, y))
    for spread in range(10, 100, 10):
        fingers.send("touchMove", (x + spread, y), (x - 40 - spread, y))
    fingers.send("touchEnd")
    tab.page.wait_for_function("() => visualViewport.scale > 1")
    assert tab.assert_in_step()["moves"] == 10


def test_a_triple_click_plays_one_card(tab):
    tab.load(OPENING | {"moves": "AC>f 2C>f draw draw"})
    tab.page.mouse.click(*tab.card_spot("AD"), click_count=3)
    tab.assert_in_step()
    assert tab.player.line()[4:] == ["AD>f"]


def test_in_mid_drag_a_second_finger_is_ignored_and_a_key_cancels(tab):
    fingers, target = Fingers(tab), tab.card_spot("7S")
    fingers.slide(tab.card_spot("6H"), target, lift=False)
    fingers.send("touchStart", target, tab.pile_spot("stock"))
    fingers.send("touchCancel")
    assert tab.assert_in_step()["moves"] == 0
    fingers.slide(tab.card_spot("6H"), target, lift=False)
    tab.press("d")
    fingers.send("touchEnd")
    tab.assert_in_step()
    assert tab.player.line() == ["draw"]
    expect(tab.page.locator(".carried")).to_have_count(0)


def test_a_resting_thumb_blocks_no_tap_drag_or_button(tab):
    fingers, thumb = Fingers(tab), (2, 420)

    def touch(*spots):
        """Chromium lifts the finger that touchEnd names."""
        fingers.clock += 1
        fingers.send("touchStart", thumb, spots[0], timestamp=fingers.clock)
        for spot in spots[1:]:
            fingers.send("touchMove", thumb, spot, timestamp=fingers.clock)
        lifted = {"type": "touchEnd", "touchPoints": [{"x": 0, "y": 0, "id": 1}]}
        lifted["touchPoints"][0] |= dict(zip("xy", spots[-1], strict=True))
        fingers.session.send("Input.dispatchTouchEvent", lifted | {"timestamp": fingers.clock})

    fingers.send("touchStart", thumb, timestamp=fingers.clock)
    for _ in range(5):
        touch(tab.pile_spot("stock"))
    touch(tab.spot("[data-action=undo]"))
    (x, y), target = tab.card_spot("6H"), tab.card_spot("7C")
    touch((x, y), (x + 60, y), (x + 120, y), target)
    fingers.send("touchEnd", timestamp=fingers.clock)
    tab.assert_in_step()
    assert tab.player.line() == [*["draw"] * 4, "6H>t6"]


def test_a_palm_spoils_no_drag_with_a_pen_and_a_right_click_cancels_one(tab):
    fingers = Fingers(tab)

    def mouse(kind, spot, **more):
        event = {"type": kind, "x": spot[0], "y": spot[1], "button": "left", "buttons": 1}
        fingers.session.send("Input.dispatchMouseEvent", event | more)

    start, target = tab.card_spot("6H"), tab.card_spot("7C")
    mouse("mousePressed", start)
    mouse("mouseMoved", target)
    mouse("mousePressed", target, button="right", buttons=3)
    mouse("mouseReleased", target, button="right")
    mouse("mouseReleased", target, buttons=0)
    tab.rest()
    assert tab.assert_in_step()["moves"] == 0

    mouse("mousePressed", start, pointerType="pen")
    mouse("mouseMoved", target, pointerType="pen")
    fingers.send("touchStart", tab.pile_spot("stock"))
    mouse("mouseReleased", target, pointerType="pen", buttons=0)
    fingers.send("touchEnd")
    tab.assert_in_step()
    assert tab.player.line() == ["6H>t6"]
