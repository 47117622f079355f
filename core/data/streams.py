"""The random streams, fixed here so that a seed means the same on every machine and version."""

from collections.abc import Iterator, Sequence

Stream = Iterator[float]
MASK = 2**32 - 1


def stream(key: int) -> Stream:
    """Endless draws from [0, 1)."""
    key &= MASK
    x = (key ^ key >> 16) * 2246822507 & MASK
    x = (x ^ x >> 13) * 3266489909 & MASK
    state = x ^ x >> 16
    while True:
        state = (state * 1664525 + 1013904223) & MASK
        yield state / 2**32


def pick(draws: Stream, weights: Sequence[float]) -> int:
    draw, running = next(draws), 0.0
    for index, weight in enumerate(weights):
        running += weight
        if running > draw:
            return index
    return len(weights) - 1


def bell(draws: Stream) -> float:
    return next(draws) + next(draws) + next(draws) - 1.5
