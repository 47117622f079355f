"""tests/expected/fresh.json and rivals.json hold the default figures. These are the other settings."""

import numpy as np
import pytest

from core.data.design import Design
from core.lesson.experiment import run_experiment
from core.lesson.fresh import fresh_seed
from core.lesson.subscribers import subscriber_table
from tests.core.tables import noisy_table, run

NAMES = tuple(column.name for column in subscriber_table(0).columns)


def test_fresh_tables_are_lessons_of_other_seeds_with_the_same_depth_and_columns():
    drop = "a_muhur", "hane"
    results, _ = run_experiment(subscriber_table(7, drop), Design(seed=7, depth=2, repeats=2))
    others = [
        run(subscriber_table(seed, drop), seed=seed, depth=2)[0] for seed in map(fresh_seed, (7, 7), (0, 1))
    ]
    assert results.fresh.raw_mean == pytest.approx(np.mean([other.raw.test for other in others]))
    assert results.fresh.chosen_k_mean == pytest.approx(np.mean([other.chosen.test for other in others]))
    assert len(results.fresh.first_k_mean) == 11
    assert results.copies.count == 2
    assert results.copies.levels[0].raw_mean == results.fresh.raw_mean
    assert results.rivals.without_seal is None


def test_the_check_without_the_seal_is_the_lesson_with_the_seal_dropped():
    whole, dropped = (
        run_experiment(subscriber_table(7, drop), Design(seed=7, depth=3, repeats=3))[0]
        for drop in ((), ("a_muhur",))
    )
    check = whole.rivals.without_seal
    assert (check.raw_mean, check.difference) == (dropped.fresh.raw_mean, dropped.fresh.difference)
    assert check.change.mean == pytest.approx(check.difference.mean - whole.fresh.difference.mean)


def test_the_seal_alone_leaves_no_table_without_it():
    results, _ = run_experiment(subscriber_table(7, NAMES[:-1]), Design(seed=7, repeats=2))
    assert (results.rivals.without_seal, results.rivals.columns.mean_rank) == (None, (1,))


def test_one_column_has_no_c1():
    results, _ = run_experiment(subscriber_table(7, NAMES[1:]), Design(seed=7, repeats=2))
    assert (len(results.fresh.alone_mean), results.fresh.c1_less_c0, results.resplits.c1_less_c0) == (
        1,
        None,
        None,
    )


@pytest.mark.parametrize(
    ("table", "repeats"), [(subscriber_table(7), 1), (noisy_table(), 2)], ids=["one", "data"]
)
def test_there_are_none_with_one_repeat_or_on_a_users_table(table, repeats):
    results, _ = run(table, repeats=repeats)
    assert results.fresh is results.copies is results.rivals is results.real is None
