"""What games/rows.py saves: python -m tests.benchmarks.rows

A move's reads and writes, by it and by the ORM in turns, in a transaction that is rolled back.
"""

import os
import statistics
import tempfile
import time
from pathlib import Path

import django

from tests.support.server import environment, manage


def by_rows(player_id, credential_id, game_id):
    from games import rows
    from games.models import Credential, Game, Move, Player, Receipt

    rows.find(Credential, id=credential_id)
    player, _, game = rows.find_each(
        rows.Lookup(Player, id=player_id, lock=True),
        rows.Lookup(Receipt, player_id=player_id, request_id="a"),
        rows.Lookup(Game, id=game_id, player_id=player_id),
    )
    player.seq, game.version = 1, 1
    rows.insert(Move(game_id=game_id, number=1, text="draw", turned=1))
    rows.insert(Receipt(player_id=player_id, request_id="a", game_id=game_id))
    rows.update(game)
    rows.update(player)


def by_the_orm(player_id, credential_id, game_id):
    from games.models import Credential, Game, Move, Player, Receipt

    Credential.objects.get(id=credential_id)
    player = Player.objects.select_for_update().get(id=player_id)
    Receipt.objects.filter(player_id=player_id, request_id="a").first()
    game = Game.objects.get(id=game_id, player_id=player_id)
    player.seq, game.version = 1, 1
    Move.objects.create(game_id=game_id, number=1, text="draw", turned=1)
    Receipt.objects.create(player_id=player_id, request_id="a", game_id=game_id)
    game.save(update_fields=["version"])
    player.save(update_fields=["seq"])


def main(folder):
    manage(folder, "migrate").check_returncode()
    os.environ.update(environment(folder), DJANGO_SETTINGS_MODULE="solitaire.settings")
    django.setup()
    from django.db import transaction

    from games.models import Player

    player = Player.objects.create()
    keys = player.pk, player.credentials.create().pk, player.games.create(draw=1).pk

    def timed(way):
        with transaction.atomic():
            began = time.process_time()
            way(*keys)
            transaction.set_rollback(True)
            return (time.process_time() - began) * 1000

    rounds = [(timed(by_rows), timed(by_the_orm)) for _ in range(1000)]
    quick, usual = map(statistics.median, zip(*rounds, strict=True))
    print(f"CPU: {quick:.2f} ms by rows.py, {usual:.2f} ms by the ORM")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
