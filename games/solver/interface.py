"""The solver's front door: all that the rest of the project may ask of it.

Importing this loads Numba, so a server asks through `games.jobs.pool`. The answers' types are in
`verdicts` and `findings`. A long question gives a generator, which `slices` runs.
"""

from .exact.judge import judge
from .exact.solve import decide, prove, solve
from .odds.advice import advise as hint
from .odds.analysis import analyze
from .odds.drills import drill
from .odds.grading import grade

__all__ = ["analyze", "decide", "drill", "grade", "hint", "judge", "prove", "solve"]
