"""Which of a game's moves were ours, from Hint or the coach. They are not judged as the player's.

A game keeps a mark for each, such as `12:7H>t3`. A move is advised if the line has it at that
number, so that undoing, redoing and playing on elsewhere need no bookkeeping.
"""

from collections.abc import Iterable

from games.models import Game

MAX_MARKS = 1000


def note(game: Game, moves: Iterable[tuple[int, str]]) -> None:
    _add(game, (f"{number}:{move}" for number, move in moves))


def note_numbers(game: Game, line: list[str], advised: Iterable[int]) -> None:
    """Numbers past the line's end are passed over."""
    note(game, ((number, line[number - 1]) for number in advised if number <= len(line)))


def merge(game: Game, other: Game) -> None:
    _add(game, other.advised.split())


def numbers(game: Game, line: list[str]) -> list[int]:
    if not (marks := set(map(_either_twin, game.advised.split()))):
        return []
    return [at for at, move in enumerate(line, 1) if _either_twin(f"{at}:{move}") in marks]


def _add(game: Game, marks: Iterable[str]) -> None:
    game.advised = " ".join([*dict.fromkeys([*game.advised.split(), *marks])][-MAX_MARKS:])


def _either_twin(mark: str) -> str:
    """Without the column, since a card that fits two comes to the same on both."""
    return mark.partition(">t")[0]
