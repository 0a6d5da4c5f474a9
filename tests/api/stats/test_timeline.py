import random
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db.models import F

from games.models import Game, Player
from games.play.results.totals import add_up, outcome_of
from games.stats.figures import figures


@pytest.mark.parametrize("zone", ["America/Havana", "Australia/Lord_Howe", "Africa/Casablanca"])
def test_the_databases_sums_equal_a_recount_across_changes_of_the_clocks(player, zone):
    chance, start = random.Random(zone), datetime(2025, 1, 1, tzinfo=UTC)
    games = Game.objects.bulk_create(
        Game(
            player_id=player_id,
            draw=chance.choice((1, 3)),
            kind="random",
            status=chance.choice(("won", "abandoned", "paused")),
            assisted=chance.random() < 0.3,
            deal_verdict=chance.choice(("", "winnable", "unwinnable")),
            elapsed_ms=chance.randrange(10**6),
            cursor=chance.randrange(300),
            started_at=start
            + timedelta(minutes=15 * chance.randrange(40_000), microseconds=-(n % 2)),
        )
        for n, player_id in enumerate([Player.objects.get().pk] * 3000)
    )
    Game.objects.filter(status="won").update(winning_ms=F("elapsed_ms"), winning_moves=F("cursor"))
    for interval, first_day in {
        "day": lambda day: day,
        "week": lambda day: day - timedelta(day.weekday()),
        "month": lambda day: day.replace(day=1),
    }.items():
        periods = defaultdict(list)
        for game in games:
            day = first_day(game.started_at.astimezone(ZoneInfo(zone)).date())
            periods[day.isoformat(), game.draw].append(outcome_of(game))
        expected = [
            figures(add_up(rows), date=day, draw=draw) | {"passes": None}
            for (day, draw), rows in sorted(periods.items())
        ]
        assert player.get(f"stats/timeline/?tz={zone}&interval={interval}")["results"] == expected
