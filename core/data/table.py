"""The table that the experiment runs on, and its preparation as a matrix of numbers."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.data.arrays import Floats as Floats
from core.data.arrays import Ints as Ints
from core.data.design import Unit
from core.data.label import Classes, Label
from core.data.recipe import GAP_LEVEL as GAP_LEVEL
from core.data.recipe import RARE_LEVEL as RARE_LEVEL
from core.data.source import Source


@dataclass(frozen=True)
class Column:
    """Numbers, with NaN for a gap; or, where there are `levels` (sorted), each row's position among them."""

    name: str
    values: Floats
    levels: tuple[str, ...] = ()


@dataclass(frozen=True)
class Table:
    columns: tuple[Column, ...]
    label: Label | None
    source: Source | None = None  # None for the subscriber table
    group: str | None = None  # the column that --group names, or that was found to name subjects
    groups: Ints | None = None  # each row's group, numbered by first appearance
    label_copies: tuple[Column, ...] = ()  # left out of `columns`, and put back for the score at face value
    rows: Ints | None = None  # each row's number in the file, as a spreadsheet shows it
    identifiers: tuple[Column, ...] = ()  # left out of `columns`, as text. They go only into private files.
    grouped_as: Unit = "group"  # or the rule that found groups which no column names

    @property
    def length(self) -> int:
        return len(self.columns[0].values)

    @property
    def row_numbers(self) -> Ints:
        return np.arange(1, self.length + 1) if self.rows is None else self.rows

    @property
    def labelled(self) -> Label:
        """The label of a table that is known to have one."""
        assert self.label
        return self.label

    @property
    def target(self) -> str:
        return self.labelled.name

    @property
    def classes(self) -> tuple[str, ...]:
        return self.labelled.classes

    @property
    def labels(self) -> Ints:
        """Each row's position in `classes`, for a table that is known to have them."""
        assert isinstance(self.label, Classes)
        return self.label.values

    @property
    def strata(self) -> Ints:
        return self.label.strata if self.label else np.zeros(self.length, np.intp)

    @property
    def width(self) -> int:
        """The most columns that preparation can give."""
        return sum(len(column.levels) or 1 for column in self.columns)

    @property
    def needs_preparation(self) -> bool:
        return any(column.levels or np.isnan(column.values).any() for column in self.columns)

    @cached_property
    def repeats(self) -> Ints | None:
        """Each row's number among the distinct rows, where far more rows repeat than chance explains."""
        numbers = number_rows(column.values for column in self.columns)
        if not (repeated := len(numbers) - 1 - numbers.max()):
            return None
        # A few yes-or-no columns repeat by chance, and still do when each is shuffled within each class.
        draws = np.random.RandomState(0)
        by_chance = number_rows(
            column.values[np.argsort(self.strata + draws.random_sample(len(numbers)), kind="stable")]
            for column in self.columns
        )
        return numbers if repeated > 2 * (len(numbers) - 1 - by_chance.max()) else None

    def keeping(self, names: Collection[str]) -> "Table":
        return replace(self, columns=tuple(column for column in self.columns if column.name in names))

    def without(self, names: Collection[str]) -> "Table":
        return replace(self, columns=tuple(column for column in self.columns if column.name not in names))


def column_names(origins: Iterable[tuple[str, str | None]]) -> tuple[str, ...]:
    return tuple(name if level is None else f"{name}={level}" for name, level in origins)


def number_rows(columns: Iterable[Floats]) -> Ints:
    """Number the distinct rows by first appearance."""
    rows = np.stack(list(columns), axis=1) + 0.0  # rows compare as bytes, so zeros and gaps need one form
    rows[np.isnan(rows)] = np.nan
    seen: dict[bytes, int] = {}
    return np.array([seen.setdefault(row.tobytes(), len(seen)) for row in rows], np.intp)


def prepare(table: Table, train: Ints) -> tuple[list[tuple[str, str | None]], Floats]:
    """Fill gaps and spread text into 0/1 columns, learning both from the training rows.

    Returns each new column's (name, level) and the matrix, shaped (columns, rows).
    """
    origins: list[tuple[str, str | None]] = []
    vectors = []
    for column in table.columns:
        values = column.values
        if column.levels:
            for position in np.unique(values[train]):
                origins.append((column.name, column.levels[int(position)]))
                vectors.append(values == position)
            continue
        gaps = np.isnan(values)
        if gaps.any():
            known = values[train][~gaps[train]]
            values = np.where(gaps, np.median(known) if known.size else 0.0, values)
        origins.append((column.name, None))
        vectors.append(values)
    return origins, np.array(vectors, dtype=np.float64)
