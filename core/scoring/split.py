"""Dealing rows into training, validation and held-out sets."""

from dataclasses import dataclass, replace

import numpy as np

from core.data.design import FEWEST_REPEATS, FULL_REPEATS, TABLE_REPEATS, Design
from core.data.names import quoted
from core.data.streams import stream
from core.data.table import Ints, Table
from core.errors import InputError
from core.scoring.units import find_units, round_the_circle

FEWEST_IN_A_CLASS = 5  # rows or groups: the fewest that give every set one
STREAM = 90_000
STUDY_CELLS, STUDY_ROWS = 20_000_000, 100_000  # over all the re-splits, by default


@dataclass(frozen=True)
class Sets:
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


def count_repeats(table: Table, design: Design) -> int:
    """The re-splits that were asked for, or else fewer on a larger table."""
    if design.repeats is not None or table.source is None:
        return FULL_REPEATS if design.repeats is None else design.repeats
    rows, columns = len(table.labels), table.width
    cells = max(rows, columns) * columns  # the covariance matrix of a wide table outweighs the table
    return max(FEWEST_REPEATS, min(TABLE_REPEATS, STUDY_CELLS // cells, STUDY_ROWS // rows))


def evenly(count: int, most: int) -> list[int]:
    """At most `most` positions out of `count`, at even steps."""
    return [i * count // min(count, most) for i in range(min(count, most))]


def shuffled(count: int, seed: int, number: int) -> Ints:
    order = list(range(count))
    for i, draw in zip(range(count - 1, 0, -1), stream(seed + STREAM + number), strict=False):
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


def as_split(sets: Ints) -> Sets:
    """Each set is in file order, so that a file with a `set` column gives the same sums to the last bit."""
    return Sets(*(np.flatnonzero(sets == index) for index in range(3)))


def split_rows(count: int, seed: int, number: int) -> Sets:
    """Split `number` of a seed, with no regard to classes or groups. The lesson's own is 0."""
    return as_split(deal(shuffled(count, seed, number), np.zeros(count, np.intp)))


def first_turn(seed: int) -> float:
    """How far the circle of units has turned, as a part of one step, before the first cut."""
    return next(stream(seed + STREAM))


def deal_blocks(classes: Ints, turn: float) -> Ints:
    """Each unit's set. A class's units lie round a circle in file order, and `turn` moves the cuts."""
    return deal(round_the_circle(classes, np.arange(len(classes)), turn), np.zeros_like(classes))


def check_split(table: Table, design: Design, classes: Ints) -> None:
    """`classes` has that of each unit."""
    counts = dict(
        zip(table.classes, np.bincount(classes, minlength=len(table.classes)).tolist(), strict=True)
    )
    small = sorted((name for name in counts if counts[name] < FEWEST_IN_A_CLASS), key=counts.__getitem__)
    if small and design.stratify and design.split == "shuffled":
        unit = "rows" if table.groups is None else "groups (a group counts as its commonest class)"
        raise InputError(
            f'--stratify needs each class to have {FEWEST_IN_A_CLASS} {unit}, and "{small[0]}" has '
            f"{counts[small[0]]}. {f'Also too small: {quoted(small[1:])}. ' if small[1:] else ''}"
            "Merge or remove small classes, or leave --stratify out."
        )


def split_table(table: Table, design: Design, number: int = 0) -> Sets:
    """Split `number`, which parts no unit: a group, or in blocks identical rows, or a row."""
    dealt = find_units(table, design)
    units, classes = dealt.of_rows, dealt.classes
    check_split(table, design, classes)
    if design.split == "shuffled":
        return as_split(deal(shuffled(len(classes), design.seed, number), classes * design.stratify)[units])
    # With no re-splits, split 0 is where it would be by default.
    repeats = count_repeats(table, replace(design, repeats=design.repeats or None))
    return as_split(deal_blocks(classes, (number + first_turn(design.seed)) / repeats)[units])
