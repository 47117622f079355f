"""What the user should be told about a column."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from core.data.recipe import Numbers, Spelling
from core.data.screening import slipped_rows
from core.data.source import Note, NoteKind
from core.data.table import RARE_LEVEL, Column, Floats, Ints
from core.reading.cells import Merges, clean
from core.reading.columns import Candidate, count_gaps
from core.reading.numbers import read_numbers


def row_notes(kind: NoteKind, rows: Ints, column: str | None = None) -> list[Note]:
    """A note of these row numbers, if there are any."""
    return [Note(kind, column, len(rows), tuple(rows[:5].tolist()))] if len(rows) else []


def merge_notes(column: Column, merges: Merges) -> list[Note]:
    """Where spellings that differ in more than padding became one level."""
    count = len(set(map(clean, merges)))
    return [Note("merged", column.name, count)] if count > len(column.levels) else []


def number_notes(read: Candidate, values: Floats, spelling: Numbers, rows: Ints) -> Iterator[Note]:
    """For a column of numbers, or a label that is one."""
    parsed = read.parsed
    assert parsed
    name = read.column.name
    if parsed.limits:
        yield Note("limits", name, parsed.limits)
    if parsed.zeros:
        yield Note("zeros", name, len(parsed.zeros), shown=tuple(dict.fromkeys(parsed.zeros)))
    if parsed.unit:
        yield Note("unit", name, shown=(parsed.unit,))
    if spelling.tick is not None:
        yield Note("one_or_blank", name, count_gaps(read.column))
    if spelling.decimal_above is not None:
        yield from row_notes("mixed_marks", rows[~np.isnan(parsed.numbers.fractions)], name)
    yield from row_notes("slipped", rows[slipped_rows(values)], name)


def column_notes(read: Candidate, column: Column, spelling: Spelling, rows: Ints) -> Iterator[Note]:
    """For a column that is kept."""
    yield from merge_notes(read.column, read.merges)
    if RARE_LEVEL in column.levels:
        yield from row_notes(
            "rare_levels", rows[column.values == column.levels.index(RARE_LEVEL)], column.name
        )
        cells = [read.column.levels[int(at)] for at in read.column.values]
        if not read.exact and (numbers := read_numbers(cells)).count > numbers.words.sum():
            yield Note("rare_among_numbers", column.name)
    if isinstance(spelling, Numbers):
        yield from number_notes(read, column.values, spelling, rows)
    if read.lists:
        yield Note("lists", column.name, read.lists)
    if 2 * (gaps := count_gaps(column)) > len(column.values) and len(column.levels) != 2:
        yield Note("mostly_empty", column.name, gaps)
    for code in spelling.gap_codes if isinstance(spelling, Numbers) else ():
        yield Note("gap_code", column.name, int((read.column.values == code).sum()), shown=(f"{code:.15g}",))


def encoding_note(texts: Sequence[str]) -> Note:
    """Shows those of the names and levels that are likeliest to be misread."""
    unsure = dict.fromkeys(text[:40] for text in texts if not text.isascii())
    likeliest = sorted(unsure, key=lambda text: re.sub("[çğıöşüÇĞİÖŞÜ]", "", text).isascii())
    return Note("encoding", shown=tuple(likeliest[:3]))
