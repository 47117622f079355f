"""Deciding what each column is: numbers, levels, or something to leave out."""

import math
import re
from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass, field

import numpy as np
from msgspec import structs

from core.data.names import fold
from core.data.recipe import Levels, Numbers, Spelling
from core.data.screening import FEWEST_TICKS, gap_codes, reason_for_numbers
from core.data.source import Reason
from core.data.table import GAP_LEVEL, RARE_LEVEL, Column, Floats, Ints
from core.reading.cells import Merges, clean, is_date, read_levels
from core.reading.limits import FEWEST_NAMED, MAX_LEVELS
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
from core.reading.workbook import as_duration, cell_text

GLANCE = 500  # cells, spread over a column, that can show it to be text
LIMIT = re.compile(r"\0\s*[<>≤≥]=?\s*(?=[-+−]?[.,]?\d)")  # at the start of a cell
CURRENCY = r"(?:[$€£₺¥₹₽]|TL|TRY|USD|EUR|GBP)"
# An accounting format shows zero as a dash, beside its currency or else before three spaces.
ZERO = re.compile(rf"\0\s*({CURRENCY}\s*[-–]|[-–]\s*{CURRENCY})\s*(?=\0)")
PADDED_ZERO = re.compile(r"\0 *(-)   (?=\0)")
NOT_PADDED = re.compile(r"\d(\0|  )")  # it puts one space after each number
LIST = re.compile(r"\s*\d+(, ?\d+)*\s*")  # the boxes that were ticked on a form
ADDRESS = re.compile(r"[^\s@]@[\w-]+\.[\w.-]*[^\W\d]")
UNIT = re.compile(r"\d\s*((?:[^\W\d_]|[°/]){1,12}[23]?)\s*$")


@dataclass(frozen=True)
class Parsed:
    """A column's cells as numbers, whose decimal marks are not yet settled."""

    numbers: ParsedColumn
    unit: str
    limits: int  # cells such as <4.0
    zeros: Sequence[str]  # each dash that stands for one
    padded: bool


@dataclass(frozen=True)
class Candidate:
    """A column as read, before any is left out."""

    column: Column
    parsed: Parsed | None = None  # for numbers
    merges: Merges = field(default_factory=dict)  # for levels
    exact: bool = False
    lists: int = 0  # cells such as 1,2, in a column of levels

    @property
    def numbers(self) -> ParsedColumn | None:
        return self.parsed.numbers if self.parsed else None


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
    if found and found.parsed and found.parsed.limits < found.parsed.numbers.count:
        return found
    column, merges = read_levels(name, cells, gaps, as_text)
    text = Candidate(column, merges=merges, exact=as_text)
    # A few values, such as "36 months" and "60 months", are levels. Many are measurements.
    if as_text or reason_to_leave(column) not in ("many_levels", "distinct"):
        return text
    unit = next((match[1] for match in map(UNIT.search, cells[:GLANCE]) if match), "")
    has_bare = any(level and unit not in cell and is_number(cell) for cell, level in merges.items())
    found = found or (as_numbers(name, cells, gaps, keep, unit) if unit and not has_bare else None)
    return found if found and not reason_to_leave(found.column) else text


