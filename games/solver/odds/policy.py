"""Which choice Hint takes: the network's judgment, tried against a search on sampled deals."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from games.engine.ruleset import Ruleset
from games.solver.compiled import Numbers, numbers
from games.solver.exact import search
from games.solver.exact.layout import DRAW, PASSES, unseen_stock
from games.solver.exact.successors import KEY

from . import sampling
from .choices import AFTER, LASTING, REVERSIBLE, TURNING, Choices, face_down, gather, new_choices
from .lookahead import Lookahead, follow, new_lookahead
from .network import Network, network_of
from .sampling import DROPPED, FROM, PRIZE, SCORE, WIN, Effort

EFFORT = Effort(120_000, 400, 100)
WORTH_A_TRIAL = 0.75  # of the best choice's worth


class Survey(NamedTuple):
    rows: Numbers  # as `choices.gather` writes them
    worths: dict[int, float]  # by row, of the lasting ones

    @property
    def best(self) -> float:
        return max(self.worths.values(), default=0.0)


class Memory(NamedTuple):
    choices: Choices
    look: Lookahead
    search: search.Search


@cache
def memory() -> Memory:
    return Memory(new_choices(), new_lookahead(), search.new_search(16))


def network_for(layout: Numbers) -> Network:
    return network_of(Ruleset(int(layout[DRAW]), int(layout[PASSES]) or None))


def look_into(layout: Numbers, key: int, turning: int) -> tuple[float, int, int]:
    """`lookahead.follow`, cached, since each draw on the way to a card asks the same again."""
    return _look_into(layout.tobytes(), int(key), int(turning))


@lru_cache(maxsize=2048)
def _look_into(layout_bytes: bytes, key: int, turning: int) -> tuple[float, int, int]:
    layout = np.frombuffer(layout_bytes, np.int64).copy()
    return follow(layout, key, turning, network_for(layout), memory().look)


def survey(layout: Numbers, key: int) -> Survey:
    choices = memory().choices
    rows = choices.rows[: gather(layout, key, choices)].copy()
    lasting = np.flatnonzero(choices.worths[: len(rows)] != REVERSIBLE).tolist()
    # In an order that does not depend on where the player stands among reversible moves.
    lasting.sort(key=lambda at: (rows[at, KEY], rows[at, TURNING]))
    return Survey(rows, {at: look_into(layout, *rows[at, [KEY, TURNING]])[0] for at in lasting})


def merits(layout: Numbers, key: int) -> Survey:
    """The survey with Hint's last word on each choice, as a share of the best one's."""
    rows, worths = found = survey(layout, key)
    shares = {at: worth / found.best if found.best else 1.0 for at, worth in worths.items()}
    rivals = [at for at, share in shares.items() if share >= WORTH_A_TRIAL]
    # With the talon as a reserve the search adds nothing, and it must not see an unseen stock.
    is_reserve = layout[DRAW] == 1 and not layout[PASSES]
    if len(rivals) < 2 or found.best in (0, 1) or is_reserve or unseen_stock(layout, key):
        return Survey(rows, shares)
    trials = numbers(len(rivals), DROPPED + 1)
    for trial, at in zip(trials, rivals, strict=True):
        trial[:KEY], trial[FROM] = rows[at, :KEY], rows[rows[at, AFTER], KEY]
        trial[PRIZE] = WIN * shares[at]
    scores = _scores(layout.tobytes(), trials.tobytes())
    if not any(scores):
        return Survey(rows, shares)
    return Survey(rows, {at: score / max(scores) for at, score in zip(rivals, scores, strict=True)})


@lru_cache(maxsize=512)
def _scores(layout_bytes: bytes, trial_bytes: bytes) -> list[int]:
    layout = np.frombuffer(layout_bytes, np.int64).copy()
    trials = np.frombuffer(trial_bytes, np.int64).reshape(-1, DROPPED + 1).copy()
    start = trials[0, FROM]
    hidden = face_down(layout, start)
    cards = np.array([card for card in range(52) if hidden >> card & 1], np.int64)
    sampling.sample(memory().search, layout, trials, cards, start & LASTING, EFFORT)
    return [0 if trial[DROPPED] else trial[SCORE] for trial in trials.tolist()]
