"""Five folds, turned several times. Each row is held out once in each turn."""

from dataclasses import dataclass
from math import ceil

import numpy as np

from core.data.design import FOLDS, MOST_TURNS, USUAL_FOLDS
from core.data.table import Ints
from core.scoring.split import evenly, first_turn, shuffled
from core.scoring.units import Units, round_the_circle


@dataclass(frozen=True)
class Fold:
    train: Ints
    held_out: Ints

    def thinned(self, train: int, held_out: int) -> "Fold":
        """At most so many rows of each kind, at even steps."""
        return Fold(
            self.train[evenly(len(self.train), train)], self.held_out[evenly(len(self.held_out), held_out)]
        )


def count_turns(repeats: int | None) -> int:
    """`repeats` is the number of folds in all."""
    return min(MOST_TURNS, ceil((USUAL_FOLDS if repeats is None else repeats) / FOLDS))


def order_of(units: Units, seed: int, turn: int, shuffle: bool) -> Ints:
    return shuffled(len(units), seed, turn) if shuffle else np.arange(len(units))


def deal_folds(units: Units, seed: int, turns: int, shuffle: bool) -> list[Fold]:
    """Turn by turn. Each turn moves the cuts along by an even part of a fold."""
    folds = []
    for turn in range(turns):
        moved_by = (turn + first_turn(seed)) / (FOLDS * turns)
        ranks = round_the_circle(units.classes, order_of(units, seed, turn, shuffle), moved_by).argsort()
        of_rows = (FOLDS * ranks // len(units))[units.of_rows]
        folds += [Fold(np.flatnonzero(of_rows != i), np.flatnonzero(of_rows == i)) for i in range(FOLDS)]
    return folds
