"""The rows below the header, and what their cells show of each column."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import Self

import numpy as np
from numpy.typing import NDArray

from core.data.table import Ints
from core.reading.columns import Candidate, read_columns
from core.reading.grid import Grid
from core.reading.numbers import DECIMALS, DecimalHints


@dataclass(frozen=True, kw_only=True)
class Body:
    grid: Grid
    positions: Mapping[str, int]
    span: slice
    gaps: Set[str]  # from --gaps, folded
    decimal: str | None
    keep: Set[str] = frozenset()
    exact: Set[str] = frozenset()  # columns that are text exactly as written
    used: list[bool] | None = None  # of the rows in `span`; None for all

    @cached_property
    def rows(self) -> Ints:
        """Each row's number, as a spreadsheet shows it."""
        numbers = self.grid.numbers[self.span]
        return numbers if self.used is None else numbers[self.used]

    def cells(self, name: str) -> list[str]:
        column = self.grid.column(self.positions[name], self.span)
        return column if self.used is None else list(compress(column, self.used))

    def taking(self, chosen: NDArray[np.bool_]) -> Self:
        """With some of its rows alone, by which its columns are then judged."""
        if chosen.all():
            return self
        return replace(self, used=np.isin(self.grid.numbers[self.span], self.rows[chosen]).tolist())

    @cached_property
    def candidates(self) -> dict[str, Candidate]:
        return read_columns(self.positions, self.cells, self.gaps, self.keep, self.exact, self.decimal)

    def hints(self, target: str | None) -> DecimalHints:
        """What the flags, the separator and the columns beside the label say of the decimal mark."""
        others = (read.numbers for name, read in self.candidates.items() if name != target)
        proved = frozenset(mark for numbers in others if numbers for mark in numbers.decimals)
        return DecimalHints(DECIMALS.get(self.decimal or ""), proved, self.grid.dialect.separator)
