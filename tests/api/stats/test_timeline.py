import random
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db.models import F

from games.models import Game, Player


def by_hand(games):
    wins = [game for game in games if game.status == "won"]
    unaided = [game for game in wins if not game.assisted]
    missed = [
        game for game in games if (game.status, game.deal_verdict) == ("abandoned", "winnable")
    ]
    return {
        "played": len(games),
        "won": len(wins),
        "win_rate": len(wins) / len(games),
        "best_time_ms": min((game.elapsed_ms for game in unaided), default=None),
        "fewest_moves": min((game.cursor for game in unaided), default=None),
        "won_unassisted": len(unaided),
        "average_time_ms": round(sum(g.elapsed_ms for g in wins) / len(wins)) if wins else None,
        "average_moves": sum(game.cursor for game in wins) / len(wins) if wins else None,
        "winnable_played": len(wins) + len(missed),
        "average_accuracy": None,
        "strength": None,
    }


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
            periods[day.isoformat(), game.draw].append(game)
        expected = [
            by_hand(rows) | {"date": day, "draw": draw, "passes": None}
            for (day, draw), rows in sorted(periods.items())
        ]
        assert player.get(f"stats/timeline/?tz={zone}&interval={interval}")["results"] == expected
