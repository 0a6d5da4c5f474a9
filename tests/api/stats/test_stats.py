import csv
from urllib.parse import urlsplit

import pytest

from games.models import DailyDeal
from tests.support import jobs
from tests.support.players import Player
from tests.support.tables import LOST_IN_DRAW_3, WIN_1, WIN_3, WINS


@pytest.fixture
def veteran(player, at):
    """A win late on Saturday in UTC, a loss on Sunday, and a game in play on Monday."""
    at("2026-03-28 23:30")
    player.load(WIN_1)
    at("2026-03-29 12:00")
    player.start("draw", kind="random")
    at("2026-03-30 08:00")
    player.start("draw", draw=3)
    player.start(draw=3)
    return player


@pytest.mark.parametrize(
    ("query", "played"),
    [
        ("since=2026-03-29", 1),
        ("since=2026-03-29&tz=asia/tokyo", 2),
        ("until=2026-03-28", 1),
        ("until=2026/3/28&tz=%2B09:00", 0),
        ("until=2026-03-28T23:29", 0),
        ("until=2026-03-28%2023:30:00.000Z", 1),
        ("since=2026-03-29T00:31:00+01:00", 1),
        ("since=2026-03-28T18:30-0500", 2),
        ("since=0001-01-01&until=9999-12-31&tz=Asia/Tokyo", 2),
        ("kind=numbered&since=", 1),
    ],
)
def test_filters_read_dates_as_people_send_them(veteran, query, played):
    assert veteran.get(f"stats/?{query}")["modes"]["draw1"]["played"] == played


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("stats/?since=01/02/2026", "day and month"),
        ("stats/?since=2026-10-25T02:30&tz=Europe/Paris", "clocks change"),
        ("stats/?until=2026-02-30", "not on the calendar"),
        ("stats/?until=soon", "not a date"),
        ("stats/?since=1710101400", "not a date"),
        ("stats/?since=2026-03-14T09:30.5", "not a date"),
        ("stats/?since=2026-01-02&until=2026-01-01", "later than until"),
        ("stats/?tz=../etc/passwd", "not a time zone"),
        ("stats/?snice=2026-01-01", "'snice' is not a field"),
        ("stats/timeline/?interval=year", "day, week, month"),
        ("stats/daily/?month=2026-13", "month: "),
        ("stats/deals/0/", "not a deal number"),
        ("games/?limit=0", "limit: "),
        ("games/?cursor=nonsense", "cursor: "),
        ("games/?format=xml", "json, csv"),
    ],
)
def test_a_bad_query_names_its_cause(player, path, cause):
    assert cause in player.send("GET", path).expect(400, "invalid_request")["error"]["message"]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", [("03-28", 1, 1, 1), ("03-29", 1, 1, 0), ("03-30", 3, 1, 0)]),
        ("tz=Europe/Paris", [("03-29", 1, 2, 1), ("03-30", 3, 1, 0)]),
        ("interval=week", [("03-23", 1, 2, 1), ("03-30", 3, 1, 0)]),
        ("interval=month&draw=1", [("03-01", 1, 2, 1)]),
    ],
)
def test_the_timeline_is_in_the_callers_zone(veteran, query, expected):
    rows = veteran.get(f"stats/timeline/?{query}")["results"]
    assert [(row["date"][5:], row["draw"], row["played"], row["won"]) for row in rows] == expected


def test_pages_hold_every_game_once_even_with_equal_times(player, wait):
    ids = {player.start("draw")["id"] for _ in range(7)}
    page = player.get("games/?limit=3")
    seen = page["results"]
    while page["next"]:
        page = player.get("games/?" + urlsplit(page["next"]).query)
        seen += page["results"]
    assert sorted(game["id"] for game in seen) == sorted(ids)


def test_history_is_newest_first_and_filters(veteran):
    assert [game["draw"] for game in veteran.get("games/")["results"]] == [3, 1, 1]
    assert [game["deal"] for game in veteran.get("games/?status=won")["results"]] == [WIN_1["deal"]]


def test_csv_has_every_row_and_plain_cells(veteran):
    def table(path):
        return list(csv.DictReader(veteran.get(f"{path}format=csv").splitlines()))

    games = table("games/?limit=1&tz=Europe/Paris&")
    assert [games[2][key] for key in ("started_at", "assisted", "date")] == [
        "2026-03-29 00:30:00",
        "false",
        "",
    ]
    assert [(row["draw"], row["win_rate"]) for row in table("stats/?")] == [
        ("1", "0.5"),
        ("3", "0.0"),
    ]
    assert len(table("stats/timeline/?")) == 3
    assert table("stats/daily/?") == []
    assert len(table("games/?limit=1000&")) == 3
    assert table("stats/site/?")[0]["played"] == "2"
    assert table(f"stats/deals/{WIN_1['deal']}/?")[1] == {
        "measure": "won",
        "value": "",
        "count": "1",
    }


