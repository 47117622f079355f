"""Numbers as people write them, with the decimal mark decided column by column."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.data.names import fold
from core.data.table import Floats, Ints
from core.errors import InputError
from core.reading.cells import DASHES, TYPED, clean, is_gap
from core.reading.limits import MAX_VALUE

POINT, COMMA = ".", ","
MARKS = {"point": POINT, "comma": COMMA}

UNIT = r"[%‰$€£₺¥₹₽]|tl|try|usd|eur|gbp"
UNIT_SIGNS = {"tl": "₺", "try": "₺", "usd": "$", "eur": "€", "gbp": "£"}
DRESSED = re.compile(
    rf"(?P<sign>[-+])? ?(?P<before>{UNIT})? ?(?P<inner>[-+(])?(?P<digits>[.,]?\d[\d.,' ]*?)"
    rf"(?P<power>e[-+]?\d+)?(?P<close>[-)])? ?(?P<after>{UNIT})?",
    re.ASCII,
)
TYPOGRAPHY = str.maketrans("−–‒‐‑’０１２３４５６７８９．，－％", "-----'0123456789.,-%")
INFINITE = re.compile(r"[-+]?(inf|infinity|∞|1\.#inf)")
# Thousands come in threes, or in twos before the last three as in India.
DIGITS = {
    mark: re.compile(
        rf"(\d*|[1-9]\d{{0,2}}([{other}' ])\d{{3}}(\2\d{{3}})*|[1-9]\d?([{other}]\d\d)+[{other}]\d{{3}})"
        rf"([{mark}]\d*)?"
    )
    for mark, other in [(POINT, COMMA), (COMMA, POINT)]
}
BARE = {POINT: str.maketrans("", "", ",' "), COMMA: str.maketrans(",", ".", ".' ")}
# A whole cell whose point cannot be a thousands separator.
SURE_POINT = re.compile(r"\0 *[-+]?(0?\.\d+|\d{4,}\.\d+|\d+\.(\d\d?|\d{4,}|\d+[eE][-+]?\d+)) *\0")


class Cell(NamedTuple):
    """A cell's value under each decimal mark, NaN where it has none."""

    point: float = math.nan
    comma: float = math.nan
    unit: str = ""
    word: bool = False


@dataclass(frozen=True)
class Numbers:
    """A column read as numbers, as far as it goes."""

    values: Floats  # NaN for a gap or a word; a value in doubt is read with a decimal point
    words: NDArray[np.bool_]
    marks: frozenset[str]  # the decimal marks that its values prove
    doubts: Ints  # the rows that read both ways, where the column does not settle them
    by_comma: Floats  # those rows' values with a decimal comma
    units: dict[str, int]  # each percent or currency sign, and the first row to have it; "" for none

    @property
    def count(self) -> int:
        return int(np.count_nonzero(~np.isnan(self.values)))

    @property
    def is_numeric(self) -> bool:
        """Whether 95% of the filled cells are numbers, or all but one."""
        words = int(self.words.sum())
        return self.count > words and (words == 1 or 19 * words <= self.count)


def read_cell(cell: str) -> Cell:
    """Read one cell both ways."""
    if cell.endswith(TYPED) and not math.isnan(value := plain_float(cell[:-1])):
        return Cell(value, value)
    folded = fold(clean(cell))
    text = folded.translate(TYPOGRAPHY).strip("'")
    if text.startswith('="') and text.endswith('"'):
        text = text[2:-1]
    bracketed = text.startswith("(") and text.endswith(")")  # an accountant's minus
    match = DRESSED.fullmatch(text[1:-1] if bracketed else text) if len(text) < 400 else None
    if match is None:
        if INFINITE.fullmatch(text):
            return Cell(math.inf, math.inf)
        return Cell(word=not (is_gap(folded) or folded == "none" or folded.strip("$€£₺ ") in DASHES))
    sign, before, inner, digits, power, close, after = match.groups("")
    signs = ("()" if bracketed else "") + sign + inner + close
    if signs not in ("", "+", "-", "()") or (before and after):
        return Cell(word=True)
    factor = -1.0 if signs in ("-", "()") else 1.0
    point, comma = (
        factor * float(digits.translate(BARE[mark]) + power)
        if DIGITS[mark].fullmatch(digits) and not (power and other in digits)
        else math.nan
        for mark, other in [(POINT, COMMA), (COMMA, POINT)]
    )
    unit = before or after
    return Cell(point, comma, UNIT_SIGNS.get(unit, unit), math.isnan(point) and math.isnan(comma))


def is_number(cell: str) -> bool:
    """Whether a cell is a number under either decimal mark."""
    read = read_cell(cell)
    return not (math.isnan(read.point) and math.isnan(read.comma))


def plain_float(cell: str) -> float:
    """Python's reading of a cell, or NaN."""
    try:
        return float(cell)
    except ValueError:
        return math.nan


