"""Numbers that a spreadsheet has turned into dates, as it turns 8.9 into the 8th of September."""

from collections.abc import Sequence

import numpy as np

from core.data.table import Ints
from core.errors import InputError
from core.reading.cells import clean, is_day
from core.reading.columns import GLANCE
from core.reading.numbers import read_numbers


def dates_among_numbers(cells: Sequence[str]) -> Ints:
    """The dates, where the other cells are numbers like those that a spreadsheet takes for dates."""
    glance = read_numbers(cells[:: max(1, len(cells) // GLANCE)])
    if not glance.count:
        return np.empty(0, np.intp)
    numbers = read_numbers(cells)
    words = np.flatnonzero(numbers.words)
    are_days = {cell: is_day(clean(cell)) for cell in {cells[at] for at in words.tolist()}}
    dates = words[[are_days[cells[at]] for at in words.tolist()]]
    small = np.unique(numbers.values[(numbers.values > 0) & (numbers.values < 100)])
    has_fractions = (numbers.decimals or (small % 1).any()) and (small == small.round(2)).all()
    is_like = len(small) > 1 and (has_fractions or len(dates) > numbers.count)
    other_words = len(words) - len(dates)
    return dates if is_like and other_words <= max(1, len(cells) // 20) else dates[:0]


def check_spoiled(name: str, cells: Sequence[str], rows: Ints, is_label: bool) -> None:
    """Only small values are lost in this way, so neither a gap nor a guess can stand for them."""
    if len(dates := dates_among_numbers(cells)):
        first = ", ".join(map(str, rows[dates[:5]])) + ", …" * (len(dates) > 5)
        count = f"{len(dates):,} cells are dates (rows" if len(dates) > 1 else "one cell is a date (row"
        others = "--keep reads them as gaps" if 2 * len(dates) < len(cells) else "--keep reads it as levels"
        raise InputError(
            f'Column "{name}" holds numbers, but {count} {first}). A spreadsheet turns a number such as 8.9 '
            "into a date. Type the numbers again, or import the original with this column as text. "
            f"Otherwise {others}{'' if is_label else ', and --drop leaves the column out'}."
        )
