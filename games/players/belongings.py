"""Everything that is stored about a player: taking a copy, and erasing it."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from games import rows
from games.models import Entry, Game, Move, Player, Receipt
from games.play import entries, push, results
from games.play.snapshot import summaries

from . import options, steps

GAMES_A_PAGE = 100


def export(player_id: int) -> dict[str, Any]:
    """All of it at once. The API sends it in parts."""
    return export_head(player_id) | {
        name: [row for page in pages for row in page]
        for name, pages in export_lists(player_id).items()
    }


def export_head(player_id: int) -> dict[str, Any]:
    player = Player.objects.get(pk=player_id)
    return {
        "options": options.of(player),
        "stats_since": player.stats_since,
        "drills": player.drills or [],
    }


def export_lists(player_id: int) -> dict[str, Iterator[list[dict[str, Any]]]]:
    return {"games": _exported_games(player_id), "entries": _exported_entries(player_id)}


def _exported_games(player_id: int) -> Iterator[list[dict[str, Any]]]:
    rest = own = Game.objects.filter(player=player_id).order_by("created_at", "id")
    while page := list(rest[:GAMES_A_PAGE]):
        for step in steps.in_steps(page):
            games, lines = _with_lines(step)
            yield [
                row
                | {"deck": game.deck, "moves": lines.get(game.pk, [])}
                | {"dealt_at": game.created_at, "imported_from": game.imported_from}
                | {"solved": game.solved or []}
                for game, row in zip(games, summaries(player_id, games), strict=True)
            ]
        last = page[-1]
        later = Q(created_at__gt=last.created_at) | Q(id__gt=last.pk)
        rest = own.filter(later, created_at__gte=last.created_at)


def _with_lines(games: list[Game]) -> tuple[list[Game], dict[UUID, list[str]]]:
    """Read again if one has been played on meanwhile, so that each fits its line."""
    same = Game.objects.filter(pk__in=[game.pk for game in games]).order_by("created_at", "id")
    while True:
        lines = _lines(games)
        if list(same.values_list("version", flat=True)) == [game.version for game in games]:
            return games, lines
        games = list(same.all())


def _lines(games: list[Game]) -> dict[UUID, list[str]]:
    if not games:
        return {}
    moves = Move.objects.filter(game__in=games, number__lte=F("game__cursor"))
    found = rows.unconverted(moves.order_by("game", "number").values_list("game", "text"))
    return {UUID(str(key)): [text for _, text in own] for key, own in groupby(found, itemgetter(0))}


def _exported_entries(player_id: int) -> Iterator[list[dict[str, Any]]]:
    own = Entry.objects.filter(player=player_id).order_by("joined_at", "id")
    shown, at = own.values("challenge", "name", "host", "game", "joined_at"), 0
    while page := list(shown[at : at + steps.ROWS_A_STEP]):
        yield [dict(row) for row in page]
        at += len(page)


def erase(player_id: int) -> None:
    """Nobody can reach the player after the first step. If the rest is cut short, it is resumed."""
    with transaction.atomic():
        lock_with_guests(player_id)
        player = Player.objects.locked(player_id)
        close(player)
        guests = list(player.guests.all())  # whose games were still on their way here
        player.guests.update(joins=None)
    push.close_sockets(player_id)
    for each in (player, *guests):
        finish_erasing(each.pk)


def lock_with_guests(*player_ids: int) -> dict[int, Player]:
    """In a fixed order, so that no two joins or erasures deadlock."""
    involved = Player.objects.filter(Q(pk__in=player_ids) | Q(joins__in=player_ids))
    return {player.pk: player for player in involved.select_for_update().order_by("pk")}


def close(player: Player, joins: Player | None = None) -> None:
    """Call this with the player locked."""
    player.closed_at, player.joins, player.current_game = timezone.now(), joins, None
    player.save(update_fields=["closed_at", "joins", "current_game"])
    player.credentials.all().delete()


def finish_erasing(player_id: int) -> None:
    steps.delete(Receipt.objects.filter(player=player_id))
    while True:
        with steps.giving_way():
            player = Player.objects.select_for_update().filter(pk=player_id).first()
            if player is None:  # another process has finished it
                return
            _erase_some(player)


def _erase_some(player: Player) -> None:
    if leaving := list(player.entries.order_by("challenge")[: steps.ENTRIES_A_STEP]):
        entries.withdraw(leaving)
    elif games := some_games(player):
        results.withdraw(player, games)
        Game.objects.filter(pk__in=[game.pk for game in games]).delete()
    else:
        player.delete()


def some_games(player: Player) -> list[Game]:
    """A step's worth, all of one mode: writers of two modes' public rows could deadlock."""
    oldest = list(player.games.order_by("created_at")[: 2 * steps.GAMES_A_STEP])
    alike = (game for game in oldest if game.ruleset == oldest[0].ruleset)
    return next(steps.in_steps(alike), [])