def read_plainly(cells: Sequence[str]) -> tuple[Floats, set[str]]:
    """The fast way, for a column with at most one kind of mark, proved decimal. NaN leaves a cell unread."""
    text = "\0" + "\0".join(cells) + "\0"
    marks = {mark for mark in (POINT, COMMA) if mark in text}
    if marks == {COMMA}:
        text = text.replace(COMMA, POINT)
        cells = text[1:-1].split("\0")
    elif marks == {POINT} and TYPED in text and all(cell.endswith(TYPED) for cell in cells if POINT in cell):
        marks, cells = set(), text[1:-1].replace(TYPED, "").split("\0")
    if "_" in text or len(marks) == 2 or (marks and not SURE_POINT.search(text)):
        return np.full(len(cells), np.nan), set()
    try:
        return np.fromiter(map(float, cells), np.float64, len(cells)), marks
    except ValueError:
        return np.fromiter(map(plain_float, cells), np.float64, len(cells)), marks


def read_numbers(cells: Sequence[str]) -> Numbers:
    """Read a column, letting its sure values settle those that read both ways."""
    values, marks = read_plainly(cells)
    plain = np.flatnonzero(np.abs(values) > 0)
    units = {"": int(plain[0])} if plain.size else {}
    rows = np.flatnonzero(np.isnan(values))
    distinct: dict[str, int] = {}
    codes = np.array([distinct.setdefault(cells[row], len(distinct)) for row in rows.tolist()], np.intp)
    read = [read_cell(cell) for cell in distinct]
    point = np.array([cell.point for cell in read], np.float64)[codes]
    comma = np.array([cell.comma for cell in read], np.float64)[codes]
    words = np.zeros(len(cells), np.bool_)
    words[rows] = np.array([cell.word for cell in read], np.bool_)[codes]
    has_point, has_comma = ~np.isnan(point), ~np.isnan(comma)
    marks |= {POINT} if (has_point & ~has_comma).any() else set()
    marks |= {COMMA} if (has_comma & ~has_point).any() else set()
    values[rows] = np.where(has_comma & (~has_point | (marks == {COMMA})), comma, point)
    in_doubt = has_point & has_comma & (point != comma) & (len(marks) != 1)
    for cell, row in zip(read, rows[np.unique(codes, return_index=True)[1]].tolist(), strict=True):
        if cell.unit not in units and abs(values[row]) > 0:
            units[cell.unit] = row
    return Numbers(values + 0.0, words, frozenset(marks), rows[in_doubt], comma[in_doubt], units)


@dataclass(frozen=True)
class DecimalHints:
    """What is known of the decimal mark from outside a column."""

    stated: str | None  # by --decimal
    proved: frozenset[str]  # by the file's columns of numbers
    delimiter: str | None

    def mark_for(self, written: set[str]) -> str | None:
        """The decimal mark for values in doubt that are `written` with these marks, if it is safe to say."""
        if self.stated:
            return self.stated
        if self.proved == written and len(written) == 1:
            return min(written)
        if self.delimiter == COMMA and COMMA not in self.proved and (self.proved or written == {POINT}):
            return POINT
        return None


def settle(numbers: Numbers, name: str, rows: Ints, hints: DecimalHints) -> Floats:
    """A column's final values, or a refusal where they are in doubt or cannot be computed with."""
    values, doubts = numbers.values, numbers.doubts
    if doubts.size:
        smaller = np.abs(values[doubts]) < np.abs(numbers.by_comma)
        written = {POINT if has_point else COMMA for has_point in set(smaller.tolist())}
        mark = None if numbers.marks and not hints.stated else hints.mark_for(written)
        if mark is None:
            by_point, by_comma = values[doubts[0]], numbers.by_comma[0]
            typed = f"{by_point:.3f}" if smaller[0] else f"{by_point:,.0f}"
            raise InputError(
                f'Column "{name}", row {rows[doubts[0]]}: {typed} could be {by_point:g} or {by_comma:g}. '
                f"Give --decimal point for {by_point:g}, or --decimal comma for {by_comma:g}."
            )
        if mark == COMMA:
            values = values.copy()
            values[doubts] = numbers.by_comma
    if (huge := np.flatnonzero(np.abs(values) > MAX_VALUE)).size:
        raise InputError(
            f'Column "{name}", row {rows[huge[0]]}: the value is infinite, or beyond {MAX_VALUE:g}. '
            "Empty or mend the cell, or leave the column out with --drop."
        )
    # A bare amount among amounts in one currency is clear. A bare 0.5 among percentages is not.
    units = [unit for unit in numbers.units if unit or {"%", "‰"} & numbers.units.keys()]
    if len(units) > 1:
        first, second = (f"{unit or 'no sign'} in row {rows[numbers.units[unit]]}" for unit in units[:2])
        raise InputError(
            f'Column "{name}" mixes units: {first}, {second}. Use one unit, or leave it out with --drop.'
        )
    return values
