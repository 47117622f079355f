"""Columns that are one numbered series, in which scaling blows up the quiet ones. --no-scale does not."""

import re

import numpy as np

from core.data.design import Design
from core.data.table import Table, prepare
from core.pca.components import learn_scaling

FEWEST_IN_A_SERIES = 10  # numbered columns
UNEQUAL_SPREAD = 10  # the largest deviation over the median one


def one_unit(table: Table, design: Design) -> bool:
    if not design.scale or not table.source or table.source.header_row is None:
        return False
    stems = {
        None if column.levels else re.sub(r"\d+([.,]\d+)?", "0", column.name) for column in table.columns
    }
    if len(stems) > 1 or None in stems or len(table.columns) < FEWEST_IN_A_SERIES:
        return False
    deviations = learn_scaling(prepare(table, np.arange(table.length))[1])[0].deviation
    deviations = deviations[np.isfinite(deviations)]
    return bool(deviations.max() >= UNEQUAL_SPREAD * np.median(deviations))
