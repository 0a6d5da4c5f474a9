"""Everything that is stored about a player: taking a copy, and erasing it."""

import sys
from collections import defaultdict
from typing import Any

from django.db import transaction
from django.db.models import F

from games.models import Entry, Game, Move, Player
from games.play import entries, push, results
from games.play.snapshot import summaries

from . import options


def export(player_id: int) -> dict[str, Any]:
    lines = defaultdict(list)
    moves = Move.objects.filter(game__player=player_id, number__lte=F("game__cursor"))
    for game_id, text in moves.order_by("game", "number").values_list("game", "text").iterator():
        lines[game_id].append(sys.intern(text))  # a few hundred texts, many times over
    games = list(Game.objects.filter(player=player_id).order_by("created_at"))
    return {
        "options": options.read(player_id),
        "games": [
            row | {"deck": game.deck, "moves": lines[game.pk]}
            for game, row in zip(games, summaries(player_id, games), strict=True)
        ],
        "entries": list(
            Entry.objects.filter(player=player_id)
            .order_by("joined_at")
            .values("challenge", "name", "host", "game", "joined_at")
        ),
    }


def erase(player_id: int) -> None:
    with transaction.atomic():
        player = Player.objects.select_for_update().get(pk=player_id)
        results.withdraw(player)
        entries.withdraw(player.entries.all())
        player.delete()
    push.close_sockets(player_id)
