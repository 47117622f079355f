"""The lesson's own split, against the plain tree and scikit-learn's metrics."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics

from core.data.design import DEFAULT_SEED, Design
from core.data.table import Column
from core.lesson.fitted import fit
from core.lesson.results import Route
from core.lesson.subscribers import subscriber_table
from core.plain.tree import grow
from core.scoring.split import split_rows
from tests.core.tables import (
    expected_subscribers,
    noisy_table,
    plain_predictions,
    relabelled,
    run,
    user_table,
)


def test_the_raw_tree_finds_28_of_61_suspects(default_run):
    results, _ = default_run
    assert results.class_test_rows == (191, 61)
    assert (results.raw.right, results.raw.found) == (208, (180, 28))
    assert results.raw.recall == (180 / 191, 28 / 61)
    assert results.raw.precision == (180 / 213, 28 / 39)
    assert results.raw.balanced == pytest.approx((180 / 191 + 28 / 61) / 2)


def test_k_is_chosen_on_the_validation_rows_and_not_the_held_out_ones(default_run):
    results, _ = default_run
    assert (results.chosen.k, results.best.k) == (9, 2)


def test_the_power_solver_admits_its_two_limits(default_run):
    results, _ = default_run
    assert results.empty == (12,)
    assert results.convergence.unconverged == (4, 5)
    assert results.convergence.angles == pytest.approx((6, 6), abs=0.7)


def test_the_exact_solver_has_neither_limit(default_run):
    results, _ = run(subscriber_table(DEFAULT_SEED))
    assert (len(results.components), results.empty, results.convergence) == (12, (), None)
    assert results.raw == default_run[0].raw


def test_logistic_regression_is_blind_to_the_rotation(default_run):
    logistic = default_run[0].logistic
    assert round(logistic.raw, 4) == 0.8532
    assert logistic.first_k[0] < logistic.first_k[-1] == logistic.raw


def test_the_top_loadings_are_the_four_largest_by_magnitude(default_run):
    c0 = default_run[0].components[0]
    assert c0.top == (11, 0, 9, 8)
    assert c0.rest == pytest.approx(1.164851, abs=1e-5)


def test_the_decision_path_is_a_real_held_out_suspects(default_run):
    paths, (rows, labels, sets) = default_run[0].paths, expected_subscribers()
    suspects = rows[sets["test"]][labels[sets["test"]] == 1]
    assert any(all(row[step.column] == step.value for step in paths.raw.steps) for row in suspects)
    assert (paths.label, paths.raw.prediction, paths.components.prediction) == (1, 1, 1)
    steps = paths.raw.steps + paths.components.steps
    assert {step.below for step in steps} == {True, False}
    assert all(step.below == (step.value < step.threshold) for step in steps)


@pytest.mark.parametrize("classes", [2, 4, 9])
def test_the_scatter_counts_every_training_row_once(classes):
    results, _ = run(noisy_table(classes=classes))
    scatter = results.scatter
    assert len(scatter.groups) == min(classes, 6)
    assert sorted(label for group in scatter.groups for label in group) == list(range(classes))
    assert sum(count for panel in scatter.cells for *_, count in panel) == results.rows.train


@pytest.mark.parametrize("depth", [2, 6])
def test_scores_of_several_classes_agree_with_scikit_learn(depth):
    table = noisy_table(rows=200, classes=3)
    fitted, (results, _) = fit(table, Design(solver="exact")), run(table, depth=depth)
    train, test = fitted.split.train, fitted.split.test
    truth, raw = table.labels[test], plain_predictions(fitted.matrix.T, table.labels, train, depth)[test]
    assert [row.k for row in results.first_k] == [1, 2, 3, 4]
    for row in results.first_k:
        said = plain_predictions(fitted.scores[: row.k].T, table.labels, train, depth)
        assert row.train == metrics.accuracy_score(table.labels[train], said[train])
        precision = metrics.precision_score(truth, said[test], average=None, zero_division=0)
        assert [value or 0 for value in row.precision] == pytest.approx(precision)
        assert row.recall == pytest.approx(metrics.recall_score(truth, said[test], average=None))
        assert row.balanced == pytest.approx(metrics.balanced_accuracy_score(truth, said[test]))
        (_, gained), (lost, _) = metrics.confusion_matrix(raw == truth, said[test] == truth)
        assert (row.mcnemar.gained, row.mcnemar.lost) == (gained, lost)


def test_a_tree_with_no_split_leaves_undefined_figures_empty():
    labels = np.zeros(20, int)
    labels[split_rows(20, DEFAULT_SEED, 0).test[0]] = 1
    labels[split_rows(20, DEFAULT_SEED, 0).validation[0]] = 2
    results, _ = run(user_table(np.random.default_rng(0).normal(size=(20, 2)), labels))
    assert results.raw.recall == (1, 0, None)
    assert results.raw.precision == (0.75, None, None)
    assert results.raw.balanced == 0.5
    assert results.split_usage.raw == results.split_usage.components == (0, 0)
    assert results.paths.raw == Route((), 0)
    assert results.logistic.raw == results.baseline == 0.75
    assert results.chosen_k == 1  # every k ties


def test_a_class_of_few_rows_is_left_off_the_scatter():
    table = noisy_table(classes=3)
    labels = table.labels.copy()
    labels[split_rows(120, DEFAULT_SEED, 0).train[:4]] = 3
    results, _ = run(relabelled(table, labels, (*table.classes, "few")))
    assert results.scatter.groups == ((0,), (1,), (2,))
    assert sum(count for panel in results.scatter.cells for *_, count in panel) == results.rows.train - 4


@pytest.mark.parametrize("seed", range(5))
def test_a_published_threshold_is_no_rows_value_unless_five_share_it(seed):
    random = np.random.default_rng(seed)
    salary, grade = random.integers(20_000, 90_000, 150) * 1.0, random.integers(1, 6, 150) * 1.0
    labels = salary / 20_000 + grade + random.normal(size=150) > 6
    salary[random.random(150) < 0.2] = np.nan  # filled with the median, which is one person's salary
    table = replace(
        user_table(np.c_[grade], labels), columns=(Column("salary", salary), Column("grade", grade))
    )
    steps = run(table, seed=seed)[0].paths.raw.steps
    assert {step.column for step in steps} == {0, 1}
    for step in steps:
        assert step.value is None
        assert (step.threshold in table.columns[step.column].values) == (step.column == 1)


def test_a_published_threshold_parts_the_rows_as_the_tree_does():
    values = np.r_[np.arange(30) * 101.3, 4_187.2 + np.arange(30) * 101.3]
    (step, *_) = run(user_table(values[:, None], values > 4_000), split="blocks", depth=1)[0].paths.raw.steps
    fitted = fit(user_table(values[:, None], values > 4_000), Design(split="blocks", repeats=0))
    tree = grow(
        values[fitted.split.train, None].tolist(), fitted.table.labels[fitted.split.train].tolist(), 2, 1
    )
    assert step.threshold != tree.threshold
    assert np.array_equal(values < step.threshold, values < tree.threshold)
