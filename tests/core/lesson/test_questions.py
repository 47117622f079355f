"""Each exercise, solved again as a student would: from the data file, the plain tree and the givens."""

from dataclasses import replace
from fractions import Fraction
from math import ceil, comb

import numpy as np
import pytest

from core.data.design import DEFAULT_SEED
from core.lesson.exercises.questions import sample_size
from core.lesson.subscribers import subscriber_table
from core.plain.components import scores
from core.scoring.statistics import wilson
from tests.core.tables import expected_subscribers, noisy_table, plain_predictions, relabelled, run

ROWS, LABELS, SETS = expected_subscribers()
TRUTH = LABELS[SETS["test"]]


def held_out(rows, depth=6):
    return plain_predictions(rows, LABELS, SETS["train"], depth)[SETS["test"]]


def test_squared_loadings(default_run):
    squares = default_run[1].squares
    assert (squares.component, squares.columns) == (2, (2, 8, 11, 0))
    assert squares.loadings == (0.661, 0.454, -0.363, 0.333)
    assert squares.carried == pytest.approx(0.436921 + 0.206116 + 0.131769 + 0.110889)


def test_the_price_of_a_share_avoids_the_chosen_k(default_run):
    # 90% would lead to the chosen k, 9. Seven components hold 80.1% and eight 87.7%.
    reach = default_run[1].reach
    assert (reach.share, reach.k, reach.right, reach.rows_lost) == (0.85, 8, 188, 20)


def test_recall_and_precision_at_another_depth(default_run):
    results, table = default_run[0], default_run[1].confusion
    said = held_out(ROWS, table.depth)
    counts = [np.sum((truth == TRUTH) & (said == answer)) for truth in (1, 0) for answer in (1, 0)]
    assert [table.found, table.missed, table.false_alarms, table.cleared] == counts
    assert (table.recall, table.precision) == (said[TRUTH == 1].mean(), TRUTH[said == 1].mean())
    assert table.recall not in (results.raw.recall[1], results.chosen.recall[1], results.best.recall[1])


def test_is_the_difference_real(default_run):
    answers = default_run[1]
    other, usual = held_out(ROWS, answers.confusion.depth) == TRUTH, held_out(ROWS) == TRUTH
    gained, lost = int((other & ~usual).sum()), int((usual & ~other).sum())
    p = 2 * sum(comb(gained + lost, heads) for heads in range(min(gained, lost) + 1)) / 2 ** (gained + lost)
    assert (answers.chance.gained, answers.chance.lost) == (gained, lost)
    assert answers.chance.p == pytest.approx(p)
    assert answers.chance.real == (p < 0.05)


def test_moving_one_column_moves_the_score_that_far(default_run):
    results, shift = default_run[0], default_run[1].shift
    moved = ROWS[0] + shift.step * (np.arange(13) == shift.column)
    direction = results.components[shift.component].loadings
    (before,), (after,) = scores([ROWS[0], moved], ROWS[SETS["train"]].tolist(), [direction])
    assert shift.change == pytest.approx(after - before, abs=0.005)
    assert shift.change == pytest.approx(shift.step / shift.deviation * shift.loading)


def test_without_the_seal_record(default_run):
    answers, right = default_run[1], np.sum(held_out(ROWS[:, :-1]) == TRUTH)
    assert (answers.without_seal.accuracy, answers.without_seal.rows_lost) == (right / 252, 208 - right)
    assert answers.sample_size is None


def test_with_no_seal_record_the_last_exercise_is_the_general_one():
    table = noisy_table()
    namesake = replace(table, columns=(replace(table.columns[0], name="a_muhur"), *table.columns[1:]))
    for table in (namesake, subscriber_table(DEFAULT_SEED, ("a_muhur",))):
        _, answers = run(table)
        assert answers.without_seal is None
        assert answers.sample_size.rows > 0


@pytest.mark.parametrize("rows", [36, 252, 800, 1000, 2000])
def test_the_sample_size_is_what_exact_arithmetic_gives(default_run, rows):
    results = default_run[0]
    for right in range(0, rows + 1, 2):
        raw = replace(results.raw, test=right / rows, interval=wilson(right, rows))
        answer = sample_size(replace(results, raw=raw))
        accuracy, margin = Fraction(str(answer.accuracy)), Fraction(str(answer.margin))
        assert answer.rows == ceil(Fraction("1.96") ** 2 * accuracy * (1 - accuracy) / margin**2)


def test_with_two_columns_the_question_leaves_one_loading_out():
    squares = run(noisy_table(columns=2))[1].squares
    assert len(squares.loadings) == 1
    assert squares.carried == pytest.approx(0.5, abs=0.001)


def test_a_component_is_named_only_after_loadings_that_carry_most_of_it(default_run):
    squares = default_run[1].squares
    assert squares.named_after == ((2, True), (8, True), (11, False), (0, True))
    assert replace(squares, loadings=(0.95, 0.2, -0.1, 0.1)).named_after == ((2, True),)
    assert replace(squares, carried=0.79).named_after == ()


@pytest.mark.parametrize("split", ["blocks", "shuffled"])
def test_under_balanced_accuracy_the_exercises_use_the_tree_that_the_page_prints(split):
    table = noisy_table(rows=400)
    table = relabelled(table, table.labels * (np.arange(400) % 3 == 0))
    method = {"metric": "balanced", "split": split}
    results, answers = run(table, **method)
    other, _ = run(table, depth=answers.confusion.depth, **method)
    assert other.raw != run(table, depth=answers.confusion.depth, split=split)[0].raw
    assert (answers.confusion.cleared, answers.confusion.found) == other.raw.found
    assert answers.chance.gained - answers.chance.lost == other.raw.right - results.raw.right
