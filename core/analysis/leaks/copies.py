"""What is done with the label's copies: they are left out, unless no column would remain.

--keep overrules.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from core.analysis.leaks.series import curve_of
from core.data.label import Label
from core.data.source import Note, NoteKind
from core.data.table import Column
from core.reading.account import Reading


class CopyRule(NamedTuple):
    find: Callable[[Sequence[Column], Label], set[str]]
    told_as: NoteKind | None  # how it copies the label, where that needs saying
    spares_curve: bool = False


def leave_copies(reading: Reading, rules: Sequence[CopyRule]) -> Reading:
    """A column is told of by the first rule that finds it."""
    if not reading.label:
        return reading
    columns, curve = [feature.column for feature in reading.kept], curve_of(reading)
    found: dict[str, CopyRule] = {}
    for rule in rules:
        tried = [column for column in columns if not (rule.spares_curve and column.name in curve)]
        names = rule.find(tried, reading.label) - found.keys()
        found |= {column.name: rule for column in columns if column.name in names}
    copies = {name: rule.told_as for name, rule in found.items() if name not in reading.flags.keep}
    if len(copies) == len(columns):
        # Outright copies still go, if there are other kinds to stay.
        staying = [name for name, kind in copies.items() if kind] or list(copies)
        reading = reading.noting(*(Note("only_copies", name) for name in staying))
        copies = {name: kind for name, kind in copies.items() if name not in staying}
    notes = (Note(kind, name) for name, kind in copies.items() if kind)
    return reading.leaving(dict.fromkeys(copies, "copy")).noting(*notes)
