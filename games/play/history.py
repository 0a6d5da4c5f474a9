"""A game's line of moves. Each change touches only the rows of the moves concerned."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple
from uuid import UUID

from django.db.models import F

from games import rows
from games.engine import best, notation, rules, score
from games.engine.moves import RECYCLE, IllegalMoveError, Move
from games.engine.position import Position
from games.models import Game
from games.models import Move as MoveRow

from .refusals import Conflict, ConflictError, RefusedBatchError

MAX_MOVES = 10_000


class NewMove(NamedTuple):
    """A move's row that is still to be written."""

    game_id: UUID
    number: int
    text: str
    source: str
    turned: int
    points: int


def line(game: Game) -> list[str]:
    # The cursor is read with the rows, so a command in between cannot mix two lines.
    found = game.moves.filter(number__lte=F("game__cursor")).order_by("number")
    return list(found.values_list("text", flat=True))


def whole_lines(games: list[Game]) -> dict[UUID, list[str]]:
    """Each game's moves, with those that Redo would bring back."""
    lines: dict[UUID, list[str]] = {game.pk: [] for game in games}
    if games:
        moves = MoveRow.objects.filter(game__in=games).order_by("game", "number")
        for key, own in groupby(rows.unconverted(moves.values_list("game", "text")), itemgetter(0)):
            lines[UUID(str(key))] = [text for _, text in own]
    return lines


def with_lines(games: list[Game]) -> dict[Game, list[str]]:
    """Each game's whole line. The games are read again if one has been played on meanwhile."""
    same = Game.objects.filter(pk__in=[game.pk for game in games]).order_by("created_at", "id")
    while True:
        lines = whole_lines(games)
        if list(same.values_list("version", flat=True)) == [game.version for game in games]:
            return {game: lines[game.pk] for game in games}
        games = list(same.all())


def play_all(position: Position, moves: Iterable[Move]) -> tuple[Position, list[rules.Played]]:
    """Play moves as a request gives them, or say which one is illegal."""
    played = []
    for index, move in enumerate(moves):
        try:
            position, outcome = rules.play(position, best.resolve(position, move))
        except IllegalMoveError as illegal:
            raise RefusedBatchError(index, illegal) from illegal
        played.append(outcome)
    return position, played


def extend(game: Game, moves: Iterable[Move]) -> None:
    """Play moves from the cursor, dropping any that were waiting for Redo."""
    if game.length > game.cursor:
        game.moves.filter(number__gt=game.cursor).delete()
    rows.insert_as(MoveRow, rows_for(game, moves))


def rows_for(game: Game, moves: Iterable[Move]) -> list[NewMove]:
    """Play moves from the cursor, and give their rows. Nothing is saved."""
    position, played = play_all(game.position, moves)
    if game.cursor + len(played) > MAX_MOVES:
        raise ConflictError(Conflict.GAME_TOO_LONG)
    added = []
    for number, outcome in enumerate(played, game.cursor + 1):
        move, source, turned = outcome
        points = score.points(outcome, game.standard, game.draw, game.recycles)
        added.append(NewMove(game.pk, number, str(move), source, turned, points))
        _count(game, added[-1].text, points, 1)
    game.position, game.length = position, game.cursor
    game.added_moves += len(added)
    return added


def rewind(game: Game, to: int) -> None:
    if game.cursor == 0 or to > game.cursor:
        raise ConflictError(Conflict.NOTHING_TO_UNDO)
    if to < game.cursor - to:  # the way from the deal is shorter
        game.position, game.cursor, game.standard, game.recycles = game.dealt, 0, 0, 0
        seek(game, to)
        return
    position = game.position
    for text, source, turned, points in reversed(_between(game, to, game.cursor)):
        position = rules.take_back(
            position, rules.Played(notation.parse_move(text), source, turned)
        )
        _count(game, text, points, -1)
    game.position = position


def advance(game: Game) -> None:
    if game.cursor == game.length:
        raise ConflictError(Conflict.NOTHING_TO_REDO)
    seek(game, game.cursor + 1)


def seek(game: Game, to: int) -> None:
    """Undo or redo until the line has that many moves."""
    if to < game.cursor:
        rewind(game, to)
    elif to > game.cursor:
        position = game.position
        for text, _source, _turned, points in _between(game, game.cursor, to):
            position, _ = rules.play(position, notation.parse_move(text))
            _count(game, text, points, 1)
        game.position = position


def _between(game: Game, after: int, last: int) -> list[tuple[str, str, int, int]]:
    found = game.moves.filter(number__gt=after, number__lte=last).order_by("number")
    return list(found.values_list("text", "source", "turned", "points"))


def _count(game: Game, text: str, points: int, sign: int) -> None:
    """Counts a move into the line as it stands, or with -1 out of it."""
    game.cursor += sign
    game.standard += sign * points
    game.recycles += sign * (text == RECYCLE.place)
