"""The comparison on fresh tables in which each column is read several times, with noise."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import cycle

import numpy as np

from core.data.design import COPIES_PER_COLUMN, Design
from core.data.table import Column
from core.evidence.comparison import Outcome, compare_all, held_out_marks, predict_with
from core.evidence.fitted import Case, fit_cases
from core.evidence.fresh import fresh_case
from core.evidence.results import Copies, NoiseLevel
from core.evidence.series import Series
from core.evidence.statistics import mean
from core.models.tree import tree_model

COPIED_TABLES = 50
NOISES = (0.0, 0.5, 1.0, 1.5)  # in standard deviations of the column


@dataclass(frozen=True)
class Copied:
    """One table at one noise."""

    outcome: Outcome
    averaged: Fraction  # the held-out accuracy of the tree on each column's mean reading


def noisy_cases(case: Case) -> Iterator[Case]:
    """The table at each noise. All are made from the same draws."""
    columns = case.table.columns
    names = [f"{column.name} {reading}" for column in columns for reading in range(COPIES_PER_COLUMN)]
    values = np.array([column.values for column in columns])
    values, deviations = (part.repeat(COPIES_PER_COLUMN, axis=0) for part in (values, values.std(axis=1)))
    # NumPy has frozen this generator's stream, and not that of default_rng.
    draws = np.random.RandomState(case.design.seed).standard_normal(values.shape[::-1]).T.copy()
    for noise in NOISES:
        readings = values + draws * (noise * deviations)[:, None]
        yield replace(case, table=replace(case.table, columns=tuple(map(Column, names, readings))))


def run_copies(names: Sequence[str], design: Design, numbers: range) -> list[Copied]:
    """Table by table, and within a table noise by noise."""
    width, tree = len(names), tree_model(2, design.depth)
    cases = [case for number in numbers for case in noisy_cases(fresh_case(names, design, number))]
    fits = fit_cases(cases, most=width)
    means = (
        (fitted, fitted.matrix.reshape(width, COPIES_PER_COLUMN, -1).mean(axis=1), [range(width)])
        for fitted in fits
    )
    # Without noise a column's readings are equal, and of equal columns a tree only ever reads the first.
    distinct = [
        fitted if noise else replace(fitted, matrix=fitted.matrix[::COPIES_PER_COLUMN])
        for fitted, noise in zip(fits, cycle(NOISES))
    ]
    pairs = zip(compare_all(distinct, tree, range(1, width + 1)), predict_with(tree, means), strict=True)
    return [Copied(item.outcome(), held_out_marks(item.fitted, averaged)[0]) for item, averaged in pairs]


def sum_up_copies(copied: Sequence[Copied]) -> Copies:
    levels = []
    for position, noise in enumerate(NOISES):
        tables = copied[position :: len(NOISES)]
        series = Series([table.outcome for table in tables], share_rows=False)
        averaged = float(mean(table.averaged for table in tables))
        levels.append(
            NoiseLevel(noise, series.raw_mean, series.chosen_k_mean, averaged, series.chosen_less_raw)
        )
    return Copies(len(copied) // len(NOISES), tuple(levels))
