import json
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats
from sklearn.datasets import load_breast_cancer, load_wine
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, balanced_accuracy_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

from core.analysis import decision
from core.analysis.catalogue import MODELS
from core.analysis.models import train
from core.data.design import DEFAULT_SEED, Design
from core.lesson.comparison import Tally
from core.lesson.fitted import fit
from core.lesson.results import Recommendation, Rows
from core.lesson.series import series
from core.scoring.split import split_rows
from tests.core.tables import EXPECTED, decide, noisy_table, run, user_table

REFERENCE = {
    "logistic": LogisticRegression(max_iter=1000),
    "knn": KNeighborsClassifier(),
    "bayes": GaussianNB(),
    "lda": LinearDiscriminantAnalysis(),
}
METRICS = {"accuracy": accuracy_score, "balanced": balanced_accuracy_score}


def by_scikit_learn(table, name, metric, repeats):
    """Scores as (re-splits, validation or held-out, raw and then each k)."""
    x, y, marks = np.transpose([column.values for column in table.columns]), table.labels, []
    for number in range(repeats):
        split = split_rows(len(y), DEFAULT_SEED, number)
        raw = StandardScaler().fit(x[split.train]).transform(x)
        scores = PCA(svd_solver="full").fit(raw[split.train]).transform(raw).round(4)
        features = [raw, *(scores[:, : k + 1] for k in range(x.shape[1]))]
        shares = np.bincount(y[split.train]) / len(split.train) if metric == "balanced" else 1
        fits = (
            REFERENCE[name].fit(item[split.train], y[split.train]).predict_proba(item) for item in features
        )
        said = [(probabilities / shares).argmax(axis=1) for probabilities in fits]
        sets = split.validation, split.test
        marks.append([[METRICS[metric](y[rows], answers[rows]) for answers in said] for rows in sets])
    return np.array(marks)


@pytest.mark.parametrize(
    ("name", "metric", "columns"),
    [
        ("logistic", "accuracy", 4),
        ("knn", "accuracy", 4),
        ("knn", "balanced", 18),
        ("bayes", "balanced", 4),
        ("lda", "balanced", 4),
    ],
)
def test_a_models_record_is_what_scikit_learn_and_scipy_give(name, metric, columns):
    table = noisy_table(rows=150, columns=columns, classes=3)
    (model,) = run(table, repeats=5, models=(name,), metric=metric, margin=0.03)[0].models
    validation, test = by_scikit_learn(table, name, metric, 5).swapaxes(0, 1)
    chosen = test[range(5), 1 + validation[:, 1:].round(12).argmax(axis=1)]
    gains, means = chosen - test[:, 0], validation[:, 1:].mean(axis=0)
    t = stats.t(4, gains.mean(), gains.std(ddof=1) * (1 / 5 + 30 / 90) ** 0.5)
    assert (model.name, model.count, model.ks) == (name, 5, tuple(range(1, columns + 1)))
    assert [model.raw_mean, *model.first_k_mean] == pytest.approx(test.mean(axis=0))
    assert model.chosen_k_mean == pytest.approx(chosen.mean())
    assert (model.difference.low, model.difference.high) == pytest.approx(t.interval(0.95))
    assert model.chance == pytest.approx(t.sf(0))
    assert model.keep == 1 + np.argmax(means >= means.max() - 0.03)
    assert model.keep_less_raw.mean == pytest.approx((test[:, model.keep] - test[:, 0]).mean())


def test_the_forest_is_scikit_learns_with_the_lessons_seed():
    table = noisy_table()
    values = np.array([column.values for column in table.columns])
    ours = train("forest", Design(seed=7), values[:, :80], table.labels[:80], 2)(values[:, 80:])
    theirs = RandomForestClassifier(random_state=7).fit(values.T[:80], table.labels[:80])
    assert np.array_equal(ours, theirs.predict_proba(values.T[80:]))


def test_the_tree_has_every_resplit_and_the_others_thirty():
    results, _ = run(noisy_table(columns=2), repeats=33, models=("bayes", "tree"))
    bayes, tree = results.models
    assert (bayes.count, tree.count) == (30, 33)
    assert (tree.first_k_mean, tree.difference) == (
        results.resplits.first_k_mean,
        results.resplits.difference,
    )
    (on_thirty,) = run(noisy_table(columns=2), repeats=30, models=("tree",))[0].models
    assert not tree.prefers_components
    assert tree.validation_mean == on_thirty.validation_mean


def test_the_models_move_no_other_figure():
    with_models = run(noisy_table(), repeats=3, models=("knn", "bayes"))[0]
    assert (
        replace(with_models, **dict.fromkeys(("models", "recommendation", "winner", "fewer", "face_value")))
        == run(noisy_table(), repeats=3)[0]
    )


@pytest.mark.parametrize("repeats", [0, 1])
def test_fewer_than_two_repeats_give_no_decision(repeats):
    results, _ = run(noisy_table(), repeats=repeats, models=tuple(MODELS))
    assert results.models is results.recommendation is results.winner is None


