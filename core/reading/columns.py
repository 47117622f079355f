"""Deciding what each column is: numbers, levels, or something to leave out."""

import re
from collections.abc import Callable, Iterable, Set
from dataclasses import dataclass, replace

import numpy as np

from core.data.names import fold
from core.data.screening import FEWEST_TICKS, gap_codes, reason_for_numbers
from core.data.source import Reason, Spelling
from core.data.table import GAP_LEVEL, Column, Ints
from core.reading.cells import is_date, read_levels
from core.reading.limits import MAX_LEVELS
from core.reading.numbers import (
    COMMA,
    POINT,
    DecimalHints,
    ParsedColumn,
    is_number,
    read_cell,
    read_numbers,
    settle,
)

GLANCE = 500  # cells, spread over a column, that can show it to be text
LIMIT = re.compile(r"\0\s*[<>≤≥]=?\s*(?=[-+−]?[.,]?\d)")  # at the start of a cell
LIST = re.compile(r"\s*\d+(, ?\d+)*\s*")  # the boxes that were ticked on a form
ADDRESS = re.compile(r"[^\s@]@[\w-]+\.[\w.-]*[^\W\d]")
UNIT = re.compile(r"\d\s*((?:[^\W\d_]|[°/]){1,12}[23]?)\s*$")


@dataclass(frozen=True)
class Candidate:
    """A column as read, before any is left out. With `numbers`, its values are not yet settled."""

    column: Column
    numbers: ParsedColumn | None
    spelling: Spelling
    limits: int = 0  # cells such as <4.0
    lists: int = 0  # cells such as 1,2, in a column of levels


def read_columns(
    names: Iterable[str],
    cells: Callable[[str], list[str]],
    gaps: Set[str],
    keep: Set[str],
    as_text: Set[str],
    decimal: str | None,
) -> dict[str, Candidate]:
    """Each column by itself, and then by what the others show of the decimal mark."""
    found = {name: read_column(name, cells(name), gaps, name in keep, name in as_text) for name in names}
    beside_points = any(has_points(read.numbers) for read in found.values() if read.numbers)
    for name, read in found.items() if decimal != "comma" else ():
        if read.numbers and COMMA in read.numbers.decimals and (beside_points or read.numbers.words.any()):
            found[name] = as_lists(name, cells(name), gaps) or read
    return found


def read_column(name: str, cells: list[str], gaps: Set[str], keep: bool, as_text: bool) -> Candidate:
    """Numbers where nearly all cells are numbers (with --keep, most of them); otherwise levels."""
    found = None if as_text else as_numbers(name, cells, gaps, keep)
    if found and found.numbers and found.limits < found.numbers.count:
        return found
    column, merges = read_levels(name, cells, gaps, as_text)
    text = Candidate(column, None, Spelling(merges=merges))
    # A few values, such as "36 months" and "60 months", are levels. Many are measurements.
    if as_text or reason_to_leave(column) not in ("many_levels", "distinct"):
        return text
    unit = next((match[1] for match in map(UNIT.search, cells[:GLANCE]) if match), "")
    has_bare = any(level and unit not in cell and is_number(cell) for cell, level in merges.items())
    found = found or (as_numbers(name, cells, gaps, keep, unit) if unit and not has_bare else None)
    return found if found and not reason_to_leave(found.column) else text


