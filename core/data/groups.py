"""Rows that belong together, such as one subject's visits."""

import re
from collections.abc import Sequence

import numpy as np

from core.data.names import fold
from core.data.source import Note
from core.data.table import GAP_LEVEL, Column, Ints

SUBJECT = re.compile(
    r"(subject|patient|participant|person|speaker|denek|hasta|katilimci|kişi)[\W_]*(id|no)?#?"
)
ID = re.compile(r".*([\W_](id|ID|no|No|NO)|Id|ID)|(?i:id)")
FEWEST = 10  # as --group needs


def number_groups(column: Column) -> Ints:
    """Each row's group, numbered by first appearance. A row with a gap is a group by itself."""
    seen: dict[int, int] = {}
    codes = column.values.astype(np.intp).tolist()
    keys = (code if column.levels[code] != GAP_LEVEL else -1 - row for row, code in enumerate(codes))
    return np.array([seen.setdefault(key, len(seen)) for key in keys], np.intp)


def likely_group(columns: Sequence[Column], labels: Ints) -> list[Note]:
    """The likeliest column of subjects: its values repeat, and it is named so or each keeps one label."""
    by_chance = 1 - ((np.bincount(labels) / len(labels)) ** 2).sum()  # that two rows differ in label
    found = []
    for column in columns:
        known = (
            column.values >= (GAP_LEVEL in column.levels[:1]) if column.levels else ~np.isnan(column.values)
        )
        values, own = column.values[known], labels[known]
        if (values != np.floor(values)).any():
            continue
        distinct, first, place = np.unique(values, return_index=True, return_inverse=True)
        if not FEWEST <= len(distinct) <= len(values) / 2:
            continue
        expected = by_chance * (len(values) - len(distinct))
        keeps_label = expected >= 8 and (own != own[first][place]).sum() <= expected / 10
        # A measurement that decides the label, as age may, changes class only a few times along its values.
        is_measure = not column.levels and np.count_nonzero(np.diff(own[first])) <= max(
            labels.max() + 1, len(distinct) / 6
        )
        is_named = SUBJECT.fullmatch(fold(column.name)) is not None
        if is_named or (keeps_label and (not is_measure or ID.fullmatch(column.name))):
            found.append((not is_named, len(distinct), column.name))
    return [Note("group", name, count) for _, count, name in sorted(found)[:1]]
