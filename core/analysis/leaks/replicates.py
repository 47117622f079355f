"""Samples of known value that were each measured several times. A sample's rows are never parted.

A model would otherwise score by recognising the sample. --split shuffled overrules.
"""

from dataclasses import replace

import numpy as np

from core.data.design import Design
from core.data.label import Number
from core.data.table import Table, number_rows
from core.scoring.units import FEWEST_UNITS


def join_replicates(table: Table, design: Design) -> Table:
    """Where every value of the label stands equally often, its rows are a group that no column names."""
    if not isinstance(table.label, Number) or table.groups is not None or design.split == "shuffled":
        return table
    samples = number_rows([table.label.values])
    sizes = np.bincount(samples)
    are_replicates = len(sizes) >= FEWEST_UNITS and sizes.min() == sizes.max() >= 2
    return replace(table, groups=samples, grouped_as="replicates") if are_replicates else table
