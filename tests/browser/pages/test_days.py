"""A week of daily deals in three time zones, on a server whose clock is moved."""

import re
import time
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.support.browser import SMALL_WINDOW
from tests.support.relay import Relay
from tests.support.server import MOVED_CLOCK, Server, manage
from tests.support.services import until
from tests.support.tables import WIN_1

MONDAY = datetime(2036, 3, 3, tzinfo=UTC)  # the clocks change in Los Angeles on its Sunday
SET_DEALS = f"""
for day in range(1, 13):
    for draw in 1, 3:
        DailyDeal.objects.create(date=f"2036-03-{{day:02}}", draw=draw, number={WIN_1["deal"]})
"""
# The hour at which each plays on each day. The second misses Thursday.
HOURS = {
    "America/Los_Angeles": [9, 18, 23.9, 0.1, 9, 23.9, 23.5],
    "Europe/Berlin": [0.1, 23.9, 12, None, 0.5, 8, 8],
    "Pacific/Auckland": [7, 23, 7, 0.1, 23.9, 7, 7],
}
STREAKS = {zone: range(1, 8) for zone in HOURS} | {"Europe/Berlin": [1, 2, 3, None, 1, 2, 3]}


def instant(zone, day, hour):
    return (MONDAY + timedelta(day, hours=hour)).replace(tzinfo=ZoneInfo(zone))


@pytest.fixture
def moved(tmp_path):
    """A server, with `set_clock` to move it."""
    settings = {"DJANGO_SETTINGS_MODULE": MOVED_CLOCK}
    server = Server(tmp_path, SOLITAIRE_SOLVER_WORKERS="0", SOLITAIRE_WORK="off", **settings)

    def set_clock(zone, day, hour):
        (tmp_path / "next").write_text(str(instant(zone, day, hour).timestamp() - time.time()))
        (tmp_path / "next").replace(tmp_path / "ahead")

    server.set_clock = set_clock
    set_clock("UTC", -1, 0)
    server.prepare()
    manage(tmp_path, "shell", "-c", SET_DEALS).check_returncode()
    with server:
        yield server


def win_today(tab):
    """Gives the date that the page showed."""
    tab.visit("/daily/")
    shown = tab.page.locator("[data-today]").get_attribute("datetime")
    tab.page.locator("[data-daily='1']").click()
    expect(tab.page.locator(".table[data-status=playing] .deal-kind")).to_contain_text("Daily deal")
    tab.ready()
    assert tab.player.current()["date"] == shown
    tab.player.play(WIN_1["moves"])
    return shown


def test_three_time_zones_play_a_week_and_every_streak_matches_a_count_by_hand(open_tab, moved):
    tabs = {zone: open_tab(SMALL_WINDOW, on=moved, timezone_id=zone) for zone in HOURS}
    turns = [(zone, day, hour) for zone in HOURS for day, hour in enumerate(HOURS[zone]) if hour]
    for zone, day, hour in sorted(turns, key=lambda turn: instant(*turn)):
        moved.set_clock(zone, day, hour)
        assert win_today(tabs[zone]) == f"2036-03-{3 + day:02}"
        days = tabs[zone].page.locator("[data-status=won] [data-summary=days]")
        expect(days).to_contain_text(f"{STREAKS[zone][day]} day")

    tab = tabs["America/Los_Angeles"]
    expect(tab.page.locator("[data-awards=won]")).to_contain_text(
        re.compile("A full week|new awards")
    )
    until(lambda: not any(each["new"] for each in tab.player.get("stats/trophies/")["results"]))
    moved.set_clock("America/Los_Angeles", 7, 8)
    tab.reload()
    expect(tab.page.locator(".summary .primary:visible")).to_have_text("Play today’s Draw 1")
    tab.visit("/daily/")
    expect(tab.page.locator(".medal")).to_contain_text("3 more days for bronze.")
    tab.visit("/?daily=2036-03-11&draw=1")
    expect(tab.notice()).to_contain_text("Its deal comes at your midnight.")
    tab.visit("/trophies/")
    expect(tab.page.locator("[data-shelf=earned]")).to_contain_text("A full week")
    expect(tab.page.locator("[data-shelf=next]")).to_contain_text("7 of 30")
    expect(tab.page.locator(".cabinet mark")).to_have_count(0)
    tab.assert_accessible()


def test_tomorrows_deal_plays_offline_and_counts_for_its_day(open_tab, moved):
    zone = "Asia/Tokyo"
    moved.set_clock(zone, 0, 20)
    with Relay(moved) as relay:
        tab = open_tab(SMALL_WINDOW, on=relay, timezone_id=zone, service_workers="allow")
        tab.wait_until_kept()
        until(lambda: len(tab.saved()["reserve"]["daily"]) == 4)
        relay.cut()
        moved.set_clock(zone, 1, 2)
        tab.page.clock.set_system_time(time.time() + 6 * 3600)
        tab.page.goto(f"{relay.url}/daily/")
        tab.page.locator("[data-daily='1']").click()
        expect(tab.page.locator(".deal-kind")).to_contain_text("Daily deal, Mar 4, 2036")
        tab.play_unsent(WIN_1["moves"].split()[:1])
        moved.set_clock(zone, 2, 9)
        relay.mend()
        tab.page.reload()
        tab.assert_in_step()
        tab.player.play(WIN_1["moves"].split()[1:])
        assert tab.player.get("stats/daily/")["day_streak"] == 1
