"""A user's file as a `Table`: bytes to a grid, the grid to a layout, then the label and each column."""

from collections.abc import Sequence
from dataclasses import fields, replace

import numpy as np
from msgspec import structs

from core.data.names import find_column, fold
from core.data.recipe import Numbers, Recipe
from core.data.source import Note, Reason, Request, Source, Strays
from core.data.table import Column, Floats
from core.errors import InputError
from core.reading.account import Feature, Overrules, Reading
from core.reading.body import Body
from core.reading.cells import clean, read_levels
from core.reading.columns import Candidate, count_gaps, finish, names_rows, rare_levels, reason_to_leave
from core.reading.files import read_grid
from core.reading.grid import Grid
from core.reading.header import Layout, find_layout
from core.reading.label import read_labelled, without_label
from core.reading.limits import check_lengths
from core.reading.notes import column_notes, merge_notes
from core.reading.numbers import DecimalHints
from core.reading.sideways import offering_transpose, sideways_notes, transposed
from core.reading.spoiled import check_spoiled


def open_grid(request: Request) -> Grid:
    named = (request.target or "") if request.header else ""
    grid = read_grid(request.path, "--data", named, request.sheet, request.encoding)
    return transposed(grid, request.target) if request.transpose else grid


def read_file(request: Request) -> Reading:
    """Read the file that the flags describe, or raise `InputError` with the cause and the remedy."""
    grid = open_grid(request)
    with offering_transpose(grid, request):
        return read_body(grid, find_layout(grid, request), request)


def read_body(grid: Grid, layout: Layout, request: Request) -> Reading:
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

    for name, read in candidates.items():
        is_spared = name in flags.drop | flags.keep | body.exact or name in (flags.group, *layout.declared)
        if not is_spared and (not read.numbers or read.numbers.words.any()):
            check_spoiled(name, body.cells(name), body.rows, is_label=False)

    guesses = {name: guess_reason(read, name == layout.row_names) for name, read in candidates.items()}
    reasons = {name: why for name in guesses if (why := overruled(candidates[name], guesses[name], flags))}
    reasons |= dict.fromkeys(layout.declared & candidates.keys() - flags.keep - flags.drop, "declared")
    notes = layout.notes + found.notes + ([] if request.transpose or found.label else sideways_notes(grid))
    for name in (name for name, reason in reasons.items() if reason == "constant"):
        notes += merge_notes(candidates[name].column, candidates[name].merges)
    if grid.dialect.encoding == "cp1254" and not request.encoding:
        notes.append(Note("encoding"))
    identifiers = tuple(name for name in reasons if names_rows(candidates[name].column, guesses[name]))
    values = [read.column.values for read in candidates.values()]
    source = Source(
        file=clean(request.path.name),
        sheet=grid.sheet,
        transposed=request.transpose,
        header_row=layout.header_row,
        rows=len(whole.rows),
        columns=len(layout.positions),
        unlabelled=len(whole.rows)
        - len(body.rows)
        - sum(at.count for at in notes if at.kind == "rare_classes"),
        duplicates=count_duplicates([found.label.values.astype(float), *values] if found.label else values),
        left_out=(),
        gaps=(),
        strays=(),
        notes=tuple(notes),
        recipe=Recipe(
            columns={},
            target=layout.target,
            label=found.spelling,
            identifiers=identifiers,
            flags=given_flags(request, layout),
            dialect=grid.dialect,
            width=max(layout.positions.values()) + 1,
            row_names=layout.row_names is not None,
        ),
    )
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
    if isinstance(spelling, Numbers) and body.positions[name] in body.grid.durations:
        notes.append(Note("durations", name))
        spelling = structs.replace(spelling, durations=True)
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
        reason = None if name in flags.as_text else reason
        is_rare = read.column.levels and all(rare_levels(read.column))
        return None if name in flags.keep else reason or ("rare" if is_rare else None)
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


def given_flags(request: Request, layout: Layout) -> dict[str, str | bool | tuple[str, ...]]:
    """Those that differ from the usual, with the label as the file spells it."""
    own = vars(replace(request, target=layout.target))
    return {item.name: own[item.name] for item in fields(Request)[1:] if own[item.name] != item.default}


def count_duplicates(columns: Sequence[Floats]) -> int:
    """The rows that repeat an earlier one."""
    matrix = np.stack(columns, axis=1)  # (rows, columns)
    matrix[np.isnan(matrix)] = np.nan  # gaps compare as bytes, so they need one bit pattern
    return len(matrix) - len({row.tobytes() for row in matrix})
