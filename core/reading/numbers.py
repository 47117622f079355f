"""Numbers as people write them, with the decimal mark decided column by column."""

import math
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.data.names import fold
from core.data.recipe import Numbers
from core.data.table import Floats, Ints
from core.errors import InputError
from core.reading.cells import DASHES, LETTERED_GAP, TYPED, clean, is_gap
from core.reading.limits import MAX_VALUE

POINT, COMMA = ".", ","
DECIMALS = {"point": POINT, "comma": COMMA}
UNKNOWN = Numbers()  # what is known of a column before any row of it is read
PARTS = {"%", "‰"}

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
class ParsedColumn:
    """A column read as numbers, as far as it goes."""

    values: Floats  # NaN for a gap or a word; a value in doubt is read with a decimal point
    words: NDArray[np.bool_]
    decimals: frozenset[str]  # the decimal marks that its values prove, or that earlier rows did
    by_comma: Floats  # the same, with the values in doubt read with a decimal comma
    fractions: Floats  # 1.021 for a cell such as 1.021 or 1,021, unless the column shows which it is; or NaN
    units: dict[str, int]  # each percent or currency sign, and the first row to have it; "" for none
    own_decimals: frozenset[str]  # those that these rows prove
    thousands: bool  # the other mark is shown to part thousands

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
        is_dash = folded.strip("$€£₺ ") in DASHES
        return Cell(
            word=not (is_gap(folded) or is_dash or folded == "none" or LETTERED_GAP.fullmatch(folded))
        )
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
    decimals = {mark for mark in (POINT, COMMA) if mark in text}
    if decimals == {COMMA}:
        text = text.replace(COMMA, POINT)
        cells = text[1:-1].split("\0")
    elif (
        decimals == {POINT} and TYPED in text and all(cell.endswith(TYPED) for cell in cells if POINT in cell)
    ):
        decimals, cells = set(), text[1:-1].replace(TYPED, "").split("\0")
    if "_" in text or len(decimals) == 2 or (decimals and not SURE_POINT.search(text)):
        return np.full(len(cells), np.nan), set()
    try:
        return np.fromiter(map(float, cells), np.float64, len(cells)), decimals
    except ValueError:
        return np.fromiter(map(plain_float, cells), np.float64, len(cells)), decimals


def read_numbers(cells: Sequence[str], known: Numbers = UNKNOWN) -> ParsedColumn:
    """Read a column, letting its sure values, and those of earlier rows, settle those that read both ways."""
    point, decimals = read_plainly(cells)
    if decimals and (len(decimals | set(known.marks)) == 2 or known.decimal_above is not None):
        point[:] = np.nan
    units = {"": int(bare.argmax())} if (bare := np.abs(point) > 0).any() else {}
    comma, words, read = point.copy(), np.zeros(len(cells), np.bool_), cache(read_cell)
    for row in np.flatnonzero(np.isnan(point)).tolist():
        point[row], comma[row], unit, words[row] = cell = read(cells[row])
        if abs(cell.point) > 0 or abs(cell.comma) > 0:
            units.setdefault(unit, row)
    point, comma, only_comma, only_point = point + 0.0, comma + 0.0, np.isnan(point), np.isnan(comma)
    decimals |= {POINT} if (only_point & ~only_comma).any() else set()
    decimals |= {COMMA} if (only_comma & ~only_point).any() else set()
    by_point, by_comma = np.where(only_comma, comma, point), np.where(only_point, point, comma)
    fractions = np.where(np.abs(by_point) < np.abs(by_comma), by_point, by_comma)
    fractions[by_point == by_comma] = np.nan
    own, decimals, thousands = frozenset(decimals), decimals | set(known.marks), False
    if len(decimals) == 1:
        by_point = by_comma = by_comma if COMMA in decimals else by_point
        other = POINT if COMMA in decimals else COMMA
        sure = np.flatnonzero(only_point != only_comma).tolist()
        if thousands := known.thousands or any(other in cells[row] for row in sure):
            fractions[:] = np.nan  # as 1.234,5 shows, the other mark parts thousands
    return ParsedColumn(by_point, words, frozenset(decimals), by_comma, fractions, units, own, thousands)


class DecimalHints(NamedTuple):
    """What is known of the decimal mark from outside a column."""

    stated: str | None  # by --decimal
    proved: frozenset[str]  # by the file's columns of numbers
    separator: str | None


def parting_size(values: Floats) -> float | None:
    """The size above which a cell such as 1.021 is a fraction, if these are the column's other values."""
    sizes = np.abs(values[np.abs(values) > 0])
    if not sizes.size:
        return None
    # The fraction must be the nearer in ratio, and the whole number well past the other values. One digit
    # is enough, and publishes no cell.
    return float(f"{max(np.sqrt(sizes.min()) * np.sqrt(sizes.max() / 1000), sizes.max() / 300):.0e}")


