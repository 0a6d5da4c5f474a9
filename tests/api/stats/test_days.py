"""The player's own day. Times are in UTC unless they say otherwise."""

from datetime import date, timedelta

import pytest

from games import models
from games.deals import winnable
from games.models import DailyDeal
from tests.api.games.test_sync import upload
from tests.support.players import Player
from tests.support.tables import WIN_1

LOS_ANGELES, SYDNEY, TOKYO = "America/Los_Angeles", "Australia/Sydney", "Asia/Tokyo"


@pytest.fixture(autouse=True)
def deals(player):
    days = (date(2026, 2, 1) + timedelta(count) for count in range(45))
    DailyDeal.objects.bulk_create(DailyDeal(date=day, draw=1, number=WIN_1["deal"]) for day in days)


def go_to(player, zone):
    player.send("PATCH", "me/", {"options": {"tz": zone}}).expect(200)


def win(player, **body):
    return player.start(WIN_1["moves"], kind="daily", draw=1, **body)["date"]


def streaks(player, query=""):
    answer = player.get(f"stats/daily/?{query}")
    return answer["day_streak"], answer["best_day_streak"]


def test_a_morning_and_the_next_evening_are_two_days_in_a_row(player, at):
    go_to(player, "america/los angeles")
    at("2026-03-02 17:00")
    assert win(player) == "2026-03-02"
    at("2026-03-04 02:00")
    assert win(player) == player.get("stats/daily/")["today"] == "2026-03-03"
    assert streaks(player) == (2, 2)
    assert player.get("stats/daily/?tz=Asia/Tokyo")["today"] == "2026-03-04"
    refusal = player.send("POST", "games/", {"kind": "daily", "date": "2026-03-04"}).expect(400)
    assert "2026-03-03" in refusal["error"]["message"]
    at("2026-03-05 07:59")
    assert streaks(player) == (2, 2)
    at("2026-03-05 08:00")
    assert streaks(player) == (0, 2)


def test_a_deal_taken_before_midnight_counts_and_one_made_up_does_not(player, at):
    at("2026-03-02 23:59:30")
    player.start(kind="daily", draw=1)
    at("2026-03-03 00:00:20")
    player.play("draw")
    at("2026-03-03 00:05")
    win(player, date="2026-03-02")  # as Restart does
    win(player, date="2026-03-01")
    assert (streaks(player), player.get("stats/daily/")["days_won"]) == ((1, 1), 2)


def test_a_short_day_of_daylight_saving_is_a_day_like_any_other(player, at):
    go_to(player, LOS_ANGELES)
    for moment in ("2026-03-07 07:59", "2026-03-08 07:59", "2026-03-09 07:00"):
        at(moment)
        win(player)
    assert streaks(player) == (1, 2)  # the 6th and 7th, and then the 9th


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ((LOS_ANGELES, "03-03 06:00"), (SYDNEY, "03-04 11:00"), 2),  # there was no Tuesday
        ((SYDNEY, "03-02 22:00"), (LOS_ANGELES, "03-03 18:00"), 1),  # Tuesday came twice
        ((TOKYO, "03-02 01:00"), (LOS_ANGELES, "03-04 07:00"), 2),
        (("America/New_York", "03-02 15:00"), ("Europe/London", "03-04 15:00"), 1),
        ((None, "03-02 23:00"), (TOKYO, "03-03 23:00"), 2),  # days were in UTC until now
    ],
)
def test_travel_neither_breaks_a_streak_nor_gives_a_day_twice(player, at, first, second, expected):
    for zone, moment in (first, second):
        go_to(player, zone)
        at(f"2026-{moment}")
        before = streaks(player)
        win(player)
    assert (before[1], streaks(player)) == (1, (expected, expected))
    assert before[0] == 1 or second[0] == "Europe/London"


@pytest.mark.parametrize("zone", [LOS_ANGELES, TOKYO, "Pacific/Kiritimati", "Etc/GMT+12"])
@pytest.mark.parametrize("hour", ["00:30", "23:30"])
def test_no_streak_from_days_in_utc_gets_shorter(player, at, zone, hour):
    for day in (1, 2, 4, 5, 6):
        at(f"2026-03-0{day} {hour}")
        win(player)
    at(f"2026-03-07 {hour}")
    go_to(player, zone)
    assert streaks(player) == (3, 3)


def test_a_game_keeps_the_zone_that_it_was_dealt_in_wherever_it_is_sent_from(player, at):
    traveler = Player()
    models.Player.objects.update(created_at="2026-03-01T00:00Z")
    go_to(traveler, TOKYO)
    at("2026-03-03 09:00")
    start = {"kind": "daily", "date": "2026-03-02"}
    upload(traveler, began=7 * 3600, start=start, tz=LOS_ANGELES).expect(200)
    early = {"kind": "daily", "date": "2026-03-04"}  # by a clock that was a day ahead
    upload(traveler, began=-24 * 3600, start=early, tz="Mars/Olympus").expect(200)
    win(traveler)
    file = traveler.get("me/export/")
    assert [game["tz"] for game in file["games"]] == [LOS_ANGELES, TOKYO, TOKYO]
    player.send("POST", "me/import/", file).expect(200)
    assert streaks(traveler) == streaks(player) == (3, 3)


def test_a_visit_sets_the_zone_and_only_a_name_is_an_option(player):
    for zone in (TOKYO, "Mars/Olympus", None):
        assert player.send("POST", "session/", {"tz": zone}).expect(200)["options"]["tz"] == TOKYO
    for zone in ("+09:00", "Mars/Olympus", 9, "../etc/passwd"):
        refusal = player.send("PATCH", "me/", {"options": {"tz": zone}}).expect(400)
        assert "not the name of a time zone" in refusal["error"]["message"]


def test_a_device_holds_its_own_day_and_the_next_but_no_later_one(player, at, monkeypatch):
    monkeypatch.setattr(winnable, "from_stock", lambda *_: [])
    at("2026-03-02 12:00")

    def held(**body):
        answer = player.send("POST", "deals/reserve/", body).expect(200)
        return [each["date"][-2:] for each in answer["daily"]]

    assert held() == ["02"]
    assert held(today="2026-03-01") == ["01", "02"]
    assert held(today="2030-01-01") == ["03", "04"]


def test_a_months_medal_counts_each_day_once_however_late(player, at):
    at("2026-03-10 12:00")
    medals = []
    for day in range(1, 29):
        win(player, date=f"2026-02-{day:02}")
        medals.append(player.get("stats/daily/?month=2026-02")["medal"])
    win(player, date="2026-02-01")
    assert medals == [None] * 9 + ["bronze"] * 10 + ["silver"] * 8 + ["gold"]
    (medal,) = player.get("stats/trophies/")["medals"]
    assert (medal["id"], medal["days_won"], medal["new"]) == ("2026-02-gold", 28, True)
    assert streaks(player) == (0, 0)


def test_a_late_try_does_not_spoil_one_that_is_in_time_further_west(player, at):
    go_to(player, TOKYO)
    at("2026-03-02 20:00")
    player.start("draw", kind="daily", draw=1, date="2026-03-02")
    at("2026-03-02 20:05")
    go_to(player, LOS_ANGELES)
    assert win(player) == "2026-03-02"
    assert streaks(player) == (1, 1)
