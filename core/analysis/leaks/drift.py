"""Classes that were each recorded in one go, while the readings drift. No model is then recommended."""

from dataclasses import replace

import numpy as np

from core.analysis.models import train
from core.data.design import Design
from core.data.label import Classes
from core.data.table import Floats, Table
from core.pca.components import learn_scaling
from core.scoring.split import as_split, deal_blocks, evenly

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


def tells_time(table: Table, matrix: Floats, design: Design) -> bool:
    counts = np.bincount(table.strata)
    if table.groups is not None or np.count_nonzero(np.diff(table.strata)) >= len(counts):
        return False
    large = np.flatnonzero(counts >= FEWEST_ROWS)
    told = [time_told(matrix[:, table.strata == label], design) for label in large]
    return bool(told and np.mean(told) >= TELLS_TIME)
