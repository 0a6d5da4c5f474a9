"""A copy of everything that is stored about a player, written as it is sent."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import Any

from django.db.models import F
from rest_framework import serializers as s
from rest_framework.utils.encoders import JSONEncoder

from games import paging
from games.api.common.serializers import Reply, strings, zone_shown
from games.api.games.summary import Summary
from games.models import Entry, Game, Player
from games.play import advised, history
from games.players import batches, credentials, options, practice

from .serializers import DeviceInfo, Me, Repeat, TokenInfo

GAMES_A_PAGE = 100

Page = list[dict[str, Any]]

_encode = JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class ExportedGame(Summary):
    deck = s.CharField()
    moves = strings()
    redo = strings(help_text="The moves that Redo would bring back.")
    left_out = s.BooleanField(help_text="Of the statistics, by a fresh start.")
    studied = s.BooleanField(help_text="Its hidden cards were seen, so later tries are assisted.")
    dealt_at = s.DateTimeField(source="created_at")
    tz = zone_shown()
    imported_from = s.UUIDField(allow_null=True, help_text="Its id on the server that dealt it.")
    advised = s.ListField(child=s.IntegerField(), help_text="The moves that were ours, by number.")
    solved = s.ListField(
        child=s.IntegerField(), help_text="Its mistakes that drills have put right."
    )


class ExportedEntry(Reply):
    challenge = s.UUIDField()
    name = s.CharField()
    host = s.BooleanField()
    game = s.UUIDField(allow_null=True)
    joined_at = s.DateTimeField()


class Export(Me):
    drills = strings(help_text="The ids of the course's that are solved.")
    repeats = Repeat(many=True)
    announced = strings(help_text="The trophies and medals that the player has been told of.")
    stats_since = s.DateTimeField(allow_null=True)
    devices = DeviceInfo(many=True)
    tokens = TokenInfo(many=True)
    games = ExportedGame(many=True)
    entries = ExportedEntry(many=True)
    whole = s.BooleanField(help_text="False if a join began while it was sent. Download it again.")


def pieces(player: Player) -> Iterator[str]:
    """One JSON object, with its two lists page by page."""
    devices = credentials.listed(player.pk, credentials.DEVICES)
    tokens = credentials.listed(player.pk, credentials.TOKENS)
    head = {
        "options": options.of(player),
        "stats_since": player.stats_since,
        "drills": player.drills or [],
        "announced": player.announced or [],
        "repeats": [each._asdict() for each in practice.repeats(player)],
        "devices": list(devices.values(*DeviceInfo().fields)),
        "tokens": list(tokens.values("id", "created_at", scope=F("kind"))),
    }
    yield _encode(head).removesuffix("}")
    for name, pages in (("games", _games(player)), ("entries", _entries(player))):
        yield f',"{name}":['
        for number, page in enumerate(pages):
            yield "," * bool(number) + _encode(page)[1:-1]
        yield "]"
    # Last, since a join or an erasure may have begun since the first page.
    settled = Player.objects.filter(pk=player.pk, closed_at=None, guests=None)
    yield f',"whole":{_encode(settled.exists())}}}'


def _games(player: Player) -> Iterator[Page]:
    for page in paging.pages(Game.objects.filter(player=player), "created_at", GAMES_A_PAGE):
        for lines in filter(None, map(history.with_lines, batches.in_batches(page))):
            rest = partial(_rest_of, lines, player.stats_since)
            yield ExportedGame.rows(player.pk, list(lines), rest)


def _rest_of(lines: dict[Game, list[str]], since: datetime | None, game: Game) -> dict[str, Any]:
    return {
        "moves": lines[game][: game.cursor],
        "redo": lines[game][game.cursor :],
        "advised": advised.numbers(game, lines[game][: game.cursor]),
        "solved": game.solved or [],
        "left_out": game.is_left_out(since),
    }


def _entries(player: Player) -> Iterator[Page]:
    names = list(ExportedEntry().fields)
    for page in paging.pages(
        Entry.objects.filter(player=player), "joined_at", batches.ROWS_A_BATCH
    ):
        yield [{name: entry.serializable_value(name) for name in names} for entry in page]
