"""A file that has a sample in each column."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain

import numpy as np

from core.data.names import fold
from core.data.screening import ID_NAME
from core.data.source import Note, Request
from core.errors import InputError
from core.reading.cells import clean
from core.reading.grid import Grid, pack
from core.reading.header import count_cells, is_blank, is_prose
from core.reading.limits import MIN_ROWS
from core.reading.numbers import read_numbers

SAMPLE = "sample"


def transposed(grid: Grid, target: str | None) -> Grid:
    """Each column becomes a row, numbered as the column is. Titles, notes and a row counter stay behind."""
    grid.check_saved(range(len(grid.packed)), 0, np.inf)
    rows = table_rows(grid)
    first = names_column(grid, rows)
    corner, *names = grid.column(first, rows)
    if is_axis(names) and fold(clean(corner)) != fold(target or ""):
        corner = SAMPLE  # it names the axis below it, and not the samples' headings beside it
    samples = ((at + 1, grid.column(at, rows)) for at in range(first + 1, len(grid.packed)))
    turned = pack(chain([(first + 1, [corner, *names])], samples), grid.dialect, grid.sheet)
    check_even(grid, rows)
    return replace(turned, dialect=replace(grid.dialect, arff=False))


def table_rows(grid: Grid) -> slice:
    """From the first row that is no title to the last that is no note."""
    counts = {at: count_cells(grid, at) for at in grid.edges}
    half = np.quantile(list(counts.values()), 0.75) / 2
    # A row of few cells may be a variable with many gaps.
    rows = [at for at in counts if counts[at] > half or (counts[at] > 1 and not all_words(grid, at))]
    return slice(rows[0], rows[-1] + 1)


def all_words(grid: Grid, at: int) -> bool:
    return all(is_prose([cell]) for cell in grid.row(at) if cell) or grid.widths[at] < np.median(grid.widths)


def check_even(grid: Grid, rows: slice) -> None:
    """A short row would give its cells to the wrong samples."""
    widths = grid.widths[rows]
    usual = int(np.bincount(widths).argmax())
    if (odd := np.flatnonzero(widths != usual)).size:
        raise InputError(
            f"Row {grid.numbers[rows][odd[0]]} has {widths[odd[0]]} cells where {usual} are expected. "
            "Give every row a cell for each column."
        )


def names_column(grid: Grid, rows: slice) -> int:
    """The first filled column, or the next where that is an unnamed counter before an axis or names."""
    first = next(at for at in range(len(grid.packed)) if not is_blank(grid, at, rows))
    corner, *cells = map(clean, grid.column(first, rows))
    counts = any(cells == list(map(str, range(start, start + len(cells)))) for start in (0, 1))
    if corner or not counts or first + 1 == len(grid.packed):
        return first
    beside = grid.column(first + 1, rows)[1:]
    return first + (is_axis(beside) or is_names(beside))


def is_axis(cells: list[str]) -> bool:
    """Whether numbers go one way in nearly even steps, as wavelengths do."""
    steps = np.diff(read_numbers(cells).values)
    steps *= np.sign(steps[:1])
    return len(steps) > 2 and bool(0 < steps.max() < 2 * steps.min())


def is_names(cells: list[str]) -> bool:
    return 0 < len(set(cells)) == len(cells) and read_numbers(cells).words.mean() > 0.9


def sideways_notes(grid: Grid) -> list[Note]:
    """Where an axis that is no row counter runs down beside many columns of numbers."""
    if len(grid.packed) <= MIN_ROWS:
        return []
    rows = table_rows(grid)
    first = names_column(grid, rows)
    name, *cells = grid.column(first, rows)
    if not is_axis(cells) or clean(cells[0]) in ("0", "1"):
        return []
    others = (grid.column(at, rows)[1 : 1 + MIN_ROWS] for at in range(first + 1, len(grid.packed))[:MIN_ROWS])
    is_spectra = not ID_NAME.search(fold(name)) and all(read_numbers(own).is_numeric for own in others)
    return [Note("sideways", clean(name))] if is_spectra and clean(name) else []


@contextmanager
def offering_transpose(grid: Grid, request: Request) -> Iterator[None]:
    """Where a file is refused, and the label's name stands among names or an axis in its first column."""
    try:
        yield
    except InputError as error:
        if not request.target or not request.header or len(grid.packed) <= MIN_ROWS:
            raise
        rows = table_rows(grid)
        names = [fold(clean(cell)) for cell in grid.column(names_column(grid, rows), rows)]
        others = [name for name in names[1:] if name != fold(request.target)]
        if names.count(fold(request.target)) != 1 or not (is_names(others) or is_axis(others)):
            raise
        remedy = "a row, leave out" if request.transpose else "a column, give"
        raise InputError(f"{error} If each sample is {remedy} --transpose.") from None
