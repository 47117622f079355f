"""The whole table's components, the rows that lie far out, and each row's own figures."""

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_wine
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core.analysis.rows import describe_rows
from core.data.design import Design
from core.data.series import numbered_series
from core.data.table import Column, Table
from core.scoring.jobs import one_by_one
from tests.core.tables import (
    decide,
    folds_of,
    matrix_of,
    noise_table,
    noisy_table,
    number_table,
    unlabelled,
    user_table,
)


def with_factors(count, rows=300, seed=0):
    random = np.random.default_rng(seed)
    return np.repeat(random.normal(size=(rows, count)), 4, axis=1) + random.normal(size=(rows, 4 * count)) / 2


@pytest.mark.parametrize(
    ("load", "published"),
    [
        (load_wine, [0.36198848, 0.1920749, 0.11123631]),
        (load_breast_cancer, [0.44272026, 0.18971182, 0.09393163]),
    ],
)
def test_the_shares_are_the_published_ones(load, published):
    structure = decide(unlabelled(load().data)).structure
    assert structure.shares[:3] == pytest.approx(published, abs=1e-7)
    theirs = PCA(3).fit(StandardScaler().fit_transform(load().data)).components_
    assert np.abs(structure.loadings[:3]) == pytest.approx(np.abs(theirs), abs=1e-6)


@pytest.mark.parametrize("count", [1, 2, 5])
def test_as_many_components_are_clear_as_there_are_causes(count):
    assert decide(unlabelled(with_factors(count))).structure.clear == count


def test_noise_has_no_clear_component_in_nine_of_ten():
    assert sum(decide(noise_table(seed)).structure.clear == 0 for seed in range(30)) >= 27


def test_the_levels_of_one_text_column_are_no_structure():
    random = np.random.default_rng(0)
    columns = (Column(name, random.integers(2, size=200).astype(float), ("no", "yes")) for name in "abcd")
    assert decide(Table(tuple(columns), None)).structure.clear == 0


def test_a_row_far_out_and_a_row_against_the_pattern_are_unusual_and_no_other():
    values = with_factors(2)
    values[10], values[20, :4] = 12, (3, -3, 3, -3)
    assert set(decide(unlabelled(values)).structure.unusual) == {11, 21}
    assert (
        sum(bool(decide(unlabelled(with_factors(2, seed=seed))).structure.unusual) for seed in range(20)) <= 1
    )


def test_the_label_is_said_to_follow_a_component_only_where_it_does():
    values = with_factors(1, rows=40)
    labels = values.sum(axis=1) > 0
    first, second = decide(user_table(values, labels), repeats=0).structure.scores.merits
    assert first > 0.5 and second is None
    for seed in range(10):
        shuffled = user_table(values, np.random.default_rng(seed).permutation(labels))
        assert decide(shuffled, repeats=0).structure.scores.merits == (None, None)


def test_each_rows_figures_are_scikit_learns():
    table, design = (
        noisy_table(columns=5),
        Design(solver="exact", split="blocks", models=("logistic",), margin=1),
    )
    analysis = decide(table, metric="accuracy", models=("logistic",), margin=1)
    rows, x = describe_rows(table, design, analysis, one_by_one), matrix_of(table)
    folds = [(fold.train, fold.held_out) for fold in folds_of(table)[:5]]
    model = make_pipeline(StandardScaler(), LogisticRegression())
    assert rows.predicted.tolist() == cross_val_predict(model, x, table.labels, cv=folds).tolist()
    standard = StandardScaler().fit_transform(x)
    pca = PCA(2).fit(standard)
    scores = pca.transform(standard)
    assert np.abs(rows.scores.T) == pytest.approx(np.abs(scores))
    assert rows.within == pytest.approx((scores**2 / scores.var(axis=0)).sum(axis=1))
    assert rows.away == pytest.approx(((standard - pca.inverse_transform(scores)) ** 2).sum(axis=1))


def test_a_rows_prediction_is_made_without_its_replicates():
    random, samples = np.random.default_rng(0), np.tile(np.arange(30), 6)
    values = random.normal(size=(30, 8))[samples] + 0.01 * random.normal(size=(180, 8))
    table = number_table(values, random.normal(size=30)[samples])
    design = Design(solver="exact", split="blocks", models=("knn",))
    rows = describe_rows(table, design, decide(table, models=("knn",)), one_by_one)
    assert np.corrcoef(rows.predicted, table.label.values)[0, 1] < 0.5


@pytest.mark.parametrize("name", ["{}", "nm_{}", "{},5 nm", "R2 band {}"])
def test_fifty_numbered_columns_are_a_series_beside_a_few_others(name):
    names = [name.format(400 + 2 * i) for i in range(50)]
    found = numbered_series(["fat", *names])
    assert list(found) == names and int(found[names[-1]]) == 498
    assert not numbered_series(names[1:]) and not numbered_series([*names, *"abcdef"])
