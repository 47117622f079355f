"""The step after reading: what in a user's table is the group, and what only repeats the label."""

from core.analysis.leaks.copies import label_copies
from core.analysis.leaks.groups import by_stem, find_subjects, number_groups
from core.data.label import Classes
from core.data.source import Note
from core.data.table import Table
from core.reading.account import Reading


def screen(reading: Reading) -> Table:
    return without_copies(with_group(reading)).table


def with_group(reading: Reading) -> Reading:
    flags, name = reading.flags, reading.flags.group
    if not name and isinstance(reading.label, Classes):
        usable, spared = list(reading.features), flags.keep | flags.drop
        free = (column for column in reading.columns.values() if column.name not in spared)
        stems = (by_stem(column, flags.as_text) for column in free if [column.name] != usable)
        name = find_subjects(stems, reading.label.values)
    if not name:
        return reading
    whole = reading.as_levels(name)
    groups = number_groups(subjects := by_stem(whole, flags.as_text))
    notes = [] if flags.group else [Note("group", name, int(groups.max()) + 1)]
    notes += [] if subjects is whole else [Note("group_stem", name, int(groups.max()) + 1)]
    return reading.grouped(name, groups).noting(*notes)


def without_copies(reading: Reading) -> Reading:
    if not isinstance(reading.label, Classes):
        return reading
    columns = [feature.column for feature in reading.kept]
    copies = label_copies(columns, reading.label.values) - reading.flags.keep
    return reading.leaving(dict.fromkeys(copies, "copy")) if len(copies) < len(columns) else reading
