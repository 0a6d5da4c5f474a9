"""Two ways from one position, played out on the same deal, and where the worse one gets stuck.

A trail is the states that a playout went through. Its first row holds their number and its result.
"""

from games.solver.compiled import Numbers, compiled, count, numbers
from games.solver.exact.layout import RESERVE, WASTE_SHIFT
from games.solver.exact.successors import BASES, KEY, LOOSE, REST, UP

from .choices import (
    NOTHING,
    REVERSIBLE,
    TURNING,
    Choices,
    gather,
    hidden_after,
    is_sure,
    turn,
    weigh,
)
from .network import Network

LENGTH, WON = range(2)
RISEN, MOVED, UNMOVED, PLACE = range(4)  # MOVED cards have left the places where they were dealt
_LONGEST = 80  # each step moves a card that was dealt, or draws an unseen one


def new_trail() -> Numbers:
    return numbers(_LONGEST + 1, PLACE + 1)


@compiled
def play_out(
    layout: Numbers, key: int, network: Network, choices: Choices, trail: Numbers, known: Numbers
) -> bool:
    """As `playouts.wins`. Once it meets the known trail of this deal, it ends as that one did."""
    trail[0, LENGTH] = trail[0, WON] = 0
    while True:
        best = weigh(layout, key, network, choices)[1]
        if best < 0:
            return False
        row, at = choices.rows[best], trail[0, LENGTH] + 1
        trail[0, LENGTH], trail[at, RISEN], trail[at, MOVED] = at, row[UP], row[UP] | row[LOOSE]
        trail[at, UNMOVED] = row[BASES] | row[REST]
        trail[at, PLACE] = (row[KEY] >> WASTE_SHIFT) * 16 + row[TURNING]
        if is_sure(layout, row[KEY], hidden_after(row)):
            trail[0, WON] = 1
            return True
        for earlier in range(1, known[0, LENGTH] + 1):
            is_same = True
            for part in range(PLACE + 1):
                is_same &= known[earlier, part] == trail[at, part]
            if is_same:
                return bool(known[0, WON])
        key = turn(layout, row[KEY], row[TURNING])


@compiled
def follow_trail(layout: Numbers, key: int, choices: Choices, trail: Numbers) -> int:
    """Makes each of the trail's steps as soon as it can. Gives the cards that get to move."""
    rows, at = choices.rows, 1
    while True:
        found = gather(layout, key, choices)
        if is_sure(layout, rows[0, KEY], hidden_after(rows[0])):
            return -1
        moved, best, fewest = rows[0, UP] | rows[0, LOOSE], 0, 99
        while rows[0, TURNING] == NOTHING and not best:
            if at > trail[0, LENGTH]:
                return int(moved)
            wanted = trail[at, MOVED] & ~moved
            for row in range(1, found):
                gained = (rows[row, UP] | rows[row, LOOSE]) & ~moved
                # A reserve's cards move only to let another move.
                is_useful = choices.worths[row] != REVERSIBLE and gained & wanted & ~layout[RESERVE]
                if is_useful and count(gained & ~wanted) < fewest:
                    best, fewest = row, count(gained & ~wanted)
            at += not best
        key = turn(layout, rows[best, KEY], rows[best, TURNING])
