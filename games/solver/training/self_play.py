"""Teaches a network by self-play: each position learns from what the next ones seemed worth."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.solver.compiled import Numbers, compiled, count, numbers
from games.solver.exact.layout import ORDERED, PASSES, RESERVE, unpack
from games.solver.exact.masks import ALL, KINGS, next_up, outnumber
from games.solver.exact.search import unmoved
from games.solver.exact.successors import GOES_UP, KEY, make
from games.solver.odds.choices import (
    REVERSIBLE,
    TURNING,
    Choices,
    facts_of,
    hidden_after,
    is_sure,
    turn,
    weigh,
)
from games.solver.odds.features import FACTS, NOTES
from games.solver.odds.network import Network, learn
from games.solver.odds.playouts import any_of, roll, shuffle

CONSOLATION = 0.3
LONGEST_GAME = 160  # choices
TRACE = 0.5  # how much a position learns from beyond the next one
# How often, in a hundred, a game's choices are careless. The network must also know bad positions.
CARELESSNESS = (0, 3, 3, 20)


class Memory(NamedTuple):
    """Positions that are learned from in a random order, since those of one game are much alike."""

    facts: Numbers
    sizes: Numbers
    targets: NDArray[np.float64]
    traces: NDArray[np.float64]  # 0 where the next choice was careless
    met: Numbers


def new_memory(size: int = 4096) -> Memory:
    targets, traces = np.zeros((2, size))
    return Memory(numbers(size, NOTES), numbers(size), targets, traces, numbers(FACTS + 1))


@compiled
def practice(
    layout: Numbers,
    start: int,
    network: Network,
    choices: Choices,
    memory: Memory,
    rate: float,
    seed: int,
) -> int:
    """Fill the memory with games on shuffles of a deal, and learn from it. Gives the next seed."""
    filled = games = 0
    while filled + LONGEST_GAME < len(memory.sizes):
        seed = shuffle(layout, ALL, seed)
        key = turn(layout, start, 0)  # the first column may now hold a king with nothing under it
        carelessness = CARELESSNESS[games % len(CARELESSNESS)]
        seed, filled = _play(layout, key, network, choices, memory, filled, carelessness, seed)
        games += 1
    for _ in range(filled):
        seed, at = roll(seed, filled)
        facts, found = memory.facts[at], memory.sizes[at]
        learn(network, facts, found, memory.targets[at], rate, memory.met)
    return seed


@compiled
def _play(
    layout: Numbers,
    key: int,
    network: Network,
    choices: Choices,
    memory: Memory,
    first: int,
    carelessness: int,
    seed: int,
) -> tuple[int, int]:
    facts, sizes, targets, traces, _ = memory
    rows, worths = choices.rows, choices.worths
    end, on_course = first, False
    while True:
        found, best = weigh(layout, key, network, choices)
        if on_course:
            targets[end - 1] = worths[best] if best >= 0 else _consolation(layout, key)
        if best < 0 or is_sure(layout, rows[best, KEY], hidden_after(rows[best])):
            break
        seed, luck = roll(seed, 100)
        chosen = best
        if luck < carelessness:
            seed, hasty = _hasty_key(layout, key, seed)
            if hasty != key:
                key, on_course = hasty, False
                continue
            seed, other = roll(seed, found)
            chosen = best if worths[other] == REVERSIBLE else other
        if on_course and chosen == best:
            traces[end - 1] = TRACE
        sizes[end] = facts_of(layout, rows[chosen], facts[end])
        key = turn(layout, rows[chosen, KEY], rows[chosen, TURNING])
        traces[end], end, on_course = 0, end + 1, True
    for at in range(end - 2, first - 1, -1):
        targets[at] += traces[at] * (targets[at + 1] - targets[at])
    return seed, end


@compiled
def _consolation(layout: Numbers, key: int) -> float:
    """What a loss is worth. With one pass wins are too rare to learn from, so near misses count."""
    done = 1 - (unmoved(key) + count(key & layout[ORDERED])) / 52
    return CONSOLATION * done**2 if layout[PASSES] == 1 else 0.0


@compiled
def _hasty_key(layout: Numbers, key: int, seed: int) -> tuple[int, int]:
    """After playing a reserve card that nothing needs yet, as people do and choices never do."""
    up, loose, bases, talon = unpack(layout, key)
    fitting = outnumber(loose | bases, loose << 4) >> 4
    fitting |= KINGS if count(bases) + count(loose & KINGS) < 7 else 0
    playable = talon & layout[RESERVE] & (fitting | next_up(up))
    if playable:
        seed, card = any_of(seed, playable)
        move = card + GOES_UP * (next_up(up) >> card & 1)
        key = make(layout, move, key, up, loose, bases, talon)[0]
    return seed, key
