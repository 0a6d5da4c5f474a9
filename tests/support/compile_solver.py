"""Fills Numba's cache once, so that the tests and their servers do not each compile the solver."""

from games.engine.deal import deal, numbered_deck
from games.solver.advice import advise
from games.solver.analysis import warm_up
from games.solver.grading import grade
from games.solver.solve import solve

if __name__ == "__main__":
    dealt = deal(numbered_deck(1), 3)
    solve(dealt, 1000)
    advise(dealt)
    grade(dealt, quickly=True)
    warm_up(dealt)
