import numpy as np
import pytest
from scipy import stats

from core.scoring.bootstrap import over_draws
from core.scoring.intervals import Difference
from core.scoring.statistics import mcnemar, mean_difference, verdict, wilson


@pytest.mark.parametrize(("right", "rows"), [(0, 4), (4, 4), (1, 7), (208, 252), (199_000, 200_000)])
def test_wilson_agrees_with_scipy(right, rows):
    interval, expected = wilson(right, rows), stats.binomtest(right, rows).proportion_ci(method="wilson")
    assert (interval.low, interval.high) == pytest.approx(tuple(expected), abs=1e-12)


def test_wilson_of_half_of_a_hundred():
    # 1.96 * sqrt(25 + 0.9604) / 103.8416 = 0.0962
    assert vars(wilson(50, 100)) == pytest.approx({"low": 0.4038, "high": 0.5962}, abs=5e-5)


def test_wilson_contains_an_accuracy_of_exactly_none_or_all():
    assert {(wilson(0, rows).low, wilson(rows, rows).high) for rows in range(1, 500)} == {(0, 1)}


@pytest.mark.parametrize(
    ("gained", "lost", "p"), [(0, 0, 1), (3, 3, 1), (0, 5, 2 / 32), (9, 1, 22 / 1024), (2, 8, 112 / 1024)]
)
def test_mcnemar_counts_coin_tosses(gained, lost, p):
    assert mcnemar(gained, lost) == pytest.approx(p)


@pytest.mark.parametrize(("gained", "lost"), [(1, 0), (14, 23), (40, 11), (9000, 9300)])
def test_mcnemar_agrees_with_scipy(gained, lost):
    assert mcnemar(gained, lost) == pytest.approx(stats.binomtest(gained, gained + lost).pvalue)


def test_the_corrected_interval_of_three_resplits():
    # s² = 0.0004; 1/3 + 20/60 = 2/3; t with 2 degrees of freedom is 4.302653
    reach = 4.302653 * (0.0004 * 2 / 3) ** 0.5
    difference = mean_difference([0.01, 0.03, 0.05], overlap=20 / 60)
    assert vars(difference) == pytest.approx({"mean": 0.03, "low": 0.03 - reach, "high": 0.03 + reach})


@pytest.mark.parametrize(("repeats", "n_train", "n_test"), [(2, 756, 252), (10, 106, 37), (200, 12, 4)])
def test_the_corrected_variance_divides_by_the_resplits_and_not_the_rows(repeats, n_train, n_test):
    differences = np.random.default_rng(0).normal(0.01, 0.02, repeats)
    widened = stats.sem(differences) * (1 + repeats * n_test / n_train) ** 0.5
    expected = stats.t.interval(0.95, repeats - 1, differences.mean(), widened)
    difference = mean_difference(differences, n_test / n_train)
    assert (difference.low, difference.high) == pytest.approx(expected)


def test_one_resplit_gives_no_interval():
    assert mean_difference([0.25], 20 / 60) == Difference(0.25, None, None)


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        (0.001, 0.1, "components"),
        (-0.1, -0.001, "raw"),
        (-0.001, 0.1, "unclear"),
        (0.0, 0.1, "unclear"),
        (-0.1, 0.0, "unclear"),
        (0.0, 0.0, "unclear"),
        (None, None, None),
    ],
)
def test_an_interval_that_touches_zero_is_no_win(low, high, expected):
    assert verdict(Difference(0.0, low, high)) == expected


def test_an_interval_over_draws_holds_its_mean_where_few_draws_differ():
    draws = np.r_[np.zeros(990), np.full(10, -0.2)]
    found = over_draws(draws)
    assert (found.mean, found.low, found.high) == pytest.approx((-0.002, -0.002, 0))
    assert not found.below_zero and over_draws(draws, 0.01).high == 0.01
