"""A column of subjects, each with several rows. It is the group: no feature, and its rows are never parted.

--group names another. --keep makes it a feature, and --drop ignores it.
"""

import re
from collections.abc import Container, Iterable, Iterator

import numpy as np

from core.data.label import Classes, Label
from core.data.names import fold
from core.data.source import Note, NoteKind
from core.data.table import GAP_LEVEL, Column, Floats, Ints
from core.errors import InputError
from core.reading.account import Reading

PEOPLE = "subject|patient|participant|person|speaker|denek|hasta|katilimci|kişi"
SUBJECT = re.compile(rf"({PEOPLE})[\W_]*(id|no|number)?#?")
ID = re.compile(r".*([\W_](?i:id|no|number)|Id|ID|Number)|(?i:id)")
READING = re.compile(r"(?<=.)[-_.]\d+$")  # which of a subject's readings a row is, as in 309_3
FEWEST = 10  # groups, as a split needs


def filled_rows(column: Column) -> Ints:
    """The rows that have a value."""
    gaps = column.values < (GAP_LEVEL in column.levels[:1]) if column.levels else np.isnan(column.values)
    return np.flatnonzero(~gaps)


def by_stem(column: Column, as_text: Container[str] = ()) -> Column:
    """Text that is mostly distinct, without endings such as _3. Ids such as P-1 and P-2 stay whole."""
    if column.name in as_text or 2 * len(column.levels) <= len(filled_rows(column)):
        return column
    stems, place = np.unique(
        np.array([READING.sub("", at) for at in column.levels], object), return_inverse=True
    )
    if not FEWEST <= len(stems) < len(column.levels):
        return column
    return Column(column.name, place[column.values.astype(np.intp)].astype(np.float64), tuple(stems))


def number_groups(column: Column) -> Ints:
    """Each row's group, numbered by first appearance. A row with a gap is a group by itself."""
    keys, filled = -1.0 - np.arange(len(column.values)), filled_rows(column)
    keys[filled] = column.values[filled]
    seen: dict[float, int] = {}
    groups = np.array([seen.setdefault(key, len(seen)) for key in keys.tolist()], np.intp)
    if (alone := int((np.bincount(groups) == 1).sum())) > 0.95 * len(groups):
        raise InputError(
            f'--group "{column.name}" leaves {alone:,} of {len(groups):,} rows alone, so it keeps nothing '
            "together. Name a column whose values repeat, or leave --group out."
        )
    return groups


def follows_smoothly(labels: Floats | Ints, label: Label) -> bool:
    """Whether these labels, in the order of a column's values, seldom change class or direction.

    A measurement that decides the label does that, as age may. Subjects do not.
    """
    steps = np.diff(labels)
    changes = steps if isinstance(label, Classes) else np.diff(np.sign(steps[steps != 0]))
    return bool(np.count_nonzero(changes) <= max(len(label.classes), len(labels) / 6))


def find_subjects(columns: Iterable[Column], label: Label) -> str | None:
    """The likeliest column of subjects: its values repeat, and it is named so or each keeps one label."""
    shares = np.unique(label.values, return_counts=True)[1] / len(label.values)
    by_chance = 1 - (shares**2).sum()  # that two rows differ in label
    found = []
    for column in columns:
        filled = filled_rows(column)
        values, own = column.values[filled], label.values[filled]
        if (values != np.floor(values)).any() or len(filled) < 0.1 * len(label.values):
            continue
        distinct, first, place = np.unique(values, return_index=True, return_inverse=True)
        if not FEWEST <= len(distinct) <= len(values) / 2:
            continue
        expected = by_chance * (len(values) - len(distinct))
        keeps_label = expected >= 8 and (own != own[first][place]).sum() <= expected / 10
        is_measure = not (column.levels or ID.fullmatch(column.name)) and follows_smoothly(own[first], label)
        is_named = SUBJECT.fullmatch(fold(column.name)) is not None
        if is_named or (keeps_label and not is_measure and len(distinct) >= 3 * len(label.classes)):
            found.append((not is_named, len(distinct), column.name))
    return min(found)[2] if found else None


def free_columns(reading: Reading) -> Iterator[Column]:
    """Those that a rule may take for the group: no flag names them, and another feature would remain."""
    flags, usable = reading.flags, [feature.column.name for feature in reading.kept]
    spared = flags.keep | flags.drop | (set() if usable[1:] else set(usable))
    return (by_stem(column, flags.as_text) for name, column in reading.columns.items() if name not in spared)


def grouping(reading: Reading, name: str, told_as: NoteKind | None) -> Reading:
    whole = reading.as_levels(name)
    groups = number_groups(subjects := by_stem(whole, reading.flags.as_text))
    notes = [Note(told_as, name, int(groups.max()) + 1)] if told_as else []
    notes += [] if subjects is whole else [Note("group_stem", name, int(groups.max()) + 1)]
    return reading.grouped(name, groups).noting(*notes)


def take_subjects(reading: Reading) -> Reading:
    if reading.flags.group:
        return grouping(reading, reading.flags.group, None)
    name = reading.label and find_subjects(free_columns(reading), reading.label)
    return grouping(reading, name, "group") if name else reading
