"""A better way and a worse one, played out on the same deals of the unknown cards."""

from collections.abc import Generator
from math import sqrt

from games.engine import rules
from games.engine.actions import Action
from games.engine.moves import Move
from games.engine.position import Position
from games.solver.compiled import Numbers
from games.solver.exact.layout import BLIND, RESERVE, unpack
from games.solver.exact.masks import CARD

from . import policy, trails
from .causes import Blocked
from .choices import turn
from .playouts import shuffle, unknown_cards
from .trails import LENGTH, MOVED, RISEN
from .weighing import state_after

# Deals are played in rounds, until the gap is clear or hopeless.
ROUND, MAX_DEALS, SURE_GAP = 32, 512, 3  # the last in standard errors
DEALS_FOR_A_CAUSE = 12
_NO_TRAIL = trails.new_trail()


class Playouts:
    """From the end of the best line that can be foreseen, which quick play might miss."""

    def __init__(self, blind: Position, moves: tuple[Move, ...]) -> None:
        self.layout, *self.start = state_after(rules.replay(blind, moves[:-1]), moves[-1])
        _, self.key, self.turning = policy.look_into(self.layout, *self.start)
        self.unknown = unknown_cards(self.layout, self.key, self.turning)
        self.trail = trails.new_trail()

    def dealt(self, seed: int) -> Numbers:
        layout = self.layout.copy()
        shuffle(layout, self.unknown, seed * 7919 + 1)
        return layout

    def wins(self, seed: int, known: Numbers = _NO_TRAIL) -> bool:
        layout = self.dealt(seed)
        key, network = turn(layout, self.key, self.turning), policy.network_for(layout)
        return trails.play_out(layout, key, network, policy.memory().choices, self.trail, known)


class Trial:
    def __init__(self, blind: Position, better: tuple[Move, ...], worse: tuple[Move, ...]) -> None:
        self.better, self.worse = Playouts(blind, better), Playouts(blind, worse)
        self.deals = self.losses = 0
        self.gained: list[int] = []  # the deals that only the better way wins

    @property
    def gap(self) -> float:
        return (len(self.gained) - self.losses) / self.deals

    def is_clear(self, least: float) -> Generator[None, None, bool]:
        """Whether the better way leads by that much, and beyond the noise."""
        while self.deals < MAX_DEALS:
            yield
            self._play_round()
            lead = len(self.gained) - self.losses
            error = sqrt(len(self.gained) + self.losses - lead**2 / self.deals + 1)
            if lead >= SURE_GAP * error and lead >= self.deals * least:
                return True
            if lead + 2 * error < self.deals * least:
                break
        return False

    def blocked(self) -> Generator[None, None, list[Blocked]]:
        """For some deals that only the better way wins, its steps that the worse one stops."""
        while len(self.gained) < DEALS_FOR_A_CAUSE and self.deals < MAX_DEALS // 4:
            yield
            self._play_round()
        yield
        return [self.blocked_in(seed) for seed in self.gained[:DEALS_FOR_A_CAUSE]]

    def _play_round(self) -> None:
        for seed in range(self.deals, self.deals + ROUND):
            gain = self.better.wins(seed) - self.worse.wins(seed, self.better.trail)
            self.gained += [seed] * (gain > 0)
            self.losses += gain < 0
        self.deals += ROUND

    def blocked_in(self, seed: int) -> Blocked:
        self.better.wins(seed)
        trail, layout = self.better.trail, self.worse.dealt(seed)
        key = turn(layout, *self.worse.start)
        layout[BLIND] = 0
        stuck = ~trails.follow_trail(layout, key, policy.memory().choices, trail)
        up, loose, _, _ = unpack(self.better.dealt(seed), self.better.key)
        states = [(up, up | loose), *trail[1 : trail[0, LENGTH] + 1, [RISEN, MOVED]].tolist()]
        steps, reserve = [], int(layout[RESERVE])
        for risen, moved in states:
            if (cards := moved & stuck) & ~reserve:
                bits = (bit for bit in range(51, -1, -1) if cards >> bit & 1)
                steps.append([Action(CARD[bit], bool(risen >> bit & 1)) for bit in bits])
            stuck &= ~moved
        return steps
