"""Plain searches to check the solver against, and positions small enough for them."""

import random

from games.engine import rules
from games.engine.cards import CARDS, RANK, SUIT
from games.engine.deal import deal, numbered_deck
from games.engine.hint import hint
from games.engine.position import Column, Position
from games.engine.ruleset import Ruleset
from games.engine.steps import tableau_key, tableau_steps, take, talon_steps


def _can_win(start, successors, key, limit):
    seen, stack = {key(start)}, [start]
    while stack:
        if len(seen) > limit:
            return None
        position = stack.pop()
        if position.won:
            return True
        fresh = [after for after in successors(position) if key(after) not in seen]
        seen.update(map(key, fresh))
        stack += sorted(fresh, key=lambda after: (-after.hidden_count, after.cards_up))
    return False


def by_moves(start, limit):
    """Every legal move, with no shortcut at all. None if it takes more than `limit` positions."""
    return _can_win(
        start,
        lambda at: [rules.play(at, move)[0] for move in rules.legal_moves(at)],
        lambda at: at._replace(columns=tuple(sorted(at.columns))),
        limit,
    )


def by_steps(start, limit):
    """With twins and the talon's reach, but no forced move, supply or easier game."""
    return _can_win(
        start,
        lambda at: [take(at, step) for step in (*tableau_steps(at), *talon_steps(at))],
        lambda at: (tableau_key(at), at.hidden_count, at.stock, at.waste, at.recycles),
        limit,
    )


def crowded_position(seed):
    """Every column taken and low cards deep down, so that many of these are lost."""
    chance = random.Random(seed)
    level = chance.randint(2, 5)
    heights = tuple(level + chance.randint(-2, 2) for _ in range(4))
    cards = [card for card in CARDS if RANK[card] > heights[SUIT[card]]]
    chance.shuffle(cards)
    columns = []
    for index in range(7):
        size = 1 + min(chance.randint(index // 2, index), len(cards) - 7 + index)
        dealt = sorted(
            (cards.pop() for _ in range(size)), key=lambda c: RANK[c] + chance.gauss(0, 3)
        )
        columns.append(Column(tuple(dealt[:-1]), (dealt[-1],)))
    if len(cards) > 24:
        return crowded_position(seed + 10**9)
    drawn = chance.randint(0, len(cards))
    waste, stock = tuple(cards[:drawn]), tuple(cards[drawn:])
    return Position(Ruleset(chance.choice((1, 3, 3))), stock, waste, heights, tuple(columns))


def limited(position, seed):
    chance = random.Random(seed)
    passes = chance.choice((1, 3))
    return position._replace(
        ruleset=Ruleset(position.ruleset.draw, passes), recycles=chance.randrange(passes)
    )


def late_position(seed):
    """Some way before the end of a game played by plain hints, which lose more often than not."""
    positions = [deal(numbered_deck(seed), Ruleset(1 if seed % 3 == 0 else 3))]
    while move := hint(positions[-1]).move:
        positions.append(rules.play(positions[-1], move)[0])
    return random.Random(seed).choice(positions[-30:])
