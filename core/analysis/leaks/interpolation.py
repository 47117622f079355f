"""Rows that were made by interpolation, as SMOTE makes them. No model is then recommended.

--split overrules.
"""

import numpy as np

from core.data.table import Floats, Table, number_rows, prepare
from core.pca.components import learn_scaling
from core.scoring.split import evenly

FEWEST_ROWS = 20  # of a class that is looked at
MOST_ROWS = 1_000  # of a class, that are looked at one by one
FEWEST_VALUES, FEWEST_COLUMNS = 21, 4  # in fewer, rows fall on a line by chance
NEIGHBOURS, STRAIGHT, MANY_BETWEEN = 8, -0.9999, 0.1


def share_between(rows: Floats) -> float:
    """The part of these distinct rows that lie on the line between two of their neighbours."""
    from sklearn.neighbors import NearestNeighbors

    sample = rows[evenly(len(rows), MOST_ROWS)]
    search, between = NearestNeighbors(n_neighbors=NEIGHBOURS + 1, algorithm="brute").fit(rows), 0
    for row, nearest in zip(sample, search.kneighbors(sample, return_distance=False), strict=True):
        ends = rows[nearest]
        steps = ends - row
        steps /= np.maximum(np.linalg.norm(steps, axis=1, keepdims=True), 1e-300)  # the row itself is one
        before, after = np.nonzero(steps @ steps.T < STRAIGHT)
        # Rounded readings move a step at a time in a column or two, and so line up too.
        between += ((ends[before] != ends[after]).sum(axis=1) >= FEWEST_COLUMNS).any()
    return float(between / len(sample))


def is_interpolated(table: Table) -> bool:
    """Whether a class was filled out as SMOTE does it."""
    matrix = prepare(table, np.arange(table.length))[1]
    counts = (np.unique(values, return_counts=True)[1] for values in matrix)
    measured = matrix[[len(count) >= FEWEST_VALUES and 2 * count.max() < count.sum() for count in counts]]
    if len(measured) < FEWEST_COLUMNS:
        return False
    standard = learn_scaling(measured)[1]
    for label in np.unique(table.strata):
        rows = standard[table.strata == label]
        rows = rows[np.unique(number_rows(rows.T), return_index=True)[1]]
        if len(rows) >= FEWEST_ROWS and share_between(rows) > MANY_BETWEEN:
            return True
    return False
