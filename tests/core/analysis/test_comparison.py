"""The candidates and the choice among them, against scikit-learn and an independent implementation."""

import json
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context
from operator import call

import numpy as np
import pytest
from sklearn.datasets import load_diabetes, load_wine
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, balanced_accuracy_score, root_mean_squared_error
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from core.analysis import learning
from core.analysis.analyse import analyse
from core.analysis.candidates import Candidate, list_candidates
from core.analysis.choice import first_within
from core.analysis.results import Recommendation, Rows
from core.data.design import DEFAULT_SEED, Design
from core.errors import InputError
from core.scoring.folds import count_turns
from tests.core.tables import (
    EXPECTED,
    QUICK_MODELS,
    awkward_tables,
    decide,
    folds_of,
    matrix_of,
    noisy_table,
    number_table,
    untidy_table,
    user_table,
)

CLASSIFIERS = {
    "logistic": LogisticRegression(max_iter=1000),
    "knn": KNeighborsClassifier(),
    "bayes": GaussianNB(),
    "lda": LinearDiscriminantAnalysis(),
    "tree": DecisionTreeClassifier(max_depth=6, min_samples_leaf=2, random_state=0),
    "svm": SVC(C=3, class_weight="balanced"),
    "forest": RandomForestClassifier(random_state=DEFAULT_SEED),
}
REGRESSORS = {
    "tree": DecisionTreeRegressor(max_depth=6, min_samples_leaf=2, random_state=0),
    "svm": SVR(C=3),
    "forest": RandomForestRegressor(max_features=1 / 3, random_state=DEFAULT_SEED),
}
METRICS = {"accuracy": accuracy_score, "balanced": balanced_accuracy_score}
REAL = {
    "wine": lambda: user_table(*load_wine(return_X_y=True)),
    "diabetes": lambda: number_table(*load_diabetes(return_X_y=True, scaled=False)),
}


@pytest.mark.parametrize("name", REAL)
def test_real_tables_have_the_expected_folds_and_scores(name):
    expected, table = json.loads((EXPECTED / "folds.json").read_text())[name], REAL[name]()
    found = decide(table, models=tuple(model["name"] for model in expected["models"]))
    folds = np.empty(table.length, int)
    for number, fold in enumerate(folds_of(table)[:5]):
        folds[fold.held_out] = number
    assert "".join(map(str, folds)) == expected["first_turn"]
    for model, wanted in zip(found.models, expected["models"], strict=True):
        assert (model.name, list(model.ks)) == (wanted["name"], wanted["ks"])
        ours, theirs = [model.raw_mean, *model.first_k_mean], [wanted["raw_mean"], *wanted["first_k_mean"]]
        assert ours == pytest.approx(theirs, abs=1e-6)
    assert {"model": found.recommendation.model, "k": found.recommendation.k} == expected["recommendation"]
    assert found.winner.score.mean == pytest.approx(expected["winner"]["score"]["mean"], abs=0.01)
    assert (found.winner.rmse or 0) == pytest.approx(expected["winner"]["rmse"] or 0, rel=0.01)
    assert found.winner.reliable
    assert found.structure.shares[:4] == pytest.approx(expected["structure"]["shares"], abs=1e-6)
    assert found.structure.clear == expected["structure"]["clear"]


@pytest.mark.parametrize(
    ("name", "metric", "columns"),
    [
        ("logistic", "accuracy", 4),
        ("knn", "accuracy", 4),
        ("knn", "balanced", 18),
        ("bayes", "balanced", 4),
        ("lda", "balanced", 4),
        ("tree", "accuracy", 2),
        ("svm", "balanced", 4),
        ("forest", "accuracy", 1),
    ],
)
def test_a_models_plain_scores_are_scikit_learns(name, metric, columns):
    table = noisy_table(rows=150, columns=columns, classes=3)
    (model,) = decide(table, repeats=5, models=(name,), metric=metric).models
    x, y, theirs = matrix_of(table), table.labels, []
    for k in (None,) if name == "tree" else (None, *model.ks):
        said = np.empty_like(y)
        for fold in folds_of(table, 5):
            steps = StandardScaler(), PCA(k, svd_solver="full") if k else "passthrough", CLASSIFIERS[name]
            fitted = make_pipeline(*steps).fit(x[fold.train], y[fold.train])
            if metric == "balanced" and name != "svm":
                chances = fitted.predict_proba(x[fold.held_out]) / np.bincount(y[fold.train])
                said[fold.held_out] = chances.round(12).argmax(axis=1)
            else:
                said[fold.held_out] = fitted.predict(x[fold.held_out])
        theirs.append(METRICS[metric](y, said))
    assert [model.raw_mean, *model.first_k_mean][: len(theirs)] == pytest.approx(theirs)


