"""A column that orders the rows as a number label does, such as its logarithm. It is a copy of the label."""

from collections.abc import Sequence

import numpy as np

from core.data.label import Label, Number
from core.data.table import Column, Floats

AGREES = 0.999  # Spearman's correlation, either way
FEWEST_ROWS = 20  # that are filled


def centred_ranks(values: Floats) -> Floats:
    """Equal values share their mean rank."""
    _, place, counts = np.unique(values, return_inverse=True, return_counts=True)
    ranks: Floats = (np.cumsum(counts) - counts / 2 - len(values) / 2)[place]
    return ranks


def rank_copies(columns: Sequence[Column], label: Label) -> set[str]:
    if not isinstance(label, Number):
        return set()
    copies, of_all = set(), centred_ranks(label.values)
    for column in columns:
        filled = ~np.isnan(column.values)
        if column.levels or filled.sum() < FEWEST_ROWS:
            continue
        own = centred_ranks(column.values[filled])
        labels = of_all if filled.all() else centred_ranks(label.values[filled])
        if abs(own @ labels) >= AGREES * np.sqrt((own @ own) * (labels @ labels)) > 0:
            copies.add(column.name)
    return copies
