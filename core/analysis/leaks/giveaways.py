"""A measurement that gives the label away by itself. It stays, and the winner is scored without it too."""

import numpy as np

from core.analysis.results import Giveaway
from core.data.table import Column, Table
from core.scoring.folds import Fold

GIVEAWAY_ERRORS = 0.1  # of the errors that the baseline makes


def errors_alone(column: Column, table: Table, fold: Fold) -> int:
    """The unseen rows missed by answering with the commonest class of the nearest training value."""
    values = np.nan_to_num(column.values, nan=-1e300)  # a gap is a value of its own
    known, place = np.unique(values[fold.train], return_inverse=True)
    classes = len(table.classes)
    tally = np.bincount(place * classes + table.labels[fold.train], minlength=len(known) * classes)
    nearest = np.searchsorted((known[:-1] + known[1:]) / 2, values[fold.held_out])
    return int(
        np.count_nonzero(tally.reshape(-1, classes).argmax(axis=1)[nearest] != table.labels[fold.held_out])
    )


def constant_errors(table: Table, fold: Fold) -> int:
    """The unseen rows that the best constant answer misses."""
    unseen = table.labels[fold.held_out]
    return len(unseen) - int(np.bincount(unseen).max())


def giveaways(table: Table, fold: Fold) -> tuple[Giveaway, ...]:
    unseen, allowed = fold.held_out, GIVEAWAY_ERRORS * constant_errors(table, fold)
    errors = ((column.name, errors_alone(column, table, fold)) for column in table.columns)
    return tuple(
        Giveaway(name, 1 - count / len(unseen)) for name, count in errors if allowed and count <= allowed
    )
