"""A user's file as a `Table`: bytes to a grid, the grid to a layout, then the label and each column."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress

import numpy as np

from core.data.names import find_column, quoted
from core.data.source import LeftOut, Request, Source
from core.data.table import Column, Floats, Ints, Table
from core.errors import InputError
from core.reading.cells import clean, read_levels
from core.reading.columns import check_keepable, finish, read_column, reason_to_leave
from core.reading.files import read_grid
from core.reading.grid import Grid
from core.reading.header import Layout, find_layout, other_sheet
from core.reading.label import find_labelled, read_label
from core.reading.limits import MAX_CELLS, MAX_COLUMNS
from core.reading.numbers import MARKS, DecimalHints


def read_table(request: Request) -> Table:
    """Read the file that the flags describe, or raise `InputError` with the cause and the remedy."""
    if request.decimal not in (None, *MARKS):
        raise InputError(f'--decimal takes comma or point, not "{request.decimal}".')
    grid = read_grid(request.path, "--data", request.sheet, request.encoding)
    layout = find_layout(grid, request)
    drop, keep = find_overrules(request, layout)
    target = layout.names[layout.target]

    label_cells = grid.column(layout.positions[layout.target], layout.body)
    check_header_repeats(grid, layout, label_cells)
    labelled = find_labelled(label_cells, target, other_sheet(grid))
    rows = grid.numbers[layout.body][labelled]
    wanted = None if labelled.all() else labelled.tolist()

    def cells(at: int) -> list[str]:
        column = grid.column(layout.positions[at], layout.body)
        return list(compress(column, wanted)) if wanted else column

    candidates = {
        at: read_column(name, cells(at), at in keep)
        for at, name in enumerate(layout.names)
        if at != layout.target
    }
    group = find_column(request.group, layout.names, "--group") if request.group else None
    if group == layout.target:
        raise InputError(f'"{target}" is the --target. Give --group the column that names the subjects.')
    proved = frozenset(mark for read in candidates.values() if read.numbers for mark in read.numbers.marks)
    hints = DecimalHints(MARKS.get(request.decimal or ""), proved, grid.delimiter)
    classes, labels = read_label(cells(layout.target), target, rows, hints)

    kept, left_out = [], []
    for at, candidate in candidates.items():
        if at == group:
            continue
        is_index = at == 0 and layout.unnamed_first
        reason = "dropped" if at in drop else reason_to_leave(candidate.column, is_index)
        if at in keep:
            check_keepable(layout.names[at], reason)
        if reason and at not in keep:
            left_out.append(LeftOut(layout.names[at], reason))
        else:
            kept.append(finish(candidate, rows, hints))
    columns = tuple(column for column, _, _ in kept)
    check_columns(columns, left_out)

    as_read = [labels.astype(np.float64), *(read.column.values for read in candidates.values())]
    source = Source(
        file=clean(request.path.name),
        sheet=grid.sheet,
        header_row=layout.header_row,
        rows=len(labelled),
        columns=len(layout.names),
        unlabelled=len(labelled) - len(rows),
        duplicates=count_duplicates(as_read),
        left_out=tuple(left_out),
        gaps=tuple(gaps for _, gaps, _ in kept if gaps.count),
        strays=tuple(strays for _, _, strays in kept if strays.count),
    )
    if group is None:
        return Table(columns, target, classes, labels, source)
    return Table(columns, target, classes, labels, source, layout.names[group], number_groups(cells(group)))


def number_groups(cells: Sequence[str]) -> Ints:
    """Each row's group, numbered by first appearance. A row with a gap is a group by itself."""
    levels, codes = read_levels(cells)
    seen: dict[int, int] = {}
    keys = (code if levels[code] else -1 - row for row, code in enumerate(codes.tolist()))
    return np.array([seen.setdefault(key, len(seen)) for key in keys], np.intp)


def find_overrules(request: Request, layout: Layout) -> tuple[set[int], set[int]]:
    """The columns named by --drop and by --keep."""
    drop = {find_column(name, layout.names, "--drop") for name in request.drop}
    keep = {find_column(name, layout.names, "--keep") for name in request.keep}
    if layout.target in drop:
        raise InputError(f'"{layout.names[layout.target]}" is the --target. Take it out of --drop.')
    if both := drop & keep:
        raise InputError(f'"{layout.names[min(both)]}" is in both --drop and --keep. Take it out of one.')
    return drop, keep


def check_header_repeats(grid: Grid, layout: Layout, label_cells: Sequence[str]) -> None:
    """Refuse a header that comes again among the rows, as in joined files, where it would become a class."""
    name = layout.names[layout.target]
    if layout.header_row is None or name not in label_cells:
        return
    row = layout.body.start + label_cells.index(name)
    cells = (clean(grid.column(position, slice(row, row + 1))[0]) for position in layout.positions)
    if 2 * sum(cell == name for cell, name in zip(cells, layout.names, strict=True)) > len(layout.names):
        raise InputError(f"Row {grid.numbers[row]} repeats the header. Remove it, and any other repeats.")


def check_columns(columns: Sequence[Column], left_out: Sequence[LeftOut]) -> None:
    """Refuse a table with no usable column, or too many once text is spread into 0/1 columns."""
    if not columns:
        reasons = Counter(left.reason.replace("_", " ") for left in left_out)
        found = ", ".join(f"{reason}: {count}" for reason, count in reasons.items()) or "there is no other"
        raise InputError(
            f"No usable column is left beside the label ({found}). Add columns of numbers or categories, "
            "or overrule a guess with --keep."
        )
    count, rows = sum(len(column.levels) or 1 for column in columns), len(columns[0].values)
    if count > MAX_COLUMNS or count * rows > MAX_CELLS:
        limit = f"{MAX_COLUMNS:,} columns" if count > MAX_COLUMNS else f"{MAX_CELLS:,} cells"
        widest = sorted((column for column in columns if column.levels), key=lambda c: -len(c.levels))[:3]
        advice = f", such as {quoted([column.name for column in widest])}" if widest else ""
        raise InputError(
            f"The table has {count:,} columns after encoding and {rows:,} rows, past the limit of {limit}. "
            f"Leave some out with --drop{advice}."
        )


def count_duplicates(columns: Sequence[Floats]) -> int:
    """The rows that repeat an earlier one."""
    matrix = np.stack(columns, axis=1)  # (rows, columns)
    matrix[np.isnan(matrix)] = np.nan  # gaps compare as bytes, so they need one bit pattern
    return len(matrix) - len({row.tobytes() for row in matrix})
