"""Rows counted on a grid, whose edges are round numbers, so that a picture copies no row and no value."""

from collections.abc import Sequence
from math import ceil, floor, log10

import numpy as np
from numpy.typing import NDArray

from core.analysis.results import Grid
from core.data.table import Floats
from core.scoring.intervals import Interval

BINS = 26
FEWEST_SHOWN = 5  # rows: fewer could be picked out


def step_for(low: float, high: float) -> float:
    """A round step, of which 4 to 20 span these two."""
    rough = (high - low) / 4 or abs(high) or 1.0
    power = 10.0 ** floor(log10(rough))
    return 5 * power if 5 * power <= rough else power


def tidy(value: float) -> float:
    return float(f"{value:.12g}")


def round_range(values: Floats) -> Interval:
    """Round ends that lie strictly outside all but the furthest few values."""
    low, high = np.percentile(values, [0.5, 99.5]).tolist()
    step = step_for(low, high)
    return Interval(tidy((ceil(low / step) - 1) * step), tidy((floor(high / step) + 1) * step))


def round_cuts(cuts: Sequence[float], ends: Interval) -> list[float]:
    """Each moved to a round number, by at most a fortieth of the range."""
    step = 10.0 ** floor(log10((ends.high - ends.low) / 20))
    return [tidy(round(cut / step) * step) for cut in cuts]


def count_cells(points: Floats, x: Interval, y: Interval, kinds: Sequence[NDArray[np.bool_]]) -> Grid:
    """`points` is (2, rows), and each kind says which rows are of it."""
    low, high = np.array([x.low, y.low]), np.array([x.high, y.high])
    bins = np.clip((points.T - low) / (high - low) * BINS, 0, BINS - 1).astype(int)  # (rows, 2)
    cells = []
    for members in kinds:
        places, counts = np.unique(bins[members], axis=0, return_counts=True)
        cells.append(tuple((i, j, n) for (i, j), n in zip(places.tolist(), counts.tolist(), strict=True)))
    return Grid(x, y, BINS, tuple(cells))
