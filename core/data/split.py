"""Dealing rows into training, validation and held-out sets."""

from dataclasses import dataclass

import numpy as np

from core.data.design import Design
from core.data.names import quoted
from core.data.streams import stream
from core.data.table import Ints, Table
from core.errors import InputError

FEWEST_GROUPS = 10
FEWEST_IN_A_CLASS = 5  # rows or groups: the fewest that give every set one


@dataclass(frozen=True)
class Split:
    train: Ints
    validation: Ints
    test: Ints

    @property
    def unseen(self) -> Ints:
        """The validation rows, then the held-out ones."""
        return np.concatenate([self.validation, self.test])

    def set_names(self) -> dict[int, str]:
        """The set that each row falls in."""
        return {row: name for name, rows in vars(self).items() for row in rows.tolist()}


def shuffled(count: int, seed: int, number: int) -> Ints:
    order = list(range(count))
    for i, draw in zip(range(count - 1, 0, -1), stream(seed + 90000 + number), strict=False):
        j = int(draw * (i + 1))
        order[i], order[j] = order[j], order[i]
    return np.array(order)


def deal(order: Ints, strata: Ints) -> Ints:
    """Each item's set, from 0 to 2: three fifths of each stratum train, and the next fifth validates."""
    sets = np.empty(len(order), np.intp)
    for stratum in np.unique(strata):
        members = order[strata[order] == stratum]
        train, validation = 3 * len(members) // 5, len(members) // 5
        sets[members] = np.repeat([0, 1, 2], [train, validation, len(members) - train - validation])
    return sets


def as_split(sets: Ints) -> Split:
    """Each set is in file order, so that a file with a `set` column gives the same sums to the last bit."""
    return Split(*(np.flatnonzero(sets == index) for index in range(3)))


def split_rows(count: int, seed: int, number: int) -> Split:
    """Split `number` of a seed, with no regard to classes or groups. The lesson's own is 0."""
    return as_split(deal(shuffled(count, seed, number), np.zeros(count, np.intp)))


def commonest_classes(table: Table, groups: Ints) -> Ints:
    """Each group's commonest class, the first on a tie."""
    pairs, counts = np.unique(groups * len(table.classes) + table.labels, return_counts=True)
    group, label = np.divmod(pairs, len(table.classes))
    order = np.lexsort((label, -counts, group))
    commonest: Ints = label[order][np.diff(group[order], prepend=-1) > 0]
    return commonest


def strata_of(table: Table) -> Ints:
    """The class of each row, or of each group where there are groups."""
    return table.labels if table.groups is None else commonest_classes(table, table.groups)


def too_small_to_stratify(table: Table) -> dict[str, int]:
    counts = np.bincount(strata_of(table), minlength=len(table.classes)).tolist()
    return {
        name: count for name, count in zip(table.classes, counts, strict=True) if count < FEWEST_IN_A_CLASS
    }


def check_split(table: Table, design: Design) -> None:
    if table.groups is not None and (count := int(table.groups.max()) + 1) < FEWEST_GROUPS:
        raise InputError(
            f'--group needs at least {FEWEST_GROUPS} groups, and "{table.group}" has {count}. '
            "Name a column with more values, or leave --group out."
        )
    if design.stratify and (small := too_small_to_stratify(table)):
        unit = "rows" if table.groups is None else "groups (a group counts as its commonest class)"
        smallest = min(small, key=small.__getitem__)
        others = [name for name in small if name != smallest]
        raise InputError(
            f'--stratify needs each class to have {FEWEST_IN_A_CLASS} {unit}, and "{smallest}" has '
            f"{small[smallest]}. {f'Also too small: {quoted(others)}. ' if others else ''}"
            "Merge or remove small classes, or leave --stratify out."
        )


def split_table(table: Table, design: Design, number: int = 0) -> Split:
    """Split `number` of the design's seed, keeping each group whole and, if asked, the mix of classes."""
    check_split(table, design)
    strata = strata_of(table)
    sets = deal(shuffled(len(strata), design.seed, number), strata * design.stratify)
    return as_split(sets if table.groups is None else sets[table.groups])
