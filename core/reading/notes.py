"""What the user should be told about a column."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from core.data.source import Note
from core.data.table import Column
from core.reading.cells import Merges, clean
from core.reading.columns import Candidate, count_gaps

NINES = re.compile(r"(-9|99)9*(\.9+)?")


def merge_notes(column: Column, merges: Merges) -> list[Note]:
    """Where spellings that differ in more than padding became one level."""
    count = len(set(map(clean, merges)))
    return [Note("merged", column.name, count)] if count > len(column.levels) else []


def column_notes(read: Candidate, column: Column) -> Iterator[Note]:
    """For a column that is kept."""
    yield from merge_notes(column, read.spelling.merges)
    if read.limits:
        yield Note("limits", column.name, read.limits)
    if read.spelling.unit:
        yield Note("unit", column.name, shown=(read.spelling.unit,))
    if 2 * (gaps := count_gaps(column)) > len(column.values):
        yield Note("mostly_empty", column.name, gaps)
    known = np.unique(column.values[~np.isnan(column.values)])
    # A gap code is all nines, and lies far from the other values or is the only negative one.
    for end, rest in ((known[0], known[1:]), (known[-1], known[:-1])) if len(known) > 3 else ():
        is_apart = 2 * np.abs(rest - end).min() > rest[-1] - rest[0] or (end < -9 and rest[0] >= 0)
        if is_apart and NINES.fullmatch(code := f"{end:.12g}"):
            yield Note("gap_code", column.name, int((column.values == end).sum()), shown=(code,))


def encoding_note(texts: Sequence[str]) -> Note:
    """Shows those of the names and levels that are likeliest to be misread."""
    unsure = dict.fromkeys(text[:40] for text in texts if not text.isascii())
    likeliest = sorted(unsure, key=lambda text: re.sub("[çğıöşüÇĞİÖŞÜ]", "", text).isascii())
    return Note("encoding", shown=tuple(likeliest[:3]))
