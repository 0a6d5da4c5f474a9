"""Scores every stored game. It has its own copy of the rules, which must never change."""

from collections import defaultdict
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db import migrations, models

GAMES_AT_ONCE = 200
MOVES_AT_ONCE = 900


def worth(text: str, source: str, turned: int, draw: int, recycles: int) -> int:
    if text == "recycle":
        return -100 if draw == 1 else -20 if recycles >= 3 else 0
    placed = 10 if text.endswith(">f") else {"w": 5, "f": -15}.get(source, 0)
    return placed + (5 * turned if source.startswith("t") else 0)


def score_batch(games: list[Any], moves: Any) -> None:
    columns = ("game", "pk", "number", "text", "source", "turned")
    stored = moves.filter(game__in=games).order_by("game", "number").values_list(*columns)
    lines = {game: list(rows) for game, rows in groupby(stored, itemgetter(0))}
    by_points = defaultdict(list)
    for game in games:
        standard = recycles = 0
        for _, pk, number, text, source, turned in lines.get(game.pk, ()):
            points = max(worth(text, source, turned, game.draw, recycles), -standard)
            standard, recycles = standard + points, recycles + (text == "recycle")
            by_points[points].append(pk)
            if number == game.cursor:
                game.standard, game.recycles = standard, recycles
        game.vegas = 5 * sum(map(int, game.position_text.split("/")[2].split(","))) - 52
        if game.status == "won":
            seconds = game.elapsed_ms // 1000
            game.winning_score = game.standard + (700_000 // seconds if seconds >= 30 else 0)
        game.save(update_fields=["standard", "recycles", "vegas", "winning_score"])
    by_points.pop(0, None)
    for points, keys in by_points.items():
        for at in range(0, len(keys), MOVES_AT_ONCE):
            moves.filter(pk__in=keys[at : at + MOVES_AT_ONCE]).update(points=points)


def score_games(apps: Any, schema_editor: Any) -> None:
    games, moves, results = (
        apps.get_model("games", name).objects.using(schema_editor.connection.alias)
        for name in ("Game", "Move", "Result")
    )
    rest = played = games.filter(length__gt=0).order_by("pk")
    while batch := list(rest[:GAMES_AT_ONCE]):
        score_batch(batch, moves)
        rest = played.filter(pk__gt=batch[-1].pk)
    wins = games.filter(
        player=models.OuterRef("player"), draw=models.OuterRef("draw"), status="won", assisted=False
    )
    best = wins.exclude(kind="custom").order_by("-winning_score").values("winning_score")[:1]
    results.update(best_score=models.Subquery(best))


class Migration(migrations.Migration):
    dependencies = [("games", "0004_modes_and_scores")]

    operations = [migrations.RunPython(score_games, migrations.RunPython.noop)]
