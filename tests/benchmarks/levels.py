"""Wins at each level by a player that does not grade: python -m tests.benchmarks.levels [COUNT]"""

import sys
import time
from collections import defaultdict

from games.engine import best, rules
from games.engine.deal import deal, numbered_deck
from games.engine.moves import FOUNDATION, Move
from games.engine.ruleset import RULESETS, Ruleset
from games.solver.exact.solve import solve
from games.solver.odds.grading import grade
from games.solver.slices import finish
from games.solver.verdicts import Level


def simple_player_wins(position):
    """Taps the first card that goes up, or leaves a column's foot or the waste. Else it draws."""
    idle = 0
    while not position.won and idle <= 2 * len(position.talon) + 2:
        legal = rules.legal_moves(position)
        places = best.best_places(position, legal)
        feet = [cards[0] for _, cards in position.columns if cards]
        ups = [move for move in legal if move.place == FOUNDATION]
        taps = [
            Move(card, places[card]) for card in (*feet, *position.waste[-1:]) if card in places
        ]
        draws = [move for move in legal if not move.card]
        if not (move := next(iter(ups + taps + draws), None)):
            break
        position, idle = rules.play(position, move)[0], 0 if move.card else idle + 1
    return position.won


def main(count=1000):
    finish(grade(deal(numbered_deck(1), Ruleset(3))))  # compile
    for ruleset in RULESETS:
        wins, spent = defaultdict(list), 0
        for number in range(1, count + 1):
            start = deal(numbered_deck(number), ruleset)
            if solve(start, 100, shorten=False).moves:
                began = time.process_time()
                level = finish(grade(start))
                spent += time.process_time() - began
                wins[level].append(simple_player_wins(start))
        graded = sum(map(len, wins.values()))
        shares = (f"{each} {sum(wins[each])}/{len(wins[each])}" for each in Level)
        print(f"{ruleset.name}: {', '.join(shares)}; {spent / graded:.2f} s a grade", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
