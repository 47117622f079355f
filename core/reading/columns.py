"""Deciding what each column is: numbers, levels, or something to leave out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.data.names import fold
from core.data.source import Gaps, Reason, Strays
from core.data.table import GAP_LEVEL, Column, Floats, Ints
from core.errors import InputError
from core.reading.cells import is_date, read_levels
from core.reading.limits import MAX_LEVELS
from core.reading.numbers import DecimalHints, Numbers, read_numbers, settle

GLANCE = 500  # cells, spread over a column, that can show it to be text
ID_NAME = re.compile(
    r"(^|[\W_])((customer|user|row|student)?id|no|nr|num|number|numara(si)?|kimlik|kimliği|tckn|index|indeks)\W*$"
    r"|^unnamed: ?0$"
)
DATE_NAME = re.compile(r"(^|[\W_])(date(time)?|tarihi?)($|[\W_])")
CAMEL_HUMP = re.compile(r"(?<=[a-zçğıöşü\d])(?=[A-ZÇĞİÖŞÜ])")


@dataclass(frozen=True)
class Candidate:
    """A column as read, before any is left out. With `numbers`, its values are not yet settled."""

    column: Column
    numbers: Numbers | None


def read_column(name: str, cells: Sequence[str], keep: bool) -> Candidate:
    """Numbers where nearly all cells are numbers (with --keep, most of them); otherwise levels."""
    if len(cells) <= GLANCE or not read_numbers(cells[:: len(cells) // GLANCE]).words.mean() > 0.9:
        numbers = read_numbers(cells)
        if numbers.is_numeric or (keep and numbers.count > numbers.words.sum()):
            return Candidate(Column(name, numbers.values), numbers)
    levels, codes = read_levels(cells)
    return Candidate(Column(name, codes.astype(np.float64), levels), None)


def reason_to_leave(column: Column, is_index: bool) -> Reason | None:
    """Why the method leaves this column out, if it does."""
    if not column.levels:
        known = column.values[~np.isnan(column.values)]
        if known.min() == known.max() and np.isfinite(known[0]):
            return "constant"
        # Days since 1900 are a spreadsheet's dates with their format lost.
        if DATE_NAME.search(words(column.name)) and 10_000 < known.min() < known.max() < 75_000:
            return "dates"
        if not (np.isfinite(known).all() and (known == np.floor(known)).all()):
            return None
        distinct = np.unique(known)
        if is_identifier(column.name, distinct, len(known), len(column.values), is_index):
            return "identifier"
        return "dates" if are_compact_dates(distinct) else None
    if len(column.levels) == 1:
        return "empty" if column.levels == (GAP_LEVEL,) else "constant"
    if are_dates(column):
        return "dates"
    if 2 * count_gaps(column) > len(column.values):
        return "mostly_empty"
    return "many_levels" if len(column.levels) > MAX_LEVELS else None


def is_identifier(name: str, distinct: Floats, known: int, rows: int, is_index: bool) -> bool:
    """Whether whole numbers count the rows, in any order and with a few missing, or are named as an id."""
    all_differ = len(distinct) == known >= 0.9 * rows
    if all_differ and (is_index or distinct[-1] / 1.2 - distinct[0] / 1.2 < known):
        return True
    return 3 * len(distinct) > rows and ID_NAME.search(words(name)) is not None


def words(name: str) -> str:
    """A folded name with its words parted, as "passenger id" for PassengerId."""
    return fold(CAMEL_HUMP.sub(" ", name))


def are_compact_dates(distinct: Floats) -> bool:
    """Whether whole numbers all read as days, such as 20240131."""
    year, month, day = distinct // 10_000, distinct // 100 % 100, distinct % 100
    return bool(((abs(year - 2000) <= 100) & (month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)).all())


def are_dates(column: Column) -> bool:
    """Whether nine in ten of the filled cells are dates or times, judged from a spread of them."""
    codes = column.values[column.values > 0] if GAP_LEVEL in column.levels else column.values
    spread = codes[:: max(1, len(codes) // GLANCE)]
    return sum(is_date(column.levels[int(code)]) for code in spread) >= 0.9 * len(spread)


def count_gaps(column: Column) -> int:
    """The column's empty cells. `GAP_LEVEL` sorts first among levels."""
    if column.levels:
        return int((column.values == 0).sum()) if column.levels[0] == GAP_LEVEL else 0
    return int(np.isnan(column.values).sum())


def check_keepable(name: str, reason: Reason | None) -> None:
    """Refuse --keep for a column that holds nothing to learn from."""
    if reason in ("constant", "empty"):
        raise InputError(
            f'--keep cannot keep "{name}": it is {reason} in the labelled rows, so it has nothing to '
            "scale or split. Take it out of --keep."
        )


def finish(candidate: Candidate, rows: Ints, hints: DecimalHints) -> tuple[Column, Gaps, Strays]:
    """A kept column with its values settled, and the counts of its gaps and stray words."""
    column, numbers = candidate.column, candidate.numbers
    name = column.name
    if numbers is None:
        return column, Gaps(name, count_gaps(column), "level"), Strays(name, 0, ())
    column = Column(name, settle(numbers, name, rows, hints))
    strays = rows[numbers.words].tolist()
    return column, Gaps(name, count_gaps(column), "median"), Strays(name, len(strays), tuple(strays[:5]))
