"""The recommended model, against scikit-learn and on tables whose answer is known."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core.analysis import learning
from core.analysis.results import Rows
from core.data.table import Column
from tests.core.tables import decide, folds_of, noisy_table, untidy_table, user_table


def test_the_winners_figures_are_scikit_learns():
    random = np.random.default_rng(0)
    x = random.normal(size=(200, 3))
    y = (x[:, 0] + random.normal(size=200) > 1).astype(int)
    table, held_out = user_table(x, y), []
    for fold in folds_of(table):
        model = make_pipeline(StandardScaler(), LogisticRegression()).fit(x[fold.train], y[fold.train])
        chance = model.predict_proba(x[fold.held_out])[:, 1]
        held_out.append((y[fold.held_out], chance > y[fold.train].mean(), chance))
    truth, said, _ = map(np.concatenate, zip(*held_out, strict=True))
    winner = decide(table, models=("logistic",)).winner
    assert np.array_equal(winner.confusion, metrics.confusion_matrix(truth, said))
    assert winner.precision == pytest.approx(metrics.precision_score(truth, said, average=None))
    assert winner.accuracy == pytest.approx(metrics.accuracy_score(truth, said))
    assert winner.plain == pytest.approx(metrics.balanced_accuracy_score(truth, said))
    assert winner.auc == pytest.approx(np.mean([metrics.roc_auc_score(*item[::2]) for item in held_out]))
    assert winner.score.low < winner.score.mean < winner.score.high
    assert (winner.baseline, winner.baseline_accuracy) == (0.5, pytest.approx(1 - truth.mean()))


def two_readings_of_a_difference():
    shared, small, noise = np.random.default_rng(0).normal(size=(3, 200))
    return user_table(np.c_[5 * shared + small, 5 * shared - small, 5 * shared + noise / 9], small > 0)


@pytest.mark.parametrize("table", [untidy_table(), two_readings_of_a_difference()], ids=["raw", "components"])
@pytest.mark.parametrize("name", ["tree", "bayes"])
def test_the_winner_scores_what_its_model_did_in_the_comparison(table, name):
    results = decide(table, models=(name,))
    (model,) = results.models
    assert results.winner.plain == (model.keep_mean if results.recommendation.k else model.raw_mean)


def test_forty_rows_that_are_all_right_are_not_called_certain():
    labels = np.arange(40) % 2
    table = user_table(np.random.default_rng(0).normal(size=(40, 2)) + 50 * labels[:, None], labels)
    score = decide(table).winner.score
    assert (round(score.low, 2), score.mean, score.high) == (0.91, 1, 1)


def test_importance_is_by_the_files_own_columns_even_through_components():
    table = two_readings_of_a_difference()
    town = Column("town", np.arange(200.0) % 3, ("a", "b", "c"))
    results = decide(replace(table, columns=(*table.columns, town)), models=("bayes",))
    falls = {item.column: item.fall for item in results.winner.importance}
    assert results.recommendation.features == "components"
    assert list(falls.values()) == sorted(falls.values(), reverse=True)
    assert min(falls["x0"], falls["x1"]) > 0.2 > 0.05 > abs(falls["town"])


def test_past_fifty_columns_only_those_of_highest_merit_are_shuffled():
    rows = np.random.default_rng(0).normal(size=(80, 60))
    importance = decide(user_table(rows, rows[:, 57] > 0), models=("tree",), repeats=2).winner.importance
    assert (len(importance), importance[0].column) == (50, "x57")


def test_two_columns_among_noise_will_do_and_no_few_components():
    rows = np.random.default_rng(0).normal(size=(400, 10))
    fewer = decide(user_table(rows, rows[:, 3] + rows[:, 7] > 0), models=("lda",)).fewer
    assert (fewer.columns.k, sorted(fewer.columns.names), fewer.components) == (2, ["x3", "x7"], None)
    assert fewer.columns.difference.mean == pytest.approx(dict(fewer.columns_tried)[2] - fewer.score)
    assert [k for k, _ in fewer.components_tried] == [1, 2, 3, 4, 5]


def test_one_component_of_many_noisy_readings_will_do_and_no_few_columns():
    random = np.random.default_rng(0)
    hidden = random.normal(size=600)
    table = user_table(hidden[:, None] + 2 * random.normal(size=(600, 8)), hidden > 0)
    fewer = decide(table, models=("lda",), margin=0.03).fewer
    assert (fewer.components.k, fewer.columns) == (1, None)


@pytest.mark.slow
def test_the_forest_stops_at_the_first_k_that_will_do():
    rows = np.random.default_rng(0).normal(size=(60, 4))
    rows[:, 2] += 9 * (np.arange(60) % 2)
    fewer = decide(user_table(rows, np.arange(60) % 2), models=("forest",), repeats=2).fewer
    assert (fewer.columns.names, fewer.columns_tried) == (("x2",), ((1, 1),))


def test_a_file_that_is_sorted_by_a_feature_has_it_named():
    random = np.random.default_rng(0)
    size = np.sort(random.random(300))
    table = user_table(np.c_[random.normal(size=300) / 100 + size, size], (size * 12).astype(int) % 2)
    winner = decide(table, models=("knn",)).winner
    assert (winner.flattered_by, winner.sorted_by) == (("order",), "x1")


def test_the_score_is_also_given_without_a_giveaway():
    table = noisy_table(rows=200)
    leak = Column("leak", table.labels + np.random.default_rng(0).random(200) / 2)
    winner = decide(replace(table, columns=(*table.columns, leak)), models=("lda",)).winner
    honest = decide(table, models=("lda",))
    assert (winner.score.mean, winner.score.high) == (1, 1)
    assert winner.without_giveaways == honest.models[0].raw_mean
    assert (honest.winner.without_giveaways, honest.winner.flattered_by) == (None, ())


def test_a_class_that_thinning_never_holds_out_is_left_out_of_the_score(monkeypatch):
    monkeypatch.setattr(learning, "LONG_TABLE", 100)
    monkeypatch.setattr(learning, "MOST_ROWS", Rows(100, 3))
    labels = np.arange(101) % 2
    labels[50] = 2
    table = user_table(np.random.default_rng(0).normal(size=(101, 2)) + 50 * labels[:, None], labels)
    winner = decide(table, models=("lda",), repeats=5).winner
    assert (winner.never_held_out, winner.score.mean) == ((2,), 1)