def test_models_that_tie_yield_to_the_earlier_in_the_list_of_all():
    labels = np.arange(60) % 2
    table = user_table(np.random.default_rng(0).normal(size=(60, 1)) + 50 * labels[:, None], labels)
    results, _ = run(table, repeats=3, models=("bayes", "logistic", "knn"))
    assert {(model.validation_mean, model.chance) for model in results.models} == {(1, 0.5)}
    assert results.recommendation == Recommendation("logistic", "raw", None)


def test_naive_bayes_gets_components_where_only_a_difference_of_columns_tells():
    shared, small, noise = np.random.default_rng(0).normal(size=(3, 200))
    table = user_table(np.c_[5 * shared + small, 5 * shared - small, 5 * shared + noise / 9], small > 0)
    results, _ = run(table, repeats=10, models=("bayes",))
    assert results.recommendation == Recommendation("bayes", "components", 2)


@pytest.mark.parametrize(("margin", "within"), [(0, False), (0.009, False), (0.01, True)])
def test_a_score_exactly_at_the_margin_is_within_it(margin, within):
    assert decision.is_within(Fraction(79, 100), Fraction(80, 100), margin) is within


def test_a_class_that_a_set_lacks_takes_its_mean_recall_and_one_that_all_lack_is_left_out():
    found, rows = [[9, 1, 0], [7, 0, 0], [8, 3, 0]], [[10, 2, 0], [10, 0, 0], [10, 3, 0]]
    tallies = [Tally(np.array([[a], [a]]), np.array([b] * 3)) for a, b in zip(found, rows, strict=True)]
    scores = series(tallies, balanced=True)
    assert list(map(float, scores.chosen)) == pytest.approx(
        [(0.9 + 0.5) / 2, (0.7 + 0.75) / 2, (0.8 + 1) / 2]
    )
    assert scores.baseline.mean == 0.5


def test_on_wine_in_blocks_the_models_have_the_expected_scores():
    expected = json.loads((EXPECTED / "blocks.json").read_text())["raw_mean"]
    results = decide(user_table(*load_wine(return_X_y=True)), models=tuple(expected), repeats=None)
    assert {model.name: round(model.raw_mean, 6) for model in results.models} == expected


def test_the_forest_gets_the_first_k_that_holds_nine_tenths():
    table = noisy_table(columns=12)
    enough = next(row.k for row in run(table)[0].first_k if row.share >= 0.9)
    ks = decision.ks_by_model(fit(table, Design(solver="exact", models=("forest", "lda"))))
    assert ks == {"forest": (enough,), "lda": tuple(range(1, 13))}
    assert 1 < enough < 12


def test_components_are_not_favoured_where_they_do_not_beat_the_baseline():
    # Alike rows come in pairs with opposite labels, so raw kNN is worse than a constant answer.
    random = np.random.default_rng(0)
    rows = np.repeat(random.normal(size=(150, 3)), 2, axis=0) + random.normal(size=(300, 3)) / 100
    (model,) = decide(user_table(rows, np.arange(300) % 2), models=("knn",), split="shuffled").models
    assert (model.verdict, model.prefers_components) == ("no_difference", False)


def test_in_blocks_the_thirty_resplits_come_from_all_over_the_file():
    numbers = decision.shared_splits(Design(split="blocks", models=("knn",)), 90)
    assert numbers == list(range(0, 90, 3))


def test_a_model_with_one_class_to_learn_answers_with_it():
    labels = np.zeros(40, int)
    labels[np.intersect1d(*(split_rows(40, DEFAULT_SEED, number).unseen for number in (0, 1)))[:2]] = 1
    results, _ = run(user_table(np.arange(40)[:, None], labels), repeats=2, models=tuple(MODELS))
    assert {model.raw_mean for model in results.models} == {results.resplits.baseline_mean}


def test_on_a_large_table_all_models_are_compared_on_the_same_thinned_rows(monkeypatch):
    table, most = noisy_table(rows=400), Rows(60, 20, 20)
    whole = run(table, repeats=3, models=("tree", "knn"))[0]
    monkeypatch.setattr(decision, "MOST_ROWS", most)
    tree, knn = run(table, repeats=3, models=("tree", "knn"))[0].models
    assert (tree.thinned_to, knn.thinned_to, whole.models[1].thinned_to) == (None, most, None)
    assert tree.raw_mean == whole.models[0].raw_mean
    for model in (tree, knn):
        assert model.validation_mean * 60 == pytest.approx(round(model.validation_mean * 60))
    assert tree.validation_mean != whole.models[0].validation_mean


@pytest.mark.slow
def test_on_breast_cancer_logistic_regression_is_best_and_a_few_components_cost_little():
    results, _ = run(
        user_table(*load_breast_cancer(return_X_y=True)), repeats=30, models=("tree", "logistic", "bayes")
    )
    logistic = results.models[1]
    assert results.recommendation == Recommendation("logistic", "raw", None)
    assert 4 <= logistic.keep <= 6
    assert logistic.keep_less_raw.mean == pytest.approx(-0.005, abs=0.003)
