"""Subjects that no column names: stretches of rows that are alike, each unlike the next. None is parted.

A block's edge would cut through one, and a model would score by recognising it. --split overrules.
"""

import numpy as np

from core.analysis.leaks.sorted_file import rows_by_class, standard_rows
from core.data.design import FOLDS
from core.data.table import Floats, Ints, Table
from core.scoring.units import FEWEST_UNITS

# Each is a median squared distance, as a part of that between rows of a class that stand far apart.
ALIKE = 1 / 3  # between neighbours, at most
UNLIKE = 2 / 3  # from the end of a stretch to the start of the next, at least. A drift takes smaller steps.
FEWEST_PAIRS = 30  # of neighbours in one class


def distances(rows: Floats, these: Ints, those: Ints) -> Floats:
    squares: Floats = ((rows[these] - rows[those]) ** 2).sum(axis=1)
    return squares


def find_stretches(table: Table) -> Ints | None:
    """Each row's stretch."""
    rows, pairs = standard_rows(table), np.flatnonzero(np.diff(table.strata) == 0)
    if len(pairs) < max(table.length / 2, FEWEST_PAIRS):
        return None
    opposite = [distances(rows, own, np.roll(own, len(own) // 3)) for own in rows_by_class(table)]
    steps, far = distances(rows, pairs, pairs + 1), np.median(np.concatenate(opposite))
    if not 0 < (near := np.median(steps)) <= ALIKE * far:
        return None
    is_jump = steps > max(np.sqrt(near * far), near / ALIKE)
    starts = np.ones(table.length, np.bool_)
    starts[pairs[~is_jump] + 1] = False
    stretches: Ints = np.cumsum(starts) - 1
    sizes = np.bincount(stretches)
    can_be_dealt = len(sizes) >= FEWEST_UNITS and FOLDS * sizes.max() <= 2 * table.length
    return stretches if can_be_dealt and is_jump.any() and np.median(steps[is_jump]) >= UNLIKE * far else None
