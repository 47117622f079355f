"""A few columns whose weighted sum is the label, or one class's 0/1. They are a copy of it together.

Such are the parts of a total, and the other columns of a label that was spread into one for each class.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from core.data.label import Label
from core.data.screening import FEW_VALUES
from core.data.table import Column, Floats, Ints, Table, prepare
from core.pca.components import learn_scaling
from core.reading.limits import MAX_CELLS

LEFT = 1e-4  # of the label's variance
MOST_PARTS, ROWS_FOR_EACH = 10, 10
TRIED_FOR_EACH = 3  # a column that is no part can look better than one that is, until all the parts are in
UNUSUAL_FOR_EACH = 3  # rows of a class; with fewer, columns that single out a row or two add up to it
USUAL_MISS = 0.05  # of the label's interquartile range; one huge value can be nearly all of the variance
FEW_GAPS = 0.2  # of a column's rows
NOTHING = 1e-9  # of a column's variance


def choose_in_turn(standard: Floats, target: Floats, most: int) -> list[int]:
    """The columns, of (rows, columns), that each leave least of the target. Empty if too much stays."""
    rows = len(target)
    chosen: list[int] = []
    basis, rest = np.empty((0, rows)), target
    unexplained = np.einsum("ij,ij->j", standard, standard)  # of each column, by those that are chosen
    while rest @ rest >= LEFT * rows:
        is_new = unexplained > NOTHING * rows
        if len(chosen) == most or not is_new.any():
            return []
        gains = (rest @ standard) ** 2 / np.where(is_new, unexplained, np.inf)
        chosen.append(best := int((gains / rows).round(9).argmax()))
        if not is_new[best]:
            return []
        direction = standard[:, best] - basis @ standard[:, best] @ basis
        direction /= np.linalg.norm(direction)
        basis, rest = np.vstack([basis, direction]), rest - (rest @ direction) * direction
        unexplained -= (direction @ standard) ** 2
    return chosen


def misses(standard: Floats, target: Floats, chosen: list[int]) -> Floats:
    parts = standard[:, chosen]
    missed: Floats = target - parts @ np.linalg.lstsq(parts, target)[0]
    return missed


def parts_of(standard: Floats, target: Floats) -> list[int]:
    """The few columns that leave almost nothing of a standardised target, if there are such."""
    unusual = len(target) - int(np.unique(target, return_counts=True)[1].max())
    most = min(MOST_PARTS, len(target) // ROWS_FOR_EACH, unusual // UNUSUAL_FOR_EACH)
    chosen = choose_in_turn(standard, target, TRIED_FOR_EACH * most)
    for place in tuple(chosen):
        others = [other for other in chosen if other != place]
        if others and misses(standard, target, others).var() < 2 * LEFT:  # it only tipped the scale
            chosen = others
    if not 0 < len(chosen) <= most:
        return []
    spread = np.subtract(*np.quantile(target, [0.75, 0.25]))
    is_close = not spread or np.median(np.abs(misses(standard, target, chosen))) <= USUAL_MISS * spread
    return chosen if is_close else []


def parts_among(columns: Sequence[Column], label: Label, rows: Ints) -> set[str]:
    """By these rows. Where one set of parts is found, another may be left."""
    origins, matrix = prepare(Table(tuple(columns), label), rows)
    standard = learn_scaling(matrix.take(rows, 1))[1]
    del matrix
    targets = learn_scaling(label.taking(rows).targets.T)[1].T
    found: set[str] = set()
    for target in targets[:1] if len(targets) == 2 else targets:  # two classes are one question
        while chosen := parts_of(standard, target):
            found |= {origins[place][0] for place in chosen}
            standard[:, [name in found for name, _ in origins]] = 0
    return found


def views(columns: Sequence[Column]) -> Iterator[tuple[Sequence[Column], Ints]]:
    """All the rows, and those without a gap: a part's median does not add up to the total."""
    rows = np.arange(len(columns[0].values))
    yield columns, rows
    full = [column for column in columns if np.isnan(column.values).mean() <= FEW_GAPS]
    complete = np.flatnonzero(~np.any([np.isnan(column.values) for column in full], axis=0))
    if full and ROWS_FOR_EACH < len(complete) < len(rows):
        yield full, complete


def part_copies(columns: Sequence[Column], label: Label) -> set[str]:
    columns = [column for column in columns if len(column.levels) <= FEW_VALUES]
    cells = Table(tuple(columns), label).width * len(label.values)
    if not 0 < cells <= MAX_CELLS:  # a larger table is about to be refused
        return set()
    return {name for some, rows in views(columns) for name in parts_among(some, label, rows)}
