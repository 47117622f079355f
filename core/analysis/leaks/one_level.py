"""Text with a level that marks one class: all of its rows, and no other. It is a copy of the label."""

from collections.abc import Sequence

import numpy as np

from core.data.label import Classes, Label
from core.data.table import Column

FEWEST_ROWS = 5  # of the class; fewer can share a level by chance


def marks_a_class(column: Column, label: Classes) -> bool:
    levels, classes = column.values.astype(np.intp), len(label.classes)
    pairs, rows = np.unique(levels * classes + label.values, return_counts=True)
    level, own = np.divmod(pairs, classes)
    is_whole = (rows == np.bincount(levels)[level]) & (rows == np.bincount(label.values)[own])
    return bool((is_whole & (rows >= FEWEST_ROWS)).any())


def one_level_copies(columns: Sequence[Column], label: Label) -> set[str]:
    if not isinstance(label, Classes):
        return set()
    return {column.name for column in columns if column.levels and marks_a_class(column, label)}
