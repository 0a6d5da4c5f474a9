"""The two constructed positions."""

from games.engine.position import Column, Position
from games.engine.ruleset import Ruleset


def _table(draw: int, columns: list[str], stock: str) -> Position:
    """A column is "face down, deepest first: face up". The stock is in drawing order."""
    parts = (column.rpartition(":") for column in columns)
    built = tuple(Column(tuple(down.split()), tuple(up.split())) for down, _, up in parts)
    return Position(Ruleset(draw), tuple(reversed(stock.split())), (), (0, 0, 0, 0), built)


LESSON = _table(
    3,
    [
        "7S",
        "AS: 6H 5C",
        "3H 8C: KD QS",
        "2S",
        "8S KH AH QH: 9C 8D",
        "9D TH 6C 4D 8H: JH TC",
        "JS 6S QD 3S TD 9H: 4C",
    ],
    "9S 2H AC KS 5D 2C KC 7C 4H 4S TS 2D 7H 5H JC AD 7D JD 3D 3C 5S 6D QC",
)

PRACTICE = _table(
    1,
    [
        "AH",
        "4S: 8S",
        "7S 5D: KC QH",
        "JC 3D KS: 4D",
        "JH 8H 5H 3S: TD",
        "7C 9D KH 4H 7D: 6S",
        "9C 5C 3H 9H 6H 8D: 8C",
    ],
    "2H JS 2S AS JD AC 2C QD 9S AD 3C 4C 7H QC QS 6C KD 2D 6D 5S TC TH TS",
)