def as_numbers(name: str, cells: list[str], gaps: Set[str], keep: bool, unit: str = "") -> Candidate | None:
    """The column as numbers, if it is one. A limit such as <4.0 counts as 4.0."""
    cells = ["" if fold(cell) in gaps else cell for cell in cells] if gaps else cells
    cells = [cell.strip().removesuffix(unit) for cell in cells] if unit else cells
    text, limits = "\0" + "\0".join(cells), 0
    if any(sign in text for sign in "<>≤≥"):
        text, limits = LIMIT.subn("\0", text)
        cells = text[1:].split("\0")
    if len(cells) > GLANCE and read_numbers(cells[:: len(cells) // GLANCE]).words.mean() > 0.9:
        return None
    numbers = read_numbers(cells)
    if not (numbers.is_numeric or (keep and numbers.count > numbers.words.sum())):
        return None
    for values in (numbers.values, numbers.by_comma) if gaps else ():  # -999 stands for -999.0 too
        values[np.isin(values, [read_cell(gap).point for gap in gaps])] = np.nan
    return Candidate(Column(name, numbers.values), numbers, Spelling(unit=unit), limits)


def has_points(numbers: ParsedColumn) -> bool:
    """Whether a column shows decimal points, as the fractions that a workbook stores do too."""
    sure = numbers.values[np.isfinite(numbers.values) & (numbers.values == numbers.by_comma)]
    return POINT in numbers.decimals or (not numbers.decimals and bool((sure % 1).any()))


def as_lists(name: str, cells: list[str], gaps: Set[str]) -> Candidate | None:
    """Levels, for a few values such as 1,2 and 1,2,3."""
    column, merges = read_levels(name, cells, gaps, False)
    if len(column.levels) > MAX_LEVELS or not all(map(LIST.fullmatch, filter(None, column.levels))):
        return None
    return Candidate(column, None, Spelling(merges=merges), lists=sum(COMMA in cell for cell in cells))


def finish(
    read: Candidate, cells: list[str], rows: Ints, hints: DecimalHints, keep: bool
) -> tuple[Column, Spelling]:
    """A kept column with its values settled, and what is not plain in how it is written."""
    if read.numbers is None:
        merges = {cell: level for cell, level in read.spelling.merges.items() if cell != level}
        return read.column, Spelling(merges=merges)
    values, spelling = settle(read.numbers, read.column.name, cells, rows, hints)
    gaps = {cells[row].strip() for row in np.flatnonzero(np.isnan(values) & ~read.numbers.words)} - {""}
    spelling = replace(
        spelling, unit=read.spelling.unit or spelling.unit, merges=dict.fromkeys(sorted(gaps), GAP_LEVEL)
    )
    if (least := float(np.nanmin(values))) == np.nanmax(values):
        return Column(read.column.name, 1.0 * (values == least)), replace(spelling, tick=least)
    codes = () if keep else tuple(gap_codes(values))
    column = Column(read.column.name, np.where(np.isin(values, codes), np.nan, values))
    return column, replace(spelling, gap_codes=codes)


def reason_to_leave(column: Column) -> Reason | None:
    """Why the method leaves this column out, if it does."""
    if not column.levels:
        return reason_for_numbers(column)
    if len(column.levels) == 1:
        return "empty" if column.levels == (GAP_LEVEL,) else "constant"
    gaps = count_gaps(column)
    codes = column.values[column.values >= bool(gaps)]
    spread = codes[:: max(1, len(codes) // GLANCE)]
    if sum(is_date(column.levels[int(code)]) for code in spread) >= 0.9 * len(spread):
        return "dates"
    if gaps > len(codes) and (len(column.levels) > 2 or len(codes) < FEWEST_TICKS):  # not a ticked box
        return "mostly_empty"
    if len(column.levels) > MAX_LEVELS:
        return "many_levels"
    if len(column.levels) - bool(gaps) >= 0.75 * len(codes):
        return "distinct"
    return "addresses" if any(map(ADDRESS.search, column.levels)) else None


def names_rows(column: Column, reason: Reason | None) -> bool:
    """Whether a column that is left out for this reason tells the rows apart, as ids and names do."""
    is_text = reason in ("many_levels", "distinct", "addresses")
    return reason == "identifier" or (is_text and len(column.levels) >= 0.75 * len(column.values))


def count_gaps(column: Column) -> int:
    """The column's empty cells. `GAP_LEVEL` sorts first among levels."""
    if column.levels:
        return int((column.values == 0).sum()) if column.levels[0] == GAP_LEVEL else 0
    return int(np.isnan(column.values).sum())
