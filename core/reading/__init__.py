"""A user's file as a `Table`: bytes to a grid, the grid to a layout, then the label and each column."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, compress
from typing import NamedTuple

import numpy as np

from core.data.groups import by_stem, find_subjects, number_groups
from core.data.label import Classes
from core.data.names import find_column, fold, quoted
from core.data.screening import label_copies
from core.data.source import Gaps, LeftOut, Note, Reason, Recipe, Request, Source, Spelling, Strays
from core.data.table import GAP_LEVEL, Column, Floats, Table
from core.errors import InputError
from core.reading.cells import clean, read_levels
from core.reading.columns import Candidate, count_gaps, finish, read_columns, reason_to_leave
from core.reading.files import read_grid
from core.reading.header import Layout, find_layout
from core.reading.label import read_label
from core.reading.limits import MAX_CELLS, MAX_COLUMNS, MAX_NAME, MIN_ROWS
from core.reading.notes import column_notes, encoding_note, merge_notes
from core.reading.numbers import DECIMALS, DecimalHints


class Overrules(NamedTuple):
    """The columns that the flags name."""

    drop: set[str]
    keep: set[str]
    as_text: set[str]
    group: str | None


def read_table(request: Request) -> Table:
    """Read the file that the flags describe, or raise `InputError` with the cause and the remedy."""
    named = request.target if request.header else ""
    grid = read_grid(request.path, "--data", named, request.sheet, request.encoding)
    layout = find_layout(grid, request)
    check_lengths([grid.sheet or "", *layout.positions], "The name", "Shorten it.")
    flags = find_overrules(request, layout)
    needed = {at for name, at in layout.positions.items() if name not in flags.drop}
    grid.check_saved(needed, grid.numbers[layout.body.start], grid.numbers[layout.body.stop - 1])
    exact = flags.as_text | {name for name, at in layout.positions.items() if at in grid.texts}

    # The labelled rows.
    target, gaps = layout.target, frozenset(map(fold, request.gaps))
    written = grid.column(layout.positions[target], layout.body)
    _, classes = read_levels(target, written, gaps, target in exact)
    labelled = [classes[cell.strip()] != GAP_LEVEL for cell in written]
    rows = grid.numbers[layout.body][labelled]
    gap_labels = Counter(cell for cell in map(str.strip, written) if cell and classes[cell] == GAP_LEVEL)
    if len(rows) < MIN_ROWS:
        remedy = "give --as-text if a word such as NA is a class" if gap_labels else "add rows"
        raise InputError(
            f'Too few rows: {len(rows)} of {len(written)} have a label in "{target}", and {MIN_ROWS} '
            f"are needed. Choose another --target{' or --sheet' if grid.sheet else ''}, or {remedy}."
        )

    def cells(name: str) -> list[str]:
        column = grid.column(layout.positions[name], layout.body)
        return column if len(rows) == len(column) else list(compress(column, labelled))

    candidates = read_columns(layout.positions, cells, gaps, flags.keep, exact, request.decimal)
    is_listed = candidates.pop(target).lists > 0
    proved = frozenset(at for read in candidates.values() if read.numbers for at in read.numbers.decimals)
    hints = DecimalHints(DECIMALS.get(request.decimal or ""), proved, grid.dialect.separator)
    label, merges = read_label(target, cells(target), rows, hints, target in exact or is_listed)
    check_lengths(label.levels, "The class", "Shorten it, or choose another --target.")
    labels = label.values.astype(np.intp)
    spellings = {target: Spelling(merges=merges | dict.fromkeys(gap_labels, GAP_LEVEL))}
    notes = layout.notes + merge_notes(label, merges)
    if gap_labels:
        notes.append(Note("gap_labels", target, gap_labels.total(), shown=tuple(gap_labels)[:3]))

    # What is no feature: columns left out, the group, and copies of the label.
    reasons = {name: find_reason(read, flags, name == layout.row_names) for name, read in candidates.items()}
    free = [read.column for name, read in candidates.items() if name not in flags.keep | flags.drop]
    usable = [name for name in reasons if not reasons[name]]
    stems = (by_stem(column, flags.as_text) for column in free if [column.name] != usable)
    group, groups = flags.group or find_subjects(stems, labels), None
    if group:
        whole, _ = read_levels(group, cells(group), gaps, group in exact)
        groups = number_groups(subjects := by_stem(whole, flags.as_text))
        notes += [] if flags.group else [Note("group", group, int(groups.max()) + 1)]
        notes += [] if subjects is whole else [Note("group_stem", group, int(groups.max()) + 1)]
        del reasons[group]
    finished = {
        name: finish(candidates[name], cells(name), rows, hints, name in flags.keep)
        for name in usable
        if name != group
    }
    copies = label_copies([column for column, _ in finished.values()], labels) - flags.keep
    if len(copies) < len(finished):
        reasons |= dict.fromkeys(copies, "copy")

    columns, left_out, filled, strays = [], [], [], []
    for name, reason in reasons.items():
        read = candidates[name]
        if reason:
            left_out.append(LeftOut(name, reason))
            notes += merge_notes(read.column, read.spelling.merges) if reason == "constant" else []
            continue
        column, spellings[name] = finished[name]
        check_lengths(column.levels, f'In "{name[:60]}", the level', "Shorten it, or --drop the column.")
        columns.append(column)
        notes += column_notes(read, column, spellings[name], rows)
        notes += [Note("durations", name)] if layout.positions[name] in grid.durations else []
        if count := count_gaps(column):
            filled.append(Gaps(name, count, "level" if column.levels else "median"))
        if read.numbers and (stray_rows := rows[read.numbers.words].tolist()):
            strays.append(Strays(name, len(stray_rows), tuple(stray_rows[:5])))
    check_columns(columns, left_out)
    if grid.dialect.encoding == "cp1254" and not request.encoding:
        notes.append(encoding_note([*layout.positions, *chain(*(kept.levels for kept in (label, *columns)))]))

    recipe = Recipe(
        dialect=grid.dialect,
        first_row=int(grid.numbers[layout.body.start]),
        positions=layout.positions,
        spellings={name: spelling for name, spelling in spellings.items() if spelling != Spelling()},
        header_rows=layout.header_rows,
        gaps=request.gaps,
        merged=tuple(name for name, at in layout.positions.items() if at in grid.merged),
    )
    source = Source(
        file=clean(request.path.name),
        sheet=grid.sheet,
        header_row=layout.header_row,
        rows=len(labelled),
        columns=len(layout.positions),
        unlabelled=len(labelled) - len(rows),
        duplicates=count_duplicates([label.values, *(read.column.values for read in candidates.values())]),
        left_out=tuple(left_out),
        gaps=tuple(filled),
        strays=tuple(strays),
        notes=tuple(notes),
        recipe=recipe,
    )
    put_back = tuple(finished[left.column][0] for left in left_out if left.reason == "copy")
    return Table(tuple(columns), Classes(target, labels, label.levels), source, group, groups, put_back, rows)


def find_reason(read: Candidate, flags: Overrules, is_row_names: bool) -> Reason | None:
    """Why a column is left out by itself, once the flags have had their say."""
    if (name := read.column.name) in flags.drop:
        return "dropped"
    reason = reason_to_leave(read.column) or ("identifier" if is_row_names else None)
    if reason not in ("constant", "empty"):
        return None if name in flags.keep or name in flags.as_text else reason
    if name in flags.keep and (reason == "empty" or not count_gaps(read.column)):
        raise InputError(f'--keep cannot keep "{name}": it is {reason} in the labelled rows.')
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


def check_lengths(texts: Sequence[str], what: str, remedy: str) -> None:
    """Refuse a text that would reach a page, and is too long to set there."""
    if len(longest := max(texts, key=len, default="")) > MAX_NAME:
        raise InputError(f"{what} {quoted([longest])} has more than {MAX_NAME:,} characters. {remedy}")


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
        widest = max(columns, key=lambda column: len(column.levels)).name
        raise InputError(
            f"The table has {count:,} columns after encoding and {rows:,} rows, past the limit of "
            f'{MAX_COLUMNS:,} columns or {MAX_CELLS:,} cells. Leave some out with --drop, such as "{widest}".'
        )


def count_duplicates(columns: Sequence[Floats]) -> int:
    """The rows that repeat an earlier one."""
    matrix = np.stack(columns, axis=1)  # (rows, columns)
    matrix[np.isnan(matrix)] = np.nan  # gaps compare as bytes, so they need one bit pattern
    return len(matrix) - len({row.tobytes() for row in matrix})
