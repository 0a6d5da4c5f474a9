"""A small neural network from a position's facts to its chance of a win. Each mode has its own."""

from functools import cache
from math import exp, sqrt
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.engine.ruleset import Ruleset
from games.solver.compiled import Numbers, compiled, numbers, row_adder

from .features import FACTS, NOTES

Floats: TypeAlias = NDArray[np.float32]

WIDTH = 32
LONGEST_STRIDE = 12
LEAK = np.float32(0.1)  # of a negative sum, so that no unit dies
WEIGHTS = Path(__file__).with_name("weights.npz")
_PARTS = ("inputs", "step", "middle", "output")
_add_rows = row_adder(WIDTH)


class Network(NamedTuple):
    inputs: Floats  # a row for each fact
    middle: Floats  # a row for each of their sums, and one of biases
    output: Floats
    sums: Floats  # these three are working memory
    units: Floats
    facts: Numbers


def new_network(inputs: Floats, middle: Floats, output: Floats) -> Network:
    sums, units = np.zeros((2, WIDTH), np.float32)
    return Network(inputs, middle, output, sums, units, numbers(NOTES))


def untrained(chance: np.random.Generator) -> Network:
    middle, output = (chance.normal(0, 0.2, shape) for shape in ((WIDTH + 1, WIDTH), WIDTH))
    inputs = np.zeros((FACTS, WIDTH), np.float32)  # so that facts never met cost no bytes
    middle[WIDTH] = 0.1
    return new_network(inputs, middle.astype(np.float32), output.astype(np.float32))


def save(networks: dict[Ruleset, Network]) -> None:
    """The inputs' weights are rounded to a byte each."""
    parts: dict[str, Any] = {}
    for ruleset, (inputs, middle, output, *_) in networks.items():
        step = np.abs(inputs).max() / 127
        own = np.round(inputs / step).astype(np.int8), step, middle, output
        parts |= {f"{ruleset.name}.{name}": part for name, part in zip(_PARTS, own, strict=True)}
    np.savez_compressed(WEIGHTS, **parts)


@cache
def network_of(ruleset: Ruleset) -> Network:
    with np.load(WEIGHTS) as file:
        inputs, step, middle, output = (file[f"{ruleset.name}.{name}"] for name in _PARTS)
    return new_network(inputs * step, middle, output)


@compiled
def _leaky(total: np.float32) -> np.float32:
    return max(total, LEAK * total)


@compiled
def evaluate(network: Network, facts: Numbers, found: int) -> float:
    """Sums are added in a fixed order, so every machine gets the same hint."""
    inputs, middle, output, sums, units, _ = network
    for at in range(WIDTH):
        units[at] = middle[WIDTH, at]
    _add_rows(sums, inputs, facts, found)
    for row in range(0, WIDTH, 4):  # four at a time, to spare loads and stores
        first, second = _leaky(sums[row]), _leaky(sums[row + 1])
        third, fourth = _leaky(sums[row + 2]), _leaky(sums[row + 3])
        for at in range(WIDTH):
            unit = units[at] + first * middle[row, at] + second * middle[row + 1, at]
            units[at] = unit + third * middle[row + 2, at] + fourth * middle[row + 3, at]
    odds = 0.0
    for at in range(WIDTH):
        odds += max(units[at], 0) * output[at]
    return 1 / (1 + exp(-odds))


@compiled
def learn(
    network: Network, facts: Numbers, found: int, target: float, rate: float, met: Numbers
) -> None:
    """One step of gradient descent on the cross-entropy. Rare facts take longer steps.

    `met` counts the lessons that each fact has been in, and in its last place all lessons.
    """
    inputs, middle, output, sums, units, _ = network
    error = np.float32(rate * (target - evaluate(network, facts, found)))
    for at in range(WIDTH):
        height = max(units[at], np.float32(0))
        units[at] = error * output[at] if height else 0
        output[at] += error * height
        middle[WIDTH, at] += units[at]
    for row in range(WIDTH):
        gain, slope = LEAK if sums[row] < 0 else np.float32(1), np.float32(0)
        height = gain * sums[row]
        for at in range(WIDTH):
            slope += units[at] * middle[row, at]
        for at in range(WIDTH):
            middle[row, at] += units[at] * height
        sums[row] = gain * slope
    met[FACTS] += 1
    for fact in range(found):
        own = np.uint64(facts[fact])
        met[own] += 1
        stride = np.float32(min(sqrt(met[FACTS] / met[own]), LONGEST_STRIDE))
        for at in range(WIDTH):
            inputs[own, at] += stride * sums[at]
