"""A file's filled rows as text, stored by column."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from core.data.recipe import Dialect
from core.data.table import Ints
from core.errors import InputError
from core.reading.cells import clean
from core.reading.limits import MAX_CELLS, MAX_FILE_COLUMNS, MAX_ROWS

EDGE = 60  # rows at each end in which titles, the header and footnotes are looked for
BATCH = 200  # rows whose cells are held as separate strings at one time
BETWEEN = "\0"  # parts the cells of a column or a row; no cell holds it

Row = tuple[int, Sequence[str]]  # its number as a spreadsheet shows it, and its cells


@dataclass(frozen=True)
class Grid:
    """Each column is one joined string, which takes a fifth of the memory of a string for each cell."""

    packed: tuple[str, ...]
    numbers: Ints  # each row's number as a spreadsheet shows it
    widths: Ints  # each row's cells in the file; a short row is padded in `packed`
    edges: dict[int, str]  # the first and the last rows, joined; a merged cell stands here once
    dialect: Dialect
    sheet: str | None
    # What the file declares, with rows by number and columns by position:
    comments: Sequence[int] = ()  # rows that were skipped
    texts: Collection[int] = ()  # columns of categories
    durations: Collection[int] = ()  # columns, now in seconds
    merged: Collection[int] = ()  # columns that merged cells were spread in
    spans: Collection[int] = ()  # rows in which a merged cell spans columns
    unsaved: Sequence[tuple[int, int]] = ()  # each formula that has no value

    @property
    def head(self) -> range:
        return range(min(EDGE, len(self.numbers)))

    def row(self, at: int) -> list[str]:
        """The cleaned cells of one of the first or the last rows."""
        return list(map(clean, self.edges[at].split(BETWEEN)))

    def column(self, position: int, rows: slice) -> list[str]:
        """The cells of one column in a run of rows."""
        return self.packed[position].split(BETWEEN, -1 if rows.stop is None else rows.stop)[rows]

    def check_saved(self, positions: Collection[int], first: int, last: float) -> None:
        """Refuse a formula without a value in these columns, from one row number to another."""
        if cell := next((at for at in self.unsaved if first <= at[0] <= last and at[1] in positions), None):
            raise unsaved_error(*cell)


def unsaved_error(row: int, position: int) -> InputError:
    return InputError(
        f"A formula has no saved value, in cell {cell_name(row, position)}. Open the workbook in Excel or "
        "LibreOffice, and save it."
    )


def cell_name(row: int, position: int) -> str:
    """As a spreadsheet names it, such as AB7."""
    letters, rest = "", position + 1
    while rest:
        rest, letter = divmod(rest - 1, 26)
        letters = chr(65 + letter) + letters
    return f"{letters}{row}"


def filled_rows(rows: Iterable[Row]) -> Iterator[Row]:
    """The rows that hold anything, refused as soon as there are too many."""
    count = width = 0
    for row in rows:
        if any(map(clean, filter(None, row[1]))):
            count, width = count + 1, max(width, len(row[1]))
            check_size(count - EDGE, width)  # titles and the header are not data rows
            yield row


def pack(rows: Iterable[Row], dialect: Dialect, sheet: str | None = None) -> Grid:
    """Turn the filled rows into columns."""
    lines, numbers, widths = [], [], []
    for number, cells in filled_rows(rows):
        lines.append(BETWEEN.join(cells))
        numbers.append(number)
        widths.append(len(cells))
    if not lines:
        raise InputError(f'Sheet "{sheet}" is empty.' if sheet else "The file is empty.")
    width = max(widths)
    edges = {at: line for at, line in enumerate(lines) if not EDGE <= at < len(lines) - EDGE}
    parts = []  # (batches, columns)
    for at in range(0, len(lines), BATCH):
        batch = zip(lines[at : at + BATCH], widths[at : at + BATCH], strict=True)
        flat = BETWEEN.join(line + BETWEEN * (width - count) for line, count in batch).split(BETWEEN)
        parts.append([BETWEEN.join(flat[position::width]) for position in range(width)])
    del lines
    packed = tuple(map(BETWEEN.join, zip(*parts, strict=True)))
    return Grid(packed, np.array(numbers), np.array(widths), edges, dialect, sheet)


def check_size(rows: int, columns: int) -> None:
    """Refuse a table that is past a limit."""
    if rows > MAX_ROWS:
        raise InputError(f"The table has more than {MAX_ROWS:,} rows. Save a sample of them.")
    if columns > MAX_FILE_COLUMNS:
        raise InputError(f"The table has more than {MAX_FILE_COLUMNS:,} columns. Save fewer of them.")
    if rows * columns > MAX_CELLS:
        raise InputError(f"The table has more than {MAX_CELLS:,} cells. Save fewer rows or columns.")
