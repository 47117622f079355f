"""What is never parted when rows are dealt: a group, identical rows, or a row."""

from dataclasses import dataclass

import numpy as np

from core.data.design import Design, Options, Unit
from core.data.table import Ints, Table
from core.errors import InputError

FEWEST_UNITS = 10


@dataclass(frozen=True)
class Units:
    of_rows: Ints  # each row's unit, numbered by first appearance
    classes: Ints  # each unit's commonest class. A number counts as one class.

    @classmethod
    def of(cls, of_rows: Ints, strata: Ints) -> "Units":
        return cls(of_rows, commonest_classes(strata, of_rows))

    def __len__(self) -> int:
        return len(self.classes)


def commonest_classes(labels: Ints, units: Ints) -> Ints:
    """Each unit's commonest class, the first on a tie."""
    pairs, counts = np.unique(units * (labels.max() + 1) + labels, return_counts=True)
    unit, label = np.divmod(pairs, labels.max() + 1)
    order = np.lexsort((label, -counts, unit))
    commonest: Ints = label[order][np.diff(unit[order], prepend=-1) > 0]
    return commonest


def kind_of_unit(table: Table, design: Design) -> Unit:
    """--split shuffled is the user's word that identical rows are separate cases."""
    if table.groups is not None:
        return table.grouped_as
    return "repeats" if design.split == "blocks" and table.repeats is not None else "row"


def find_units(table: Table, design: Design) -> Units:
    kind = kind_of_unit(table, design)
    joined = table.repeats if kind == "repeats" else table.groups
    units = Units.of(np.arange(table.length) if joined is None else joined, table.strata)
    if len(units) < FEWEST_UNITS:
        raise InputError(
            f'--group needs at least {FEWEST_UNITS} groups, and "{table.group}" has {len(units)}. '
            "Name a column with more values, or leave --group out."
            if kind == "group"
            else f"The rows are repeats of only {len(units)} others, and {FEWEST_UNITS} are needed. "
            "Add other rows, or give --split shuffled if each row is a case of its own."
        )
    return units


def options_of(table: Table, design: Design) -> Options:
    metrics = {"classes": design.metric, "number": "rmse"}
    return Options(
        metric=metrics[table.label.task] if table.label else "none",
        margin=design.margin,
        group=table.group,
        stratify=design.stratify,
        scale=design.scale,
        split=design.split,
        unit=kind_of_unit(table, design),
    )


def ranks_within(classes: Ints, order: Ints) -> Ints:
    """Each unit's position among those of its class, when all stand in this order."""
    ranks = np.empty(len(classes), np.intp)
    for label in np.unique(classes):
        members = order[classes[order] == label]
        ranks[members] = np.arange(len(members))
    return ranks


def round_the_circle(classes: Ints, order: Ints, turn: float) -> Ints:
    """The units by their places, where each class's lie evenly round a circle that `turn` has moved."""
    places = ((ranks_within(classes, order) + 0.5) / np.bincount(classes)[classes] + turn) % 1
    return np.lexsort((classes, places))
