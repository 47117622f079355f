"""Dealing rows into training, validation and held-out sets."""

from dataclasses import dataclass

import numpy as np

from core.data.streams import stream
from core.data.table import Ints


@dataclass(frozen=True)
class Split:
    train: Ints
    validation: Ints
    test: Ints

    @property
    def unseen(self) -> Ints:
        """The validation rows, then the held-out ones."""
        return np.concatenate([self.validation, self.test])

    def set_names(self) -> dict[int, str]:
        """The set that each row falls in."""
        return {row: name for name, rows in vars(self).items() for row in rows.tolist()}


def split_rows(count: int, seed: int, number: int) -> Split:
    """Split `number` of a seed; the lesson's own is 0.

    Each set is in file order, so that a data file with a `set` column gives the same sums to the last bit.
    """
    order = list(range(count))
    for i, draw in zip(range(count - 1, 0, -1), stream(seed + 90000 + number), strict=False):
        j = int(draw * (i + 1))
        order[i], order[j] = order[j], order[i]
    train = 3 * count // 5
    return Split(*(np.sort(part) for part in np.split(np.array(order), [train, train + count // 5])))
