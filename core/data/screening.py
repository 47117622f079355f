"""What in a user's table is no feature: gap codes, dates and serial numbers."""

import re

import numpy as np

from core.data.names import fold
from core.data.source import Reason
from core.data.table import Column, Floats, Ints

NINES = re.compile(r"-?999*(\.9+)?")
ID_NAME = re.compile(
    r"(^|[\W_])((customer|user|row|student)?id|no|nr|num|number|numara(si)?|kimlik|kimliği|tckn|index|indeks)\W*$"
    r"|^(unnamed: ?0|row[\W_]?names?)$"
)
DATE_NAME = re.compile(r"(^|[\W_])(date(time)?|tarihi?)($|[\W_])")
CAMEL_HUMP = re.compile(r"(?<=[a-zçğıöşü\d])(?=[A-ZÇĞİÖŞÜ])")
FEW_VALUES = 20  # the most that a column of categories has
FEWEST_TICKS = 5
SLIP = 20  # times the next value


def gap_codes(values: Floats) -> list[float]:
    """The least or greatest values that are all nines, and lie far from the rest or alone below zero."""
    known = np.unique(values[~np.isnan(values)])
    for end, rest in ((known[0], known[1:]), (known[-1], known[:-1])) if len(known) > 2 else ():
        is_apart = np.abs(rest - end).min() > rest[-1] - rest[0] or end < 0 <= rest[0]
        if is_apart and NINES.fullmatch(f"{end:.15g}"):
            return [float(end), *gap_codes(rest)]
    return []


def slipped_rows(values: Floats) -> Ints:
    """The few rows that are many times larger or smaller than all the rest, as if in another unit."""
    sizes = np.sort(np.abs(values[np.abs(values) > 0]))
    if len(np.unique(sizes)) < FEW_VALUES / 2:
        return np.empty(0, np.intp)
    leaps, few = np.flatnonzero(sizes[1:] / SLIP >= sizes[:-1]), len(sizes) // 10
    high = min(sizes[leaps[leaps >= len(sizes) - 1 - few]], default=sizes[-1])
    # Values close to zero are usual, unless the rest are all of about one size.
    low = max((at for at in sizes[leaps[leaps < few] + 1] if high < SLIP * at), default=0)
    return np.flatnonzero((np.abs(values) > high) | ((np.abs(values) < low) & (values != 0)))


def reason_for_numbers(column: Column) -> Reason | None:
    """Why a column of numbers is left out, if it is."""
    words = fold(CAMEL_HUMP.sub(" ", column.name))  # "passenger id" for PassengerId
    known = column.values[~np.isnan(column.values)]
    distinct, rows = np.unique(known), len(column.values)
    if not np.isfinite(distinct).all():
        return None
    if len(distinct) == 1 and min(len(known), rows - len(known)) >= FEWEST_TICKS:
        return None if distinct[0] == 1 or 2 * len(known) <= rows else "constant"  # a box, ticked or not
    if len(distinct) < 2:
        return "constant" if distinct.size else "empty"
    if DATE_NAME.search(words) and distinct[0] > 10_000 and distinct[-1] < 75_000:
        return "dates"  # days since 1900, which are a spreadsheet's dates with their format lost
    if (distinct != np.floor(distinct)).any():
        return None
    # Row numbers may come in any order, and with a few missing.
    all_differ = len(distinct) == len(known) >= 0.9 * rows
    counts_rows = all_differ and distinct[-1] / 1.2 - distinct[0] / 1.2 < len(known)
    if counts_rows or (3 * len(distinct) > rows and ID_NAME.search(words)):
        return "identifier"
    year, month, day = distinct // 10_000, distinct // 100 % 100, distinct % 100  # as in 20240131
    if ((abs(year - 2000) <= 100) & (month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)).all():
        return "dates"
    return "identifier" if len(distinct) > FEW_VALUES and is_serial(known, distinct) else None


def is_serial(known: Floats, distinct: Floats) -> bool:
    """Whether whole numbers mostly count up from row to row, or are long, distinct and close together."""
    if distinct[0] >= 100_000 and len(distinct) >= 0.9 * len(known):
        low, median, high = np.quantile(known, [0.25, 0.5, 0.75])
        if high - low < 0.05 * median:
            return True
    return bool(np.mean(known[1:] == known[:-1] + 1) > 0.5)
