"""Subjects that no column names: stretches of rows that are alike, each unlike the next. None is parted.

A block's edge would cut through one, and a model would score by recognising it. --split overrules.
"""

import numpy as np

from core.analysis.leaks.sorted_file import rows_by_class, standard_rows
from core.data.table import Floats, Ints, Table
from core.scoring.units import FEWEST_UNITS

# Each is a median squared distance, as a part of that between rows of a class that stand far apart.
ALIKE = 1 / 3  # between neighbours, at most
UNLIKE = 2 / 3  # from the end of a stretch to the start of the next, at least. A drift takes smaller steps.
FEWEST_PAIRS = 30  # of neighbours in one class
LONGEST = 0.4  # of the rows
MOST_ALONE = 1 / 3  # of the stretches. Where more have one row, the jumps are to outliers and back.


def squares(differences: Floats) -> Floats:
    sums: Floats = (differences**2).sum(axis=1)
    return sums


def find_stretches(table: Table) -> Ints | None:
    """Each row's stretch."""
    same_class = np.diff(table.strata) == 0
    if same_class.sum() < max(table.length / 2, FEWEST_PAIRS):
        return None
    rows = standard_rows(table)
    across = [squares(rows[own] - rows[np.roll(own, len(own) // 3)]) for own in rows_by_class(table)]
    steps, far = squares(np.diff(rows, axis=0)), np.median(np.concatenate(across))
    if not 0 < (near := np.median(steps[same_class])) <= ALIKE * far:
        return None
    is_end = ~same_class | (steps > max(np.sqrt(near * far), near / ALIKE))
    stretches: Ints = np.cumsum(np.r_[False, is_end])
    sizes = np.bincount(stretches)
    can_be_dealt = len(sizes) >= FEWEST_UNITS and sizes.max() <= LONGEST * table.length
    if not can_be_dealt or np.mean(sizes == 1) > MOST_ALONE:
        return None
    return stretches if np.median(steps[is_end]) >= UNLIKE * far else None
