from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from tests.support.players import Player
from tests.support.tables import WIN_1


def report(*arguments):
    call_command("report", "--days", "3", *arguments, stdout=(printed := StringIO()))
    return printed.getvalue().splitlines()


@pytest.mark.django_db(transaction=True)  # a command closes its connection
def test_the_report_counts_players_games_and_wins_by_day(player, wait):
    player.load(WIN_1)
    player.start("draw")
    Player().start()  # a visit with no move
    wait(24 * 3600)
    player.start("draw")
    newcomer = Player()
    newcomer.load(WIN_1)
    Player().send("POST", "me/import/", newcomer.get("me/export/")).expect(200)
    first, second, third = (timezone.now().date() - timedelta(back) for back in (2, 1, 0))
    assert report("--csv") == [
        "date,players,new,returning,games,wins",
        f"{first},0,0,0,0,0",
        f"{second},1,1,0,2,1",
        f"{third},2,1,1,2,1",
    ]
    assert [",".join(line.split()) for line in report()] == report("--csv")