def decimal_above(numbers: ParsedColumn, stated: str | None, size: float | None) -> float | None:
    """Where a column has both marks: the size above which a cell such as 1.021 is no whole number."""
    if not numbers.decimals or size is None or np.isnan(numbers.fractions).all():
        return None
    if stated:
        return None if stated in numbers.decimals else 0.0
    moved = (np.abs(numbers.fractions) > size) & (numbers.fractions != numbers.values)
    return size if moved.any() or len(numbers.decimals) == 2 else None


def hinted_mark(written: set[str], hints: DecimalHints) -> str | None:
    """The decimal mark of a column that does not show it. `written` are the marks of its cells in doubt."""
    if hints.stated or (hints.proved == written and len(written) == 1):
        return hints.stated or min(written)
    is_english = hints.separator == COMMA and COMMA not in hints.proved
    return POINT if is_english and (hints.proved or written == {POINT}) else None


def decide(
    numbers: ParsedColumn, hints: DecimalHints, known: Numbers = UNKNOWN
) -> tuple[Floats, Numbers, Ints]:
    """A column's values, how they are written, and the positions of those that stay in doubt."""
    values, fractions, marks, thousands = (
        numbers.values,
        numbers.fractions,
        numbers.decimals,
        numbers.thousands,
    )
    size = known.size or parting_size(values[np.isnan(fractions)])
    above = decimal_above(numbers, hints.stated, size) if known.decimal_above is None else known.decimal_above
    doubts = np.flatnonzero(~np.isnan(values) & (values != numbers.by_comma) & (above is None))
    if above is not None:
        either = np.where(np.abs(fractions) > above, fractions, np.round(fractions * 1000))
        values = np.where(np.isnan(either), values, either)
    elif doubts.size:
        smaller = np.abs(values[doubts]) < np.abs(numbers.by_comma[doubts])
        written = {POINT if has_point else COMMA for has_point in smaller.tolist()}
        if mark := hinted_mark(written, hints):
            values, doubts = numbers.by_comma if mark == COMMA else values, doubts[:0]
            marks, thousands, size = marks | {mark}, written != {mark}, parting_size(values)
    spelling = Numbers(
        marks="".join(sorted(marks)),
        thousands=thousands,
        size=size,
        decimal_above=above,
        sign=max(numbers.units, default=""),
    )
    return values, spelling, doubts


def clash(signs: Collection[str]) -> list[str]:
    """A bare amount among amounts in one currency is clear. A bare 0.5 among percentages is not."""
    unlike = [sign for sign in signs if sign or not PARTS.isdisjoint(signs)]
    return unlike if len(unlike) > 1 else []


def odd_signs(numbers: ParsedColumn, cells: Sequence[str], known: Numbers) -> Ints:
    """The positions of the new values whose sign does not go with the training rows'."""
    odd = {sign for sign in numbers.units if clash({sign, known.sign})}
    filled = np.flatnonzero(np.abs(numbers.values) > 0).tolist() if odd else []
    return np.array([at for at in filled if read_cell(cells[at].lstrip(" <>≤≥=")).unit in odd], np.intp)


def settle(
    numbers: ParsedColumn, name: str, cells: Sequence[str], rows: Ints, hints: DecimalHints
) -> tuple[Floats, Numbers]:
    """A column's final values and how they are written, or a refusal that names the cell."""
    values, spelling, doubts = decide(numbers, hints)
    if doubts.size:
        by_point, by_comma = values[doubts[0]], numbers.by_comma[doubts[0]]
        typed = f"{by_point:.3f}" if abs(by_point) < abs(by_comma) else f"{by_point:,.0f}"
        raise InputError(
            f'Column "{name}", row {rows[doubts[0]]}: {typed} could be {by_point:g} or {by_comma:g}. '
            f"Give --decimal point for {by_point:g}, or --decimal comma for {by_comma:g}."
        )
    if (huge := np.flatnonzero(np.abs(values) > MAX_VALUE)).size:
        typed = ",".join(list(dict.fromkeys(clean(cells[row])[:30] for row in huge[:100]))[:3])
        raise InputError(
            f'Column "{name}", row {rows[huge[0]]}: the value is infinite, or beyond {MAX_VALUE:g}. '
            f"Mend the cell, or read it as a gap with --gaps={typed}, or leave the column out with --drop."
        )
    if units := clash(numbers.units):
        first, second = (f"{unit or 'no sign'} in row {rows[numbers.units[unit]]}" for unit in units[:2])
        raise InputError(
            f'Column "{name}" mixes units: {first}, {second}. Use one unit, or leave it out with --drop.'
        )
    return values, spelling
