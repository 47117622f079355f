"""Python's round, for arrays. NumPy's own gives the other neighbour of some values."""

import numpy as np

from core.data.table import Floats


def round_all(values: Floats, decimals: int) -> Floats:
    scaled = values * 10.0**decimals
    rounded: Floats = np.rint(scaled)
    # Scaling can move a value onto a half, where only the original knows which way to go.
    scaled -= rounded
    halves = np.abs(scaled, out=scaled) == 0.5
    rounded /= 10.0**decimals
    rounded[halves] = [round(value, decimals) for value in values[halves].tolist()]
    return rounded
