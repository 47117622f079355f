"""A user's file as a `Table`: bytes to a grid, the grid to a layout, then the label and each column."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.data.names import find_column, fold
from core.data.source import Note, Reason, Recipe, Request, Source, Strays
from core.data.table import Column, Floats, Table
from core.errors import InputError
from core.reading.account import Feature, Overrules, Reading
from core.reading.body import Body
from core.reading.cells import clean, read_levels
from core.reading.columns import Candidate, count_gaps, finish, names_rows, reason_to_leave
from core.reading.files import read_grid
from core.reading.header import Layout, find_layout
from core.reading.label import read_labelled, without_label
from core.reading.limits import check_lengths
from core.reading.notes import column_notes, merge_notes
from core.reading.numbers import DecimalHints
from core.reading.sideways import offering_transpose, sideways_notes, transposed


def read_table(request: Request) -> Table:
    """The table as read, before any leak is looked for."""
    return read_file(request).table


def read_file(request: Request) -> Reading:
    """Read the file that the flags describe, or raise `InputError` with the cause and the remedy."""
    named = (request.target or "") if request.header else ""
    grid = read_grid(request.path, "--data", named, request.sheet, request.encoding)
    grid = transposed(grid) if request.transpose else grid
    with offering_transpose(grid, request):
        layout = find_layout(grid, request)
    check_lengths([grid.sheet or "", *layout.positions], "The name", "Shorten it.")
    flags = find_overrules(request, layout)
    needed = {at for name, at in layout.positions.items() if name not in flags.drop}
    grid.check_saved(needed, grid.numbers[layout.body.start], grid.numbers[layout.body.stop - 1])
    whole = Body(
        grid=grid,
        positions=layout.positions,
        span=layout.body,
        gaps=frozenset(map(fold, request.gaps)),
        keep=flags.keep,
        exact=flags.as_text | {name for name, at in layout.positions.items() if at in grid.texts},
        decimal=request.decimal,
    )
    found = read_labelled(whole, layout.target, request.task) if layout.target else without_label(whole)
    body, hints = found.body, found.body.hints(layout.target)
    candidates = {name: read for name, read in body.candidates.items() if name != layout.target}

    guesses = {name: guess_reason(read, name == layout.row_names) for name, read in candidates.items()}
    reasons = {name: why for name in guesses if (why := overruled(candidates[name], guesses[name], flags))}
    notes = layout.notes + found.notes + ([] if request.transpose or found.label else sideways_notes(grid))
    for name in (name for name, reason in reasons.items() if reason == "constant"):
        notes += merge_notes(candidates[name].column, candidates[name].spelling.merges)
    if grid.dialect.encoding == "cp1254" and not request.encoding:
        notes.append(Note("encoding"))
    values = [read.column.values for read in candidates.values()]
    source = Source(
        file=clean(request.path.name),
        sheet=grid.sheet,
        transposed=request.transpose,
        header_row=layout.header_row,
        rows=len(whole.rows),
        columns=len(layout.positions),
        unlabelled=len(whole.rows) - len(body.rows),
        duplicates=count_duplicates([found.label.values.astype(float), *values] if found.label else values),
        left_out=(),
        gaps=(),
        strays=(),
        notes=tuple(notes),
        recipe=Recipe(
            dialect=grid.dialect,
            first_row=int(whole.rows[0]),
            positions=layout.positions,
            spellings={layout.target: found.spelling} if layout.target else {},
            header_rows=layout.header_rows,
            gaps=request.gaps,
            merged=tuple(name for name, at in layout.positions.items() if at in grid.merged),
        ),
    )
    identifiers = [name for name in reasons if names_rows(candidates[name].column, guesses[name])]
    # The function must not hold on to the parsed columns, which are much of the memory.
    text = replace(body)

    def as_levels(name: str) -> Column:
        return read_levels(name, text.cells(name), text.gaps, name in text.exact)[0]

    return Reading(
        label=found.label,
        rows=body.rows,
        flags=flags,
        columns={name: read.column for name, read in candidates.items()},
        as_levels=as_levels,
        features={
            name: feature(body, name, hints)
            for name in candidates
            if name not in reasons and name != flags.group
        },
        reasons=reasons,
        identifiers=tuple(read_levels(name, body.cells(name), (), True)[0] for name in identifiers),
        source=source,
    )


def feature(body: Body, name: str, hints: DecimalHints) -> Feature:
    read, rows = body.candidates[name], body.rows
    column, spelling = finish(read, body.cells(name), rows, hints, name in body.keep)
    notes = list(column_notes(read, column, spelling, rows))
    notes += [Note("durations", name)] if body.positions[name] in body.grid.durations else []
    words = rows[read.numbers.words].tolist() if read.numbers else []
    return Feature(
        column, spelling, tuple(notes), Strays(name, len(words), tuple(words[:5])) if words else None
    )


def guess_reason(read: Candidate, is_row_names: bool) -> Reason | None:
    return reason_to_leave(read.column) or ("identifier" if is_row_names else None)


def overruled(read: Candidate, reason: Reason | None, flags: Overrules) -> Reason | None:
    """Why a column is left out by itself, once the flags have had their say."""
    if (name := read.column.name) in flags.drop:
        return "dropped"
    if reason not in ("constant", "empty"):
        return None if name in flags.keep or name in flags.as_text else reason
    if name in flags.keep and (reason == "empty" or not count_gaps(read.column)):
        raise InputError(f'--keep cannot keep "{name}": it is {reason} in the rows that are used.')
    return None if name in flags.keep else reason


def find_overrules(request: Request, layout: Layout) -> Overrules:
    """The columns named by --drop, --keep, --as-text and --group."""
    names = list(layout.positions)
    flags = {"drop": request.drop, "keep": request.keep, "as-text": request.as_text, "group": [request.group]}
    drop, keep, as_text, group = (
        {names[find_column(name, names, f"--{flag}")] for name in flags[flag] if name} for flag in flags
    )
    if layout.target in drop | group:
        raise InputError(f'"{layout.target}" is the --target. Take it out of --drop or --group.')
    if both := keep & (drop | group):
        raise InputError(f'"{min(both)}" is in both --keep and --drop or --group. Take it out of one.')
    return Overrules(drop, keep, as_text, min(group, default=None))


def count_duplicates(columns: Sequence[Floats]) -> int:
    """The rows that repeat an earlier one."""
    matrix = np.stack(columns, axis=1)  # (rows, columns)
    matrix[np.isnan(matrix)] = np.nan  # gaps compare as bytes, so they need one bit pattern
    return len(matrix) - len({row.tobytes() for row in matrix})
