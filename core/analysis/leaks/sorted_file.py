"""A file that is sorted by a feature, or by a label that is a number. Its units are shuffled.

Blocks of such a file hold values that the other blocks lack, and so a good model looks poor. The order stays
where it may be that of time. --split blocks overrules.
"""

import re
from dataclasses import dataclass

import numpy as np

from core.data.label import Number
from core.data.names import words_of
from core.data.table import Column, Floats, Ints, Table, prepare
from core.pca.components import learn_scaling
from core.scoring.units import Units

FEWEST_CHANGES, ONE_WAY = 20, 0.95
FAR = 10  # rows apart
STEADY = 0.9  # the squared distance between neighbours, over that between far rows, where nothing drifts
STEADY_BESIDE_LABEL = 0.5  # the same for what the label leaves of the columns, in which a misfit drifts too
TIME_WORDS = re.compile(
    r"(date)?time(stamp)?s?|dates?|clock|elapsed|epoch|(second|minute|hour|day|week|month|year)s?|secs?|ms"
    r"|cycles?|frame|zaman[i]?|tarihi?|saati?|saniye|dakika|günü?|haftasi|hafta|ayi?|yili?"
)
TIME_CELL = re.compile(r"\d:\d\d|\d+[-/.]\w+[-/.]\d+|\d{4}[-/]\d\d")
# Years, dates such as 20240131, and Unix time in seconds and in milliseconds.
TIME_RANGES = ((1800, 2100), (19_000_101, 21_001_231), (6e8, 4e9), (6e11, 4e12))


@dataclass(frozen=True)
class Sorting:
    column: str  # a feature, or the label
    may_be_clock: bool  # it says time, or goes on from each class to the next as a clock would
    shuffle: bool


def rows_by_class(table: Table) -> list[Ints]:
    return [np.flatnonzero(table.strata == label) for label in np.unique(table.strata)]


def changes_one_way(values: Floats, runs: list[Ints]) -> int:
    """How often the values change from row to row within the runs, or 0 unless nearly all go one way."""
    steps = np.concatenate([np.diff(own[~np.isnan(own)]) for own in map(values.take, runs)])
    rises, falls = int((steps > 0).sum()), int((steps < 0).sum())
    return rises + falls if max(rises, falls) >= ONE_WAY * (rises + falls) else 0


def goes_on(values: Floats) -> bool:
    """Whether the values never start again, in the whole file."""
    steps = np.diff(values[~np.isnan(values)])
    return bool(2 * abs(steps.sum()) > 1.5 * np.abs(steps).sum())


def says_time(column: Column) -> bool:
    words = words_of(column.name)
    if words == ["t"] or (any(map(TIME_WORDS.fullmatch, words)) and not {"age", "yaş", "per"} & set(words)):
        return True
    if column.levels:
        return 2 * sum(bool(TIME_CELL.search(level)) for level in column.levels) > len(column.levels)
    least, most = np.nanmin(column.values), np.nanmax(column.values)
    return any(low <= least and most <= high for low, high in TIME_RANGES)


def nearness(rows: Floats, runs: list[Ints]) -> float:
    """The mean squared distance between neighbours in a run, over that between far rows. 0 if unknown."""

    def apart(lag: int) -> float:
        squares = [((rows[run[lag:]] - rows[run[:-lag]]) ** 2).sum(axis=1) for run in runs if len(run) > FAR]
        return float(np.concatenate(squares).mean()) if squares else 0.0

    return apart(1) / far if (far := apart(FAR)) else 0.0


def standard_rows(table: Table) -> Floats:
    """(rows, columns)"""
    return learn_scaling(prepare(table, np.arange(table.length))[1])[1]


def first_rows(units: Units) -> list[Ints]:
    """A row for each unit, class by class. Rows of one unit are alike, and that is no drift."""
    firsts = np.unique(units.of_rows, return_index=True)[1]
    return [firsts[units.classes == label] for label in np.unique(units.classes)]


def sorted_by_label(table: Table, label: Number, units: Units) -> Sorting:
    """A label may also grow with time. The columns then wander in ways that it does not explain."""
    curve = np.vander(label.targets[:, 0], 4)
    rows = standard_rows(table)
    unexplained = learn_scaling((rows - curve @ np.linalg.lstsq(curve, rows)[0]).T.round(9))[1]
    near = nearness(unexplained, first_rows(units))
    return Sorting(label.name, may_be_clock=False, shuffle=not 0 < near < STEADY_BESIDE_LABEL)


def sorted_by_feature(table: Table, column: Column, units: Units) -> Sorting:
    if says_time(column):
        return Sorting(column.name, may_be_clock=True, shuffle=False)
    others = table.without({column.name})
    is_steady = bool(others.columns) and nearness(standard_rows(others), first_rows(units)) >= STEADY
    return Sorting(column.name, may_be_clock=goes_on(column.values), shuffle=is_steady)


def find_sorting(table: Table, units: Units) -> Sorting | None:
    """Of several sorted features, one that says time, or else the one that changes most often."""
    runs, label = rows_by_class(table), table.label
    changes = {column.name: changes_one_way(column.values, runs) for column in table.columns}
    in_order = [column for column in table.columns if changes[column.name] >= FEWEST_CHANGES]
    clocks = list(filter(says_time, in_order))
    if isinstance(label, Number) and not clocks and changes_one_way(label.values, runs):
        return sorted_by_label(table, label, units)
    if not in_order:
        return None
    return sorted_by_feature(table, max(clocks or in_order, key=lambda column: changes[column.name]), units)
