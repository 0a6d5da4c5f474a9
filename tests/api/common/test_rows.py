from uuid import uuid4

import pytest
from django.db import connection
from django.forms.models import model_to_dict
from django.test.utils import CaptureQueriesContext

from games import paging, rows
from games.models import Game, Move, Player


@pytest.fixture
def game(player):
    return Game.objects.get(pk=player.start("draw", kind="daily")["id"])


def test_a_row_is_read_as_the_orm_reads_it(game):
    Player.objects.update(options={"felt": "wine"})
    lookups = (rows.Lookup(Player, id=game.player_id, lock=True), rows.Lookup(Game, id=uuid4()))
    player, nothing, found = rows.find_each(*lookups, rows.Lookup(Game, id=game.pk))
    assert nothing is None
    assert model_to_dict(found) == model_to_dict(game)
    assert model_to_dict(player) == model_to_dict(Player.objects.get())


def test_an_update_names_only_what_has_changed(game):
    found = rows.find(Game, id=game.pk)
    found.hints = 3
    Game.objects.update(undos=4)
    with CaptureQueriesContext(connection) as queries:
        for _ in range(2):
            rows.update(found)
    assert [("hints" in each["sql"], "cursor" in each["sql"]) for each in queries] == [
        (True, False)
    ]
    assert Game.objects.values_list("hints", "undos").get() == (3, 4)


def test_held_writes_go_before_any_other_statement(game):
    added = [Move(game=game, number=number, text="draw", turned=1) for number in range(2, 252)]
    with rows.writing_together():
        rows.insert(*added[:-1])
        assert Move.objects.count() == 250
        rows.insert(added[-1])
    pages = list(paging.pages(Move.objects.all(), "pk", 100))
    assert [len(page) for page in pages] == [100, 100, 51]
    assert [move.number for page in pages for move in page] == list(range(1, 252))
