"""Intervals and tests."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, variance

from core.evidence.results import Difference, Interval, Verdict

Z = NormalDist().inv_cdf(0.975)


def wilson(right: int, rows: int) -> Interval:
    """The 95% Wilson interval of an accuracy."""
    centre = (right + Z * Z / 2) / (rows + Z * Z)
    reach = Z * sqrt(right * (rows - right) / rows + Z * Z / 4) / (rows + Z * Z)
    # At the ends, rounding could leave the accuracy just outside its own interval.
    return Interval(centre - reach if right else 0.0, centre + reach if right < rows else 1.0)


def mcnemar(gained: int, lost: int) -> float:
    """The exact two-sided p-value: how often a fair coin divides the disagreements this unevenly."""
    from scipy.special import bdtr

    return min(1.0, 2 * float(bdtr(min(gained, lost), gained + lost, 0.5)))


def corrected_difference(differences: Sequence[float], n_train: int, n_test: int) -> Difference:
    """The mean and its 95% t interval, with Nadeau and Bengio's variance for re-splits that share rows."""
    from scipy.special import stdtrit

    mean, repeats = fmean(differences), len(differences)
    if repeats < 2:
        return Difference(mean, None, None)
    error = sqrt(variance(differences) * (1 / repeats + n_test / n_train))
    reach = float(stdtrit(repeats - 1, 0.975)) * error
    return Difference(mean, mean - reach, mean + reach)


def verdict(difference: Difference) -> Verdict | None:
    if difference.low is None or difference.high is None:
        return None
    return "components" if difference.low > 0 else "raw" if difference.high < 0 else "unclear"