def as_numbers(name: str, cells: list[str], gaps: Set[str], keep: bool, unit: str = "") -> Candidate | None:
    """The column as numbers, if it is one."""
    known = Numbers(unit=unit)
    if len(cells) > GLANCE and parse(cells[:: len(cells) // GLANCE], gaps, known).numbers.words.mean() > 0.9:
        return None
    numbers = (parsed := parse(cells, gaps, known)).numbers
    is_numeric = numbers.is_numeric or (keep and numbers.count > numbers.words.sum())
    return Candidate(Column(name, numbers.values), parsed) if is_numeric else None


def parse(cells: list[str], gaps: Set[str], known: Numbers) -> Parsed:
    """A limit such as <4.0 counts as 4.0, and an accountant's dash as 0."""
    cells = ["" if fold(cell) in gaps else cell for cell in cells] if gaps else cells
    cells = [cell_text(as_duration(cell.strip())) for cell in cells] if known.durations else cells
    cells = [cell.strip().removesuffix(known.unit) for cell in cells] if known.unit else cells
    text, limits, zeros = "\0" + "\0".join(cells) + "\0", 0, list[str]()
    if any(sign in text for sign in "<>≤≥"):
        text, limits = LIMIT.subn("\0", text)
    padded = known.padded or (
        " \0" in text and bool(re.search(r"\d \0", text)) and not NOT_PADDED.search(text)
    )
    for pattern in (ZERO, PADDED_ZERO) if padded else (ZERO,):
        if found := pattern.findall(text):
            text, zeros = pattern.sub("\x000", text), zeros + list(map(clean, found))
    numbers = read_numbers(text[1:-1].split("\0") if limits or zeros else cells, known)
    if gaps:  # -999 stands for -999.0 too
        codes = [read_cell(gap).point for gap in gaps]
        for values in (numbers.values, numbers.by_comma):
            values[np.isin(values, codes)] = np.nan
    return Parsed(numbers, known.unit, limits, zeros, padded)


def has_points(numbers: ParsedColumn) -> bool:
    """Whether a column shows decimal points, as the fractions that a workbook stores do too."""
    sure = numbers.values[np.isfinite(numbers.values) & (numbers.values == numbers.by_comma)]
    return POINT in numbers.decimals or (not numbers.decimals and bool((sure % 1).any()))


def as_lists(name: str, cells: list[str], gaps: Set[str]) -> Candidate | None:
    """Levels, for a few values such as 1,2 and 1,2,3."""
    column, merges = read_levels(name, cells, gaps, False)
    if len(column.levels) > MAX_LEVELS or not all(map(LIST.fullmatch, filter(None, column.levels))):
        return None
    return Candidate(column, merges=merges, lists=sum(COMMA in cell for cell in cells))


def finish(
    read: Candidate, cells: list[str], rows: Ints, hints: DecimalHints, keep: bool
) -> tuple[Column, Spelling]:
    """A kept column with its values settled, and how it is written."""
    if read.parsed is None:
        column = read.column if keep else pooled(read.column)
        return column, Levels(column.levels, read.exact)
    values, spelling = settle_codes(read.parsed, read.column.name, cells, rows, hints, keep)
    if (least := float(np.nanmin(values))) == np.nanmax(values):
        return Column(read.column.name, 1.0 * (values == least)), structs.replace(spelling, tick=least)
    is_whole = not (values % 1 > 0).any()
    return Column(read.column.name, values), structs.replace(
        spelling, span=round_span(values), whole=is_whole
    )


def settle_codes(
    parsed: Parsed, name: str, cells: list[str], rows: Ints, hints: DecimalHints, keep: bool
) -> tuple[Floats, Numbers]:
    """The values, with NaN for each gap code."""
    values, spelling = settle(parsed.numbers, name, cells, rows, hints)
    codes = () if keep else tuple(gap_codes(values))
    return np.where(np.isin(values, codes), np.nan, values) if codes else values, structs.replace(
        spelling,
        unit=parsed.unit,
        padded=parsed.padded,
        words=bool(parsed.numbers.words.any()),
        gap_codes=codes,
        as_written=keep,
    )


def round_span(values: Floats) -> tuple[float, float]:
    """The range, widened to round steps of at least a tenth of it, so that it tells no row's value."""
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    tenth = max((high - low) / 10, 1e-300)
    power = 10.0 ** math.floor(math.log10(tenth))
    step = next(power * times for times in (1, 2, 5, 10, 20) if power * times >= tenth)
    return float(f"{math.floor(low / step) * step:.15g}"), float(f"{math.ceil(high / step) * step:.15g}")


def rare_levels(column: Column) -> list[bool]:
    """For each level, whether it has too few rows to be named. A gap tells nothing of anyone."""
    counts = np.bincount(column.values.astype(np.intp), minlength=len(column.levels)).tolist()
    return [
        count < FEWEST_NAMED and level != GAP_LEVEL
        for level, count in zip(column.levels, counts, strict=True)
    ]


def pooled(column: Column) -> Column:
    are_rare = zip(column.levels, rare_levels(column), strict=True)
    return with_levels(column, [RARE_LEVEL if is_rare else level for level, is_rare in are_rare])


def with_levels(column: Column, names: Sequence[str]) -> Column:
    """The column with its levels under these names, some of which may be the same."""
    levels = sorted(set(names))
    places = {level: float(at) for at, level in enumerate(levels)}
    moved = np.array([places[name] for name in names])
    return Column(column.name, moved[column.values.astype(np.intp)], tuple(levels))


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
