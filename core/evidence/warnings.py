"""Signs that a table's figures may mislead."""

import numpy as np

from core.data.split import Split
from core.data.table import Column, Table
from core.evidence.results import Giveaway, Warnings

GIVEAWAY_ERRORS = 0.1  # of the errors that the baseline makes
MANY_DUPLICATES = 0.05


def errors_alone(column: Column, table: Table, split: Split) -> int:
    """The unseen rows missed by answering with the commonest class of the nearest training value."""
    values = np.nan_to_num(column.values, nan=-1e300)  # a gap is a value of its own
    known, place = np.unique(values[split.train], return_inverse=True)
    classes = len(table.classes)
    tally = np.bincount(place * classes + table.labels[split.train], minlength=len(known) * classes)
    nearest = np.searchsorted((known[:-1] + known[1:]) / 2, values[split.unseen])
    return int(
        np.count_nonzero(tally.reshape(-1, classes).argmax(axis=1)[nearest] != table.labels[split.unseen])
    )


def giveaways(table: Table, split: Split) -> tuple[Giveaway, ...]:
    unseen = table.labels[split.unseen]
    allowed = GIVEAWAY_ERRORS * (len(unseen) - np.bincount(unseen).max())
    errors = ((column.name, errors_alone(column, table, split)) for column in table.columns)
    return tuple(
        Giveaway(name, 1 - count / len(unseen)) for name, count in errors if allowed and count <= allowed
    )


def warnings(table: Table, split: Split, baseline: int, raw: int, chosen: int) -> Warnings:
    """The last three arguments count held-out rows answered rightly."""
    in_sets = [np.bincount(table.labels[rows], minlength=len(table.classes)) for rows in vars(split).values()]
    return Warnings(
        giveaways=giveaways(table, split),
        many_duplicates=table.source is not None
        and table.source.duplicates > MANY_DUPLICATES * table.source.rows,
        rare_classes=tuple(np.flatnonzero(np.min(in_sets, axis=0) == 0).tolist()),
        raw_not_above_baseline=raw <= baseline,
        chosen_not_above_baseline=chosen <= baseline,
    )
