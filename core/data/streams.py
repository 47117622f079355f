"""The random streams, fixed here so that a seed means the same on every machine and version."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.data.table import Floats, Ints

Stream = Iterator[float]
MASK = 2**32 - 1


def start(key: Any) -> Any:
    """The first state of a stream, or of an array of them."""
    key = key & MASK
    x = (key ^ key >> 16) * 2246822507 & MASK
    x = (x ^ x >> 13) * 3266489909 & MASK
    return x ^ x >> 16


def stream(key: int) -> Stream:
    """Endless draws from [0, 1)."""
    state = start(key)
    while True:
        state = (state * 1664525 + 1013904223) & MASK
        yield state / 2**32


def bell(draws: Stream) -> float:
    return next(draws) + next(draws) + next(draws) - 1.5


class Streams:
    """One stream for each key, drawn in step."""

    def __init__(self, keys: NDArray[np.int64]) -> None:
        self.states = start(keys.astype(np.uint64))

    def draw(self, where: NDArray[np.bool_] | bool = True) -> Floats:
        """Streams outside `where` stand still, and their value means nothing."""
        self.states = np.where(where, (self.states * 1664525 + 1013904223) & MASK, self.states)
        draws: Floats = self.states / 2**32
        return draws

    def pick(self, weights: Sequence[float]) -> Ints:
        """The first index whose running total exceeds the draw, or else the last."""
        return np.searchsorted(np.cumsum(weights[:-1]), self.draw(), side="right")

    def bell(self, where: NDArray[np.bool_] | bool = True) -> Floats:
        return self.draw(where) + self.draw(where) + self.draw(where) - 1.5
