"""Two ways in which rows depend on each other that no split can mend."""

import numpy as np

from core.analysis.models import train
from core.data.design import Design
from core.data.table import Floats, Table, number_rows, prepare
from core.lesson.results import Withheld
from core.pca.components import learn_scaling
from core.scoring.split import as_split, deal_blocks, evenly

FEWEST_ROWS = 20  # of a class that is looked at
MOST_ROWS = 1_000  # of a class, that are looked at one by one
FEWEST_VALUES, FEWEST_COLUMNS = 21, 4  # in fewer, rows fall on a line by chance
NEIGHBOURS, STRAIGHT, MANY_BETWEEN = 8, -0.9999, 0.1
TURNS, TELLS_TIME = 10, 0.75


def share_between(rows: Floats) -> float:
    """The part of these distinct rows that lie on the line between two of their neighbours."""
    from sklearn.neighbors import NearestNeighbors

    sample = rows[evenly(len(rows), MOST_ROWS)]
    search, between = NearestNeighbors(n_neighbors=NEIGHBOURS + 1, algorithm="brute").fit(rows), 0
    for row, nearest in zip(sample, search.kneighbors(sample, return_distance=False), strict=True):
        steps = rows[nearest] - row
        steps /= np.maximum(np.linalg.norm(steps, axis=1, keepdims=True), 1e-300)  # the row itself is one
        between += (steps @ steps.T).min() < STRAIGHT
    return float(between / len(sample))


def is_interpolated(table: Table, matrix: Floats) -> bool:
    """Whether a class was filled out as SMOTE does it."""
    counts = (np.unique(values, return_counts=True)[1] for values in matrix)
    measured = matrix[[len(count) >= FEWEST_VALUES and 2 * count.max() < count.sum() for count in counts]]
    if len(measured) < FEWEST_COLUMNS:
        return False
    standard = learn_scaling(measured)[1]
    for label in range(len(table.classes)):
        rows = standard[table.labels == label]
        rows = rows[np.unique(number_rows(rows.T), return_index=True)[1]]
        if len(rows) >= FEWEST_ROWS and share_between(rows) > MANY_BETWEEN:
            return True
    return False


def time_told(values: Floats, design: Design) -> float:
    """How well kNN, in blocks, tells the first half of one class's rows from the second."""
    values = values[:, evenly(values.shape[1], MOST_ROWS)]
    halves, scores = np.arange(values.shape[1]) * 2 // values.shape[1], []
    for turn in range(TURNS):
        split = as_split(deal_blocks(halves, (turn + 0.5) / TURNS))
        standard = learn_scaling(values[:, split.train])[0].standardise(values)
        trained = train("knn", design, standard[:, split.train], halves[split.train], 2)
        scores.append(np.mean(trained(standard[:, split.test]).argmax(axis=1) == halves[split.test]))
    return float(np.mean(scores))


def reason_to_withhold(table: Table, design: Design) -> Withheld | None:
    """Shuffling is the user's word that the rows are independent."""
    if design.split == "shuffled":
        return None
    matrix, counts = prepare(table, np.arange(len(table.labels)))[1], np.bincount(table.labels)
    if is_interpolated(table, matrix):
        return "interpolated"
    if table.groups is not None or np.count_nonzero(np.diff(table.labels)) >= len(counts):
        return None
    told = [
        time_told(matrix[:, table.labels == label], design) for label in np.flatnonzero(counts >= FEWEST_ROWS)
    ]
    return "time" if told and np.mean(told) >= TELLS_TIME else None
