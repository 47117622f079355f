"""A measurement that gives the label away by itself. It stays, and the winner is scored without it too."""

import numpy as np

from core.analysis.results import Giveaway
from core.data.label import Label
from core.data.table import Column, Floats, Table
from core.scoring.folds import Fold

GIVEAWAY_ERROR = 0.1  # of a constant answer's


def losses_alone(column: Column, label: Label, fold: Fold) -> Floats:
    """Those of the unseen rows, when each gets the usual label of the nearest training value."""
    values = np.nan_to_num(column.values, nan=-1e300)  # a gap is a value of its own
    known, place = np.unique(values[fold.train], return_inverse=True)
    nearest = np.searchsorted((known[:-1] + known[1:]) / 2, values[fold.held_out])
    return label.taking(fold.held_out).losses(label.taking(fold.train).usual(place)[nearest])


def constant_losses(label: Label, fold: Fold) -> Floats:
    """Those of the best constant answer, on the unseen rows."""
    unseen = label.taking(fold.held_out)
    return unseen.losses(unseen.usual(np.zeros_like(fold.held_out)))


def giveaways(table: Table, fold: Fold) -> tuple[Giveaway, ...]:
    label = table.labelled
    constant = constant_losses(label, fold).mean()
    allowed = GIVEAWAY_ERROR * label.error(constant)
    losses = {column.name: losses_alone(column, label, fold).mean() for column in table.columns}
    return tuple(
        Giveaway(name, float(label.score(loss, constant)))
        for name, loss in losses.items()
        if allowed and label.error(loss) <= allowed * (1 + 1e-12)
    )
