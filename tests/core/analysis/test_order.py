"""The order of a file's rows: when they are shuffled, kept in blocks, or allow no recommendation."""

from dataclasses import replace

import numpy as np
import pytest

from core.analysis.leaks.order import Order, judge_order
from core.data.design import Design
from core.data.table import Column
from report.settings import Settings
from tests.core.tables import case, decide, number_table, user_table

BLOCKS, GIVEN = Design(split="blocks"), Design(split="blocks", split_given=True)
HALVES = np.arange(300) // 150


def noise(columns=6, rows=300, seed=0):
    return np.random.default_rng(seed).normal(size=(rows, columns))


def beside(column, rows, labels=HALVES):
    table = user_table(rows, labels)
    return replace(table, columns=(column, *table.columns))


def rising_in_each_class(name, start=20):
    return Column(name, start + np.sort(np.random.default_rng(1).integers(50, size=(2, 150))).ravel() * 1.0)


def test_a_file_sorted_by_class_and_income_is_shuffled():
    found = decide(case("score/sorted-class-income.csv", "left"))
    assert (found.folds.shuffled, found.folds.sorted_by, found.winner.reliable) == (True, "income", True)
    assert found.winner.score.mean == pytest.approx(0.85, abs=0.05)


def test_a_file_sorted_from_old_to_young_scores_as_it_does_unsorted():
    rows = noise(4, 400)
    labels = rows[:, 0] + rows[:, 1] / 2 + noise(1, 400, seed=1)[:, 0] / 2 > 0
    order = np.argsort(-rows[:, 0])
    order[[50, 200]] = order[[200, 50]]  # a row or two out of place
    plain, by_age = (decide(user_table(rows[at], labels[at]), models=("knn",)) for at in (slice(None), order))
    assert (plain.folds.shuffled, by_age.folds.shuffled, by_age.folds.sorted_by) == (False, True, "x0")
    assert by_age.winner.score.mean == pytest.approx(plain.winner.score.mean, abs=0.04)


@pytest.mark.parametrize("name", ["age", "Age (years)", "hours_per_week", "sentiment", "Gelir"])
def test_a_sorted_feature_that_is_no_clock_has_the_rows_shuffled(name):
    assert judge_order(beside(rising_in_each_class(name), noise()), BLOCKS) == Order(True, name)


@pytest.mark.parametrize(
    "column",
    [
        *map(rising_in_each_class, ["Time (s)", "elapsedSeconds", "t", "ÖLÇÜM SAATİ", "day_of_trial"]),
        rising_in_each_class("x", start=1970),
        rising_in_each_class("x", start=1_700_000_000),
        replace(rising_in_each_class("x", 0), levels=tuple(f"09:{at:02}" for at in range(50))),
    ],
)
def test_a_clock_keeps_the_rows_in_blocks_and_is_no_drift_by_itself(column):
    assert judge_order(beside(column, noise()), BLOCKS) == Order(False, column.name)


@pytest.mark.parametrize(
    ("column", "withheld"),
    [
        (rising_in_each_class("size"), None),
        (rising_in_each_class("minute"), "time"),
        (Column("battery", np.linspace(9, 7, 300)), "time"),
    ],
)
def test_where_the_rest_drifts_nothing_is_shuffled_and_a_clock_is_no_excuse(column, withheld):
    assert judge_order(beside(column, noise().cumsum(axis=0)), BLOCKS) == Order(False, column.name, withheld)


def test_a_column_that_seldom_changes_is_not_sorted():
    assert judge_order(beside(Column("site", np.arange(300.0) // 30), noise()), BLOCKS).sorted_by is None


def test_a_group_s_own_rows_are_no_drift():
    who = np.arange(300) // 3
    table = beside(rising_in_each_class("age"), noise(rows=100)[who])
    assert judge_order(replace(table, group="who", groups=who), BLOCKS).shuffled


@pytest.mark.parametrize("direction", [1, -1])
def test_a_file_sorted_by_its_number_is_shuffled_however_closely_the_columns_follow_it(direction):
    values = np.sort(noise(1)[:, 0])[::direction]
    rows = np.c_[values, values**2, np.tanh(values)] + noise(3, seed=1) / 10
    assert judge_order(number_table(rows, values), BLOCKS) == Order(True, "label")


def test_a_number_that_grows_with_time_beside_wandering_columns_stays_in_blocks():
    found = decide(number_table(noise().cumsum(axis=0), np.abs(noise(1, seed=1)).cumsum()), models=("knn",))
    assert (found.folds.shuffled, found.winner.reliable, found.winner.sorted_by) == (False, False, "label")


def test_rounded_readings_are_not_taken_for_interpolation():
    found = decide(case("score/quantised.csv"), repeats=5)
    assert found.winner.score.mean == pytest.approx(0.81, abs=0.05)


def test_counters_that_step_one_at_a_time_are_not_taken_for_interpolation():
    steps = np.eye(5)[np.repeat(np.random.default_rng(0).integers(5, size=100), 4)]
    signs = np.repeat(np.random.default_rng(1).choice([-1, 1], size=(100, 1)), 4, axis=0)
    assert not judge_order(
        user_table((steps * signs).cumsum(axis=0), np.arange(400) // 40 % 2), BLOCKS
    ).withheld


def test_blocks_that_are_asked_for_overrule_the_shuffling_and_both_refusals():
    tables = case("score/sorted-class-income.csv", "left"), case("oversampled.csv")
    tables += (user_table(noise().cumsum(axis=0), HALVES),)
    usual, given = ([judge_order(table, design) for table in tables] for design in (BLOCKS, GIVEN))
    assert usual == [Order(True, "income"), Order(False, None, "interpolated"), Order(False, None, "time")]
    assert given == [Order(False, "income"), Order(False), Order(False)]


@pytest.mark.parametrize(("split", "is_given"), [(None, False), ("blocks", True)])
def test_the_design_knows_whether_the_split_was_given(tmp_path, split, is_given):
    design = Settings(data=tmp_path, split=split).design
    assert (design.split, design.split_given) == ("blocks", is_given)


def measured_again(sizes):
    """Samples with arbitrary values, whose readings lie all over the file."""
    who = np.random.default_rng(2).permutation(np.repeat(np.arange(len(sizes)), sizes))
    rows = noise(rows=len(sizes))[who] + noise(rows=len(who), seed=1) / 20
    return number_table(rows, noise(1, len(sizes), seed=3)[who, 0])


def test_replicates_stay_together_unless_the_rows_are_said_to_be_independent():
    together, apart = (
        decide(measured_again([5] * 30), models=("knn",), split=split) for split in ("blocks", "shuffled")
    )
    assert (together.options.unit, together.winner.reliable) == ("replicates", False)
    assert together.winner.flattered_by == ("replicates",)
    assert (apart.options.unit, apart.winner.reliable) == ("row", True)


@pytest.mark.parametrize("sizes", [[1] * 40, [2, 3, 4] * 10, [8] * 5])
def test_values_that_merely_recur_are_no_replicates(sizes):
    assert decide(measured_again(sizes), repeats=0).options.unit == "row"
