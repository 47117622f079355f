"""Rows that belong together, such as one subject's visits."""

import re
from collections.abc import Container, Iterable

import numpy as np

from core.data.names import fold
from core.data.table import GAP_LEVEL, Column, Ints
from core.errors import InputError

SUBJECT = re.compile(
    r"(subject|patient|participant|person|speaker|denek|hasta|katilimci|kişi)[\W_]*(id|no|number)?#?"
)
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


def find_subjects(columns: Iterable[Column], labels: Ints) -> str | None:
    """The likeliest column of subjects: its values repeat, and it is named so or each keeps one label."""
    classes = int(labels.max()) + 1
    by_chance = 1 - ((np.bincount(labels) / len(labels)) ** 2).sum()  # that two rows differ in label
    found = []
    for column in columns:
        filled = filled_rows(column)
        values, own = column.values[filled], labels[filled]
        if (values != np.floor(values)).any() or len(filled) < 0.1 * len(labels):
            continue
        distinct, first, place = np.unique(values, return_index=True, return_inverse=True)
        if not FEWEST <= len(distinct) <= len(values) / 2:
            continue
        expected = by_chance * (len(values) - len(distinct))
        keeps_label = expected >= 8 and (own != own[first][place]).sum() <= expected / 10
        # A measurement that decides the label, as age may, changes class only a few times along its values.
        changes = np.count_nonzero(np.diff(own[first]))
        is_measure = not (column.levels or ID.fullmatch(column.name)) and changes <= max(
            classes, len(distinct) / 6
        )
        is_named = SUBJECT.fullmatch(fold(column.name)) is not None
        if is_named or (keeps_label and not is_measure and len(distinct) >= 3 * classes):
            found.append((not is_named, len(distinct), column.name))
    return min(found)[2] if found else None
