"""Classes that were each recorded in one go, while the readings drift. No model is then recommended.

--split overrules.
"""

from dataclasses import replace

import numpy as np

from core.analysis.leaks.sorted_file import find_sorting
from core.analysis.models import train
from core.data.design import Design
from core.data.label import Classes
from core.data.table import Floats, Table, prepare
from core.pca.components import learn_scaling
from core.scoring.split import as_split, deal_blocks, evenly
from core.scoring.units import find_units

FEWEST_ROWS = 20  # of a class that is looked at
MOST_ROWS = 1_000  # of a class, that are looked at one by one
TURNS, TELLS_TIME = 10, 0.75


def time_told(values: Floats, design: Design) -> float:
    """How well kNN, in blocks, tells the first half of one class's rows from the second."""
    values = values[:, evenly(values.shape[1], MOST_ROWS)]
    halves = Classes("half", np.arange(values.shape[1]) * 2 // values.shape[1], ("first", "second"))
    scores, plain = [], replace(design, metric="accuracy")
    for turn in range(TURNS):
        split = as_split(deal_blocks(halves.values, (turn + 0.5) / TURNS))
        rows = learn_scaling(values[:, split.train])[0].standardise(values).T
        trained = train("knn", plain, rows[split.train], halves.taking(split.train))
        scores.append(np.mean(halves.answers(trained(rows[split.test])) == halves.values[split.test]))
    return float(np.mean(scores))


def tells_time(table: Table, design: Design) -> bool:
    """In a sorted file the rows change along a class as the sorting does, and that is no drift."""
    counts = np.bincount(table.strata)
    is_one_run_each = np.count_nonzero(np.diff(table.strata)) < np.count_nonzero(counts)
    if not isinstance(table.label, Classes) or table.groups is not None or not is_one_run_each:
        return False
    sorting = find_sorting(table, find_units(table, design))
    if sorting and (sorting.shuffle or not sorting.may_be_clock):
        return False
    readings = table.without({sorting.column}) if sorting and table.columns[1:] else table
    matrix = prepare(readings, np.arange(table.length))[1]
    large = np.flatnonzero(counts >= FEWEST_ROWS)
    told = [time_told(matrix[:, table.strata == label], design) for label in large]
    return bool(told and np.mean(told) >= TELLS_TIME)
