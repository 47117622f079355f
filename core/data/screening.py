"""What in a user's table is no feature: gap codes, dates and serial numbers."""

import re

import numpy as np

from core.data.names import CAMEL_HUMP, fold
from core.data.recipe import Numbers
from core.data.source import Reason
from core.data.table import Column, Floats, Ints

NINES = re.compile(r"-?999*(\.9+)?")
CODE = re.compile(r"-?(9+[5-9]|([6-8])\2+)|-[6-9]")  # as 97, 98, 99 or 77, 88, 99 or -8, -9
LONE_CODE = re.compile(r"-?9+[78]|-[89]")
MOST_CODES = 6  # at one end of a scale
SCALE = 10  # the widest, as from 0 to 10
ID_NAME = re.compile(
    r"(^|[\W_])((customer|user|row|student)?id|no|nr|num|number|numara(si)?|kimlik|kimliği|tckn|index|indeks)\W*$"
    r"|^(unnamed: ?0|row[\W_]?names?)$"
)
DATE_NAME = re.compile(r"(^|[\W_])(date(time)?|tarihi?)($|[\W_])")
CLOCK_NAME = re.compile(r"(^|[\W_])(time|clock|hour|hhmm(ss)?|saati?)($|[\W_])")
FEW_VALUES = 20  # the most that a column of categories has
FEWEST_TICKS = 5
SLIP = 20  # times the next value


def gap_codes(values: Floats) -> list[float]:
    """The least or greatest values that stand for a gap: all nines, or a survey's codes beside its scale."""
    known = np.unique(values[~np.isnan(values)])
    return codes_among(known, is_whole=bool((known == np.floor(known)).all()))


def new_gap_codes(values: Floats, known: Numbers) -> list[float]:
    """The training rows' codes, and those that new values would be beside them."""
    if known.as_written or not known.span:
        return list(known.gap_codes)
    low, high = known.span
    outside = np.unique(values[(values < low) | (values > high)]).tolist()
    suspects = [
        value for value in outside if NINES.fullmatch(text := f"{value:.15g}") or CODE.fullmatch(text)
    ]
    # Each is tried by itself too, as another row's 99 may be a real value beside this one's 999.
    trials = [suspects, *([value] for value in suspects)]
    found = (codes_among(np.unique([low, high, *known.gap_codes, *trial]), known.whole) for trial in trials)
    return [*known.gap_codes, *({code for codes in found for code in codes} & set(suspects))]


def codes_among(known: Floats, is_whole: bool) -> list[float]:
    """`known` is sorted, and has each value once."""
    for count in range(1, min(MOST_CODES if is_whole else 1, len(known) - 2) + 1):
        for ends, rest in ((known[:count], known[count:]), (known[-count:], known[:-count])):
            if are_codes(ends, rest, is_whole):
                return [*ends.tolist(), *codes_among(rest, is_whole)]
    return []


def are_codes(ends: Floats, rest: Floats, is_whole: bool) -> bool:
    """Whether these look like codes, and lie further from the rest than its range or alone below zero."""
    written, width = [f"{end:.15g}" for end in ends], rest[-1] - rest[0]
    is_apart = max(ends[0] - rest[-1], rest[0] - ends[-1]) > width or ends[-1] < 0 <= rest[0]
    if len(ends) > 1:
        return bool(is_apart and all(map(CODE.fullmatch, written)))
    # By itself, a value such as 98 is a code only beside a short scale.
    is_lone_code = is_whole and width <= SCALE and LONE_CODE.fullmatch(written[0])
    return bool(is_apart and (NINES.fullmatch(written[0]) or is_lone_code))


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
    if CLOCK_NAME.search(words) and is_clock(distinct):
        return "dates"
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


def is_clock(distinct: Floats) -> bool:
    """Whether numbers are times of day, as 930, 9.30 or 93015. No measurement skips 60 to 99 so often."""
    if len(distinct) < FEW_VALUES or distinct[0] < 0:
        return False
    digits = distinct if (distinct == np.floor(distinct)).all() else (100 * distinct).round(6)
    seconds = digits % 100 if digits[-1] > 2400 else digits[:0]
    hours, minutes = np.divmod(digits // 100 if len(seconds) else digits, 100)
    is_valid = (digits % 1 == 0).all() and hours.max() <= 24 and minutes.max() < 60 and (seconds < 60).all()
    # Round amounts skip them too, as 150, 200 and 250 do.
    return bool(is_valid and hours.max() >= 7 and len(np.unique(hours)) > 2 and (minutes % 50).any())


def is_serial(known: Floats, distinct: Floats) -> bool:
    """Whether whole numbers mostly count up from row to row, or are long, distinct and close together."""
    if distinct[0] >= 100_000 and len(distinct) >= 0.9 * len(known):
        low, median, high = np.quantile(known, [0.25, 0.5, 0.75])
        if high - low < 0.05 * median:
            return True
    return bool(np.mean(known[1:] == known[:-1] + 1) > 0.5)