@pytest.mark.parametrize("name", REGRESSORS)
def test_a_regressor_learns_the_standardised_label_and_is_scored_in_its_unit(name):
    x = np.random.default_rng(0).normal(size=(60, 1))
    y = 5000 + 300 * np.sin(x[:, 0]) + 20 * np.random.default_rng(1).normal(size=60)
    table, said = number_table(x, y), np.empty(60)
    for fold in folds_of(table, 5):
        mean, deviation = y[fold.train].mean(), y[fold.train].std()
        fitted = make_pipeline(StandardScaler(), REGRESSORS[name])
        fitted.fit(x[fold.train], (y[fold.train] - mean) / deviation)
        said[fold.held_out] = mean + deviation * fitted.predict(x[fold.held_out])
    (model,) = decide(table, repeats=5, models=(name,)).models
    assert model.raw_mean == pytest.approx(root_mean_squared_error(y, said), rel=1e-4)


@pytest.mark.parametrize(("repeats", "turns"), [(None, 2), (0, 0), (1, 1), (5, 1), (6, 2), (200, 6)])
def test_repeats_is_the_number_of_folds(repeats, turns):
    assert count_turns(repeats) == turns


def test_no_repeats_compares_no_model_and_still_gives_the_structure():
    found = decide(noisy_table(), repeats=0)
    assert found.models is found.recommendation is found.winner is found.folds is None
    assert sum(found.structure.shares) == pytest.approx(1)


def test_a_model_that_does_not_suit_the_label_is_refused_with_those_that_do():
    with pytest.raises(InputError, match=r"--models ridge does not suit .* Choose from logistic,lda,pls"):
        decide(noisy_table(), models=("ridge",))


def test_k_stays_under_the_columns_and_within_half_the_units_and_slow_models_get_one():
    shares = [0.5, 0.3, 0.1, *[0.1 / 37] * 37]
    candidates = list_candidates(["lda", "pls", "forest"], 40, 32, shares)
    ks = [*range(1, 11), 13, 16]
    assert candidates == [
        *(Candidate("lda", k) for k in (None, *ks)),
        *(Candidate("pls", k) for k in ks),
        Candidate("forest"),
        Candidate("forest", 3),
    ]


def test_models_that_tie_yield_to_the_plainest():
    labels = np.arange(60) % 2
    table = user_table(np.random.default_rng(0).normal(size=(60, 1)) + 50 * labels[:, None], labels)
    found = decide(table, models=("bayes", "logistic", "knn"))
    assert {model.raw_mean for model in found.models} == {1}
    assert found.recommendation == Recommendation("logistic", "raw", None)


@pytest.mark.parametrize(("margin", "winner"), [(0, 1), (0.009, 1), (0.01, 0)])
def test_a_score_exactly_at_the_margin_is_within_it(margin, winner):
    classes, number = noisy_table().label, number_table(np.zeros((3, 1)), [1, 2, 3]).label
    assert first_within(classes, np.array([0.21, 0.20]), margin) == winner
    assert first_within(number, np.array([303.0, 300.0]) ** 2, margin) == winner


def test_naive_bayes_gets_components_where_only_a_difference_of_columns_tells():
    shared, small, noise = np.random.default_rng(0).normal(size=(3, 200))
    table = user_table(np.c_[5 * shared + small, 5 * shared - small, 5 * shared + noise / 9], small > 0)
    found = decide(table, models=("bayes",))
    assert found.recommendation == Recommendation("bayes", "components", 2)
    assert found.models[0].verdict == "components"


def test_components_are_not_said_to_win_where_they_do_not_beat_the_baseline():
    # Alike rows come in pairs with opposite labels, so raw kNN is worse than a constant answer.
    random = np.random.default_rng(0)
    rows = np.repeat(random.normal(size=(150, 3)), 2, axis=0) + random.normal(size=(300, 3)) / 100
    (model,) = decide(user_table(rows, np.arange(300) % 2), models=("knn",), split="shuffled").models
    assert model.verdict == "no_difference"


def test_on_a_long_table_the_models_get_only_some_rows(monkeypatch):
    table, most = noisy_table(rows=400), Rows(60, 20)
    whole = decide(table, models=("knn",))
    monkeypatch.setattr(learning, "LONG_TABLE", 399)
    monkeypatch.setattr(learning, "MOST_ROWS", most)
    thinned = decide(table, models=("knn",))
    assert (whole.folds.thinned_to, thinned.folds.thinned_to) == (None, most)
    assert (np.sum(whole.winner.confusion), np.sum(thinned.winner.confusion)) == (800, 200)


@pytest.mark.parametrize("name", awkward_tables())
def test_an_awkward_table_gives_a_verdict_and_no_warning(name):
    winner = decide(awkward_tables()[name], repeats=5, models=(*QUICK_MODELS, "svm")).winner
    assert 0 <= winner.score.low <= winner.score.mean <= winner.score.high <= 1


def test_partial_least_squares_copes_with_a_designed_experiment():
    # In a balanced design the first score leaves nothing for a second.
    rows = np.tile(list(product((-1, 1), repeat=3)), (5, 1))
    found = decide(number_table(rows, rows @ [3, 2, 1]), models=("pls",), repeats=5, split="shuffled")
    assert found.winner.score.mean > 0.99


@pytest.mark.slow
def test_worker_processes_give_the_same_results():
    table, design = untidy_table(), Design(solver="exact", repeats=5, models=QUICK_MODELS, split="blocks")
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert analyse(table, design, lambda jobs, title: list(pool.map(call, jobs))) == analyse(
            table, design
        )
