"""Scores steps by how they fare when the face-down cards are dealt again at random."""

from typing import NamedTuple

from games.solver.compiled import Numbers, compiled, lowest
from games.solver.exact.layout import BASES, height_of, put, unpack
from games.solver.exact.search import DIVES, NODES, WON, Search, begin, run
from games.solver.exact.successors import KEY, MOVE, SUPPLY, UNDER, write_step

# A trial is a row of these: the step, the key that it starts from, what a win is worth to it,
# and how it has fared.
FROM, PRIZE, SCORE, DROPPED = range(KEY, KEY + 4)
WIN = 1000

_SETUP_COST = 10  # in positions
_RANDOM = 6364136223846793005  # Knuth's multiplier


class Effort(NamedTuple):
    """In positions, not time, so that the same view always gets the same scores."""

    budget: int  # for the whole choice
    patience: int  # for one step on one deal
    ease: int  # a win that took this many dives counts half: a player could not foresee it


@compiled
def redeal(layout: Numbers, key: int, hidden: Numbers, seed: int) -> int:
    """Shuffle the face-down cards and lay them under the same bases. Gives the next seed."""
    for at in range(len(hidden) - 1, 0, -1):
        seed = seed * _RANDOM + 1
        other = (seed >> 33 & (1 << 30) - 1) % (at + 1)
        hidden[at], hidden[other] = hidden[other], hidden[at]
    dealt = 0
    for column in range(7):
        height = height_of(key, column)
        if height > 1:
            base = lowest(layout[BASES + 8 * column + height])
            for level in range(height - 1):
                put(layout, column, level, hidden[dealt + level])
            put(layout, column, height - 1, base)
            dealt += height - 1
    return seed


@compiled
def sample(
    search: Search, layout: Numbers, trials: Numbers, hidden: Numbers, seed: int, effort: Effort
) -> None:
    """Try every step on the same deals, and stop trying those that fall clearly behind."""
    budget, patience, ease = effort
    deals, max_deals, standing = 0, 8 * len(hidden) ** 2, len(trials)
    if len(hidden) < 2:  # only one way to deal them, so look deeper instead
        patience, max_deals = budget // len(trials), 1
    while budget > 0 and standing > 1 and deals < max_deals:
        seed = redeal(layout, trials[0, FROM], hidden, seed)
        deals += 1
        lead = 0
        for trial in range(len(trials)):
            if trials[trial, DROPPED]:
                continue
            key = trials[trial, FROM]
            up, loose, bases, talon = unpack(layout, key)
            move, supply, under = trials[trial, MOVE], trials[trial, SUPPLY], trials[trial, UNDER]
            write_step(layout, search.steps, 0, move, supply, under, key, up, loose, bases, talon)
            begin(search, layout, search.steps[0, KEY])
            if run(search, layout, patience) == WON:
                trials[trial, SCORE] += trials[trial, PRIZE] * ease // (ease + search.state[DIVES])
            budget -= search.state[NODES] + _SETUP_COST
            lead = max(lead, trials[trial, SCORE])
        if deals % 16 == 0:
            for trial in range(len(trials)):
                # Chance alone makes gaps of about the square root of the number of wins.
                behind = lead - trials[trial, SCORE]
                if not trials[trial, DROPPED] and behind * behind > 2 * lead * WIN:
                    trials[trial, DROPPED] = 1
                    standing -= 1
