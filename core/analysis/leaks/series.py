"""Columns beside a numbered series, such as a spectrum. They describe the samples, and are left out.

A model of a spectrum is meant to spare the laboratory, so it must not read the laboratory's other results.
One that marks the rows of each sample becomes the group. --keep overrules.
"""

import numpy as np

from core.analysis.leaks.groups import find_subjects, grouping
from core.data.series import numbered_series
from core.data.table import Column, Floats
from core.pca.components import learn_scaling
from core.reading.account import Reading
from core.scoring.split import evenly

PAIRS = 200  # of neighbouring columns, that are looked at
SMOOTH = 0.9  # their median correlation


def series_of(reading: Reading) -> set[str]:
    """Without a header, the columns' numbers are only their places."""
    names = [name for name in reading.features if name != reading.group]
    return set(numbered_series(names)) if reading.source.header_row else set()


def correlation(one: Floats, other: Floats) -> float:
    """Over the rows that both have. It is 0 where either is constant."""
    both = np.array([one, other])[:, np.isfinite(one + other)]
    return float(learn_scaling(both)[1].prod(axis=1).mean()) if both.size else 0.0


def curve_of(reading: Reading) -> set[str]:
    """The series, if it is smooth. No few points of a curve are a copy of the label: all of it shows that."""
    members = series_of(reading)
    columns = [own.column.values for name, own in reading.features.items() if name in members]
    alike = [correlation(columns[at], columns[at + 1]) for at in evenly(len(columns) - 1, PAIRS)]
    return members if alike and np.median(alike) >= SMOOTH else set()


def as_ranks(column: Column) -> Column:
    """A sample's laboratory value marks its rows as well as its name does."""
    ranks = np.unique(column.values, return_inverse=True)[1]
    return Column(column.name, np.where(np.isnan(column.values), np.nan, ranks), column.levels)


def leave_descriptions(reading: Reading) -> Reading:
    if not (members := series_of(reading)):
        return reading
    spared = members | reading.flags.keep
    others = [own.column for own in reading.kept if own.column.name not in spared]
    if reading.label and not reading.group and (name := find_subjects(map(as_ranks, others), reading.label)):
        reading = grouping(reading, name, "sample_group")
    return reading.leaving({column.name: "series" for column in others if column.name != reading.group})
