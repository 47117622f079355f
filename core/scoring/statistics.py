"""Intervals and tests."""

from collections.abc import Iterable, Sequence
from math import sqrt
from statistics import NormalDist, fmean, variance
from typing import SupportsFloat

from core.scoring.intervals import Difference, Interval, Verdict

Z = NormalDist().inv_cdf(0.975)


def wilson(right: float, rows: int) -> Interval:
    """The 95% Wilson interval of an accuracy."""
    centre = (right + Z * Z / 2) / (rows + Z * Z)
    reach = Z * sqrt(right * (rows - right) / rows + Z * Z / 4) / (rows + Z * Z)
    # At the ends, rounding could leave the accuracy just outside its own interval.
    return Interval(centre - reach if right else 0.0, centre + reach if right < rows else 1.0)


def mcnemar(gained: int, lost: int) -> float:
    """The exact two-sided p-value: how often a fair coin divides the disagreements this unevenly."""
    from scipy.special import bdtr

    return min(1.0, 2 * float(bdtr(min(gained, lost), gained + lost, 0.5)))


def standard_error(differences: Sequence[float], overlap: float) -> float:
    return sqrt(variance(differences) * (1 / len(differences) + overlap))


def mean_difference(differences: Iterable[SupportsFloat], overlap: float = 0.0) -> Difference:
    """The mean and its 95% t interval.

    For re-splits, which share rows, `overlap` is n_test / n_train and gives Nadeau and Bengio's variance.
    """
    from scipy.special import stdtrit

    values = list(map(float, differences))
    centre = fmean(values)
    if len(values) < 2:
        return Difference(centre, None, None)
    reach = float(stdtrit(len(values) - 1, 0.975)) * standard_error(values, overlap)
    return Difference(centre, centre - reach, centre + reach)


def verdict(difference: Difference) -> Verdict | None:
    if difference.low is None:
        return None
    return "components" if difference.above_zero else "raw" if difference.below_zero else "unclear"
