"""A file that is sorted by a feature."""

import numpy as np

from core.data.table import Table


def sorted_feature(table: Table) -> str | None:
    """Of the columns that only rise or only fall within every class, the one that changes most often."""
    changes, classes = {}, [np.flatnonzero(table.strata == label) for label in np.unique(table.strata)]
    for column in table.columns:
        steps = [np.diff(values[~np.isnan(values)]) for values in map(column.values.take, classes)]
        if all((step >= 0).all() or (step <= 0).all() for step in steps):
            changes[column.name] = sum(map(np.count_nonzero, steps))
    return max(changes, key=changes.__getitem__) if any(changes.values()) else None
