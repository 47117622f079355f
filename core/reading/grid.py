"""A file's filled rows as text, stored by column."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from core.data.table import Ints
from core.errors import InputError
from core.reading.cells import clean
from core.reading.limits import MAX_CELLS, MAX_FILE_COLUMNS, MAX_ROWS

EDGE = 60  # rows at each end in which titles, the header and footnotes are looked for
BATCH = 20_000  # cells held as separate strings at one time
BETWEEN = "\0"  # parts a column's cells; no cell holds it

Row = tuple[int, Sequence[str]]  # its number as a spreadsheet shows it, and its cells


@dataclass(frozen=True)
class Grid:
    """Each column is one joined string, which takes a fifth of the memory of a string for each cell."""

    packed: tuple[str, ...]
    numbers: Ints  # each row's number as a spreadsheet shows it
    widths: Ints  # each row's cells in the file; a short row is padded in `packed`
    head: tuple[tuple[str, ...], ...]  # the first rows, cleaned
    tail: tuple[tuple[str, ...], ...]  # the last rows, cleaned
    sheet: str | None
    delimiter: str | None

    def column(self, position: int, rows: slice) -> list[str]:
        """The cells of one column in a run of rows."""
        return self.packed[position].split(BETWEEN, -1 if rows.stop is None else rows.stop)[rows]


def pack(rows: Iterable[Row], sheet: str | None = None, delimiter: str | None = None) -> Grid:
    """Gather the rows that hold anything, and stop as soon as there are too many."""
    parts: list[list[str]] = []
    numbers: list[int] = []
    widths: list[int] = []
    head: list[Sequence[str]] = []
    tail: deque[Sequence[str]] = deque(maxlen=EDGE)
    batch: list[Sequence[str]] = []
    width = 0
    for number, cells in rows:
        if not any(map(clean, filter(None, cells))):
            continue
        numbers.append(number)
        widths.append(len(cells))
        width = max(width, len(cells))
        check_size(len(numbers) - EDGE, width)  # titles and the header are not data rows
        if len(head) < EDGE:
            head.append(cells)
        tail.append(cells)
        batch.append(cells)
        if len(batch) * width >= BATCH:
            append_batch(parts, batch, len(numbers) - len(batch))
            batch = []
    if not numbers:
        raise InputError(f'Sheet "{sheet}" is empty.' if sheet else "The file is empty.")
    if batch:
        append_batch(parts, batch, len(numbers) - len(batch))
    packed = tuple(BETWEEN.join(parts.pop(0)) for _ in range(width))
    first, last = (tuple(tuple(map(clean, cells)) for cells in edge) for edge in (head, tail))
    return Grid(packed, np.array(numbers), np.array(widths), first, last, sheet, delimiter)


def append_batch(parts: list[list[str]], batch: list[Sequence[str]], earlier: int) -> None:
    """Add rows to each column's parts, padding the columns that they, or the earlier rows, do not reach."""
    columns = [BETWEEN.join(cells) for cells in zip_longest(*batch, fillvalue="")]
    while len(parts) < len(columns):
        parts.append([BETWEEN * (earlier - 1)] if earlier else [])
    for part, column in zip_longest(parts, columns, fillvalue=None):
        assert part is not None
        part.append(column or BETWEEN * (len(batch) - 1))


def check_size(rows: int, columns: int) -> None:
    """Refuse a table that is past a limit."""
    if rows > MAX_ROWS:
        raise InputError(f"The table has more than {MAX_ROWS:,} rows. Save a sample of them.")
    if columns > MAX_FILE_COLUMNS:
        raise InputError(f"The table has more than {MAX_FILE_COLUMNS:,} columns. Save fewer of them.")
    if rows * columns > MAX_CELLS:
        raise InputError(f"The table has more than {MAX_CELLS:,} cells. Save fewer rows or columns.")
