"""Levels that cut a number label's range into bands, such as low and high. They are a copy of the label."""

from collections.abc import Sequence
from math import lgamma, log

import numpy as np

from core.analysis.leaks.groups import filled_rows
from core.data.label import Label, Number
from core.data.screening import FEW_VALUES
from core.data.table import Column, Floats

BY_CHANCE = 1e-6  # the most that it may be, that rows fall into such bands
ROOM_BETWEEN = 0.05  # of the label's range, between bands that are numbered


def is_banded(column: Column, labels: Floats) -> bool:
    filled = filled_rows(column)
    codes, place, sizes = np.unique(column.values[filled], return_inverse=True, return_counts=True)
    if not 2 <= len(codes) <= FEW_VALUES:
        return False
    bands = np.split(labels[filled][np.argsort(place)], np.cumsum(sizes)[:-1])
    low, high = np.array(sorted((band.min(), band.max()) for band in bands)).T
    # A label that was rounded after it was cut has the same value on both sides of a cut.
    between = low[1:] - high[:-1]
    are_apart = (between >= 0).all() if (low < high).all() else (between > 0).all()
    # Doses can part a response as cleanly as cuts do, but they leave room between its bands.
    are_cuts = bool(column.levels) or between.sum() <= ROOM_BETWEEN * (high[-1] - low[0])
    log_chance = lgamma(len(sizes) + 1) + sum(lgamma(size + 1) for size in sizes) - lgamma(len(filled) + 1)
    return bool(are_apart and are_cuts and log_chance <= log(BY_CHANCE))


def band_copies(columns: Sequence[Column], label: Label) -> set[str]:
    if not isinstance(label, Number):
        return set()
    return {column.name for column in columns if is_banded(column, label.values)}