def test_a_deals_figures_are_over_first_tries(player, wait):
    player.load(WIN_1, 1)
    player.load(WIN_1)
    other = Player()
    other.load(WIN_1, -1)
    wait(12)
    other.do("finish")
    tries = Player(headers={}).get(f"stats/deals/{WIN_1['deal']}/?draw=1")
    assert (tries["played"], tries["won"]) == (2, 1)
    assert tries["time_ms"] == [{"value": 10_000, "count": 1}]
    assert tries["moves"] == [{"value": len(WIN_1["moves"].split()), "count": 1}]


def test_luck_is_taken_out_but_never_gives_away_a_deal_in_play(player):
    def verdicts():
        jobs.do_all()
        return [game["deal_verdict"] for game in player.get("games/")["results"]]

    player.start("draw", deal=LOST_IN_DRAW_3, draw=3)
    player.load(WIN_3, 1)
    player.load(WIN_3, 1)
    assert verdicts() == [None, None, "unwinnable"]
    assert player.results(3)["winnable_played"] == 0
    player.start()
    assert verdicts() == ["winnable", "winnable", "unwinnable"]
    assert player.results(3)["winnable_played"] == 2
    player.start(deal=LOST_IN_DRAW_3, draw=3)
    assert verdicts() == ["winnable", "winnable", None]


def test_the_daily_deal_is_stored_once_and_fills_the_calendar(player, at):
    at("2026-05-02 23:59")
    DailyDeal.objects.create(date="2026-05-01", draw=1, number=WIN_1["deal"])
    today = player.start("draw", kind="daily", draw=3)
    assert (today["kind"], today["date"]) == ("daily", "2026-05-02")
    assert Player().start(kind="daily", draw=3)["deal"] == today["deal"]
    assert player.do("coach")["deal_verdict"] == "winnable"
    player.start(WIN_1["moves"], kind="daily", date="2026-05-01")
    rows = player.get("stats/daily/")["results"]
    assert [(row["date"], row["draw"], row["won"], row["game"]) for row in rows] == [
        ("2026-05-01", 1, True, player.game["id"]),
        ("2026-05-02", 3, False, today["id"]),
    ]
    for body in ({"kind": "daily", "date": "2026-05-03"}, {"date": "2026-05-01"}):
        assert "date: " in player.send("POST", "games/", body).expect(400)["error"]["message"]


def test_days_in_a_row_count_wins_on_the_day_also_by_the_deals_number(player, at):
    def streaks():
        answer = player.get("stats/daily/")
        return answer["day_streak"], answer["best_day_streak"]

    for day, row in zip((1, 2, 3, 4), WINS, strict=True):
        DailyDeal.objects.create(date=f"2026-05-0{day}", draw=row["draw"], number=row["deal"])
    for day, row in zip((1, 2, 4, 4), WINS, strict=True):  # the third is won a day late
        at(f"2026-05-0{day} 23:00")
        assert player.load(row)["date"]
    assert streaks() == (1, 2)
    at("2026-05-05 23:59")
    assert streaks() == (1, 2), "today is not missed yet"
    at("2026-05-06 00:00")
    assert streaks() == (0, 2)
    (tries,) = Player(headers={}).get("stats/days/2026-05-03/")["results"]
    assert (tries["deal"], tries["won"]) == (WINS[2]["deal"], 1)


def test_an_offset_that_postgresql_would_refuse_is_read(player):
    player.start("draw")
    for query in ("since=2020-01-01T00:00%2B16:00", "since=2020-01-01T00:00&tz=-23:00"):
        assert player.get(f"stats/?{query}")["modes"]["draw1"]["played"] == 1
        assert len(player.get(f"games/?{query}")["results"]) == 1


def test_a_win_under_five_seconds_adds_no_time_to_the_public_figures(player, wait):
    def public():
        site = player.get("stats/site/")["modes"]["draw1"]
        spread = player.get(f"stats/deals/{WIN_1['deal']}/")["time_ms"]
        return site["won"], site["best_time_ms"], site["average_time_ms"], spread

    player.load(WIN_1)
    assert player.results(1)["best_time_ms"] == 0
    assert public() == (1, None, None, [])
    other = Player()
    other.load(WIN_1, 1)
    wait(12)
    other.play(WIN_1["moves"].split()[1:])
    assert public() == (2, 12_000, 12_000, [{"value": 10_000, "count": 1}])
    player.send("DELETE", "me/").expect(204)
    player = other
    assert public() == (1, 12_000, 12_000, [{"value": 10_000, "count": 1}])
