"""Signs that a table's figures may mislead."""

import re
from collections.abc import Sequence

import numpy as np

from core.data.table import Column, Table
from core.lesson.fitted import Fitted
from core.lesson.results import Giveaway, Score, TooGood, Warnings
from core.scoring.split import Sets

GIVEAWAY_ERRORS = 0.1  # of the errors that the baseline makes
TOO_GOOD_ERRORS = 0.03  # likewise
LEANS_ON = 0.8  # the part of the tree's split usage that the named columns make up
MOST_NAMED = 4
FEWEST_IN_A_SERIES = 10  # numbered columns
UNEQUAL_SPREAD = 10  # the largest deviation over the median one


def errors_alone(column: Column, table: Table, split: Sets) -> int:
    """The unseen rows missed by answering with the commonest class of the nearest training value."""
    values = np.nan_to_num(column.values, nan=-1e300)  # a gap is a value of its own
    known, place = np.unique(values[split.train], return_inverse=True)
    classes = len(table.classes)
    tally = np.bincount(place * classes + table.labels[split.train], minlength=len(known) * classes)
    nearest = np.searchsorted((known[:-1] + known[1:]) / 2, values[split.unseen])
    return int(
        np.count_nonzero(tally.reshape(-1, classes).argmax(axis=1)[nearest] != table.labels[split.unseen])
    )


def constant_errors(table: Table, split: Sets) -> int:
    """The unseen rows that the best constant answer misses."""
    unseen = table.labels[split.unseen]
    return len(unseen) - int(np.bincount(unseen).max())


def giveaways(table: Table, split: Sets) -> tuple[Giveaway, ...]:
    unseen, allowed = split.unseen, GIVEAWAY_ERRORS * constant_errors(table, split)
    errors = ((column.name, errors_alone(column, table, split)) for column in table.columns)
    return tuple(
        Giveaway(name, 1 - count / len(unseen)) for name, count in errors if allowed and count <= allowed
    )


def too_good(fitted: Fitted, raw: Score, usage: Sequence[float]) -> TooGood | None:
    split = fitted.split
    errors = len(split.unseen) - raw.right - round(raw.validation * len(split.validation))
    # One error is added, so that a clean sheet on a handful of rows is not enough.
    if errors + 1 > TOO_GOOD_ERRORS * constant_errors(fitted.table, split):
        return None
    by_column: dict[str, float] = {}
    for (name, _), part in zip(fitted.origins, usage, strict=True):
        by_column[name] = by_column.get(name, 0.0) + part
    names = sorted(by_column, key=lambda name: -by_column[name])
    needed = int(np.searchsorted(np.cumsum([by_column[name] for name in names]), LEANS_ON)) + 1
    named = [name for name in names[: min(max(needed, 2), MOST_NAMED)] if by_column[name]]
    return TooGood(1 - errors / len(split.unseen), tuple(named))


def one_unit(fitted: Fitted) -> bool:
    """Whether the columns are one numbered series, in which scaling would blow up the quiet ones."""
    table = fitted.table
    if not fitted.design.scale or not table.source or table.source.header_row is None:
        return False
    stems = {re.sub(r"\d+([.,]\d+)?", "0", name) if level is None else None for name, level in fitted.origins}
    if len(stems) > 1 or None in stems or len(table.columns) < FEWEST_IN_A_SERIES:
        return False
    deviations = fitted.components.scaling.deviation
    deviations = deviations[np.isfinite(deviations)]
    return bool(deviations.max() >= UNEQUAL_SPREAD * np.median(deviations))


def warnings(fitted: Fitted, raw: Score, chosen: Score, usage: Sequence[float]) -> Warnings:
    """`usage` is the raw tree's split usage."""
    table, split = fitted.table, fitted.split
    in_sets = [np.bincount(table.labels[rows], minlength=len(table.classes)) for rows in vars(split).values()]
    rare, baseline = np.flatnonzero(np.min(in_sets, axis=0) == 0), int(in_sets[2][fitted.majority])
    alone = giveaways(table, split)
    return Warnings(
        giveaways=alone,
        rare_classes=tuple(rare.tolist()),
        raw_not_above_baseline=raw.right <= baseline,
        chosen_not_above_baseline=chosen.right <= baseline,
        too_good=None if alone else too_good(fitted, raw, usage),
        one_unit=one_unit(fitted),
    )
