"""tests/expected/real.json holds the contest's default figures. These are its settings, and the pictures."""

import numpy as np
import pytest
from sklearn.datasets import load_digits, load_wine
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

from core.data.design import Design
from core.lesson.experiment import run_experiment
from core.lesson.pictures.digits import describe_digits
from core.lesson.pictures.wine import describe_wine
from core.lesson.real import real_table
from core.lesson.subscribers import subscriber_table

WINE, WINES = describe_wine(real_table("wine")), load_wine()


def test_the_contest_takes_the_lessons_repeats_and_depth():
    real = run_experiment(subscriber_table(7), Design(seed=7, depth=1, repeats=3))[0].real
    assert (real.wine.count, real.digits.count) == (3, 3)
    assert real.digits.raw_mean < 0.25  # one cut can name only two of the ten digits
    assert real.wine.best_k_mean[-1] == real.wine.raw_mean


def test_the_matrix_stretches_its_eigenvector_and_the_iteration_arrives_there():
    trio = WINE.trio
    assert (trio.eigenvalues[0], trio.eigenvector) == (2.003, (0.67, 0.66, 0.35))
    assert trio.product == pytest.approx(np.array(trio.matrix) @ trio.eigenvector, abs=0.005)
    assert trio.product == pytest.approx(trio.eigenvalues[0] * np.array(trio.eigenvector), abs=0.01)
    assert trio.steps[-1] == pytest.approx(trio.eigenvector, abs=0.0101)
    assert sum(trio.eigenvalues) == pytest.approx(3, abs=0.002)


def test_the_biplot_is_scikit_learns():
    pca = PCA(2).fit(standard := scale(WINES.data))
    assert np.array(WINE.biplot.points) == pytest.approx(pca.transform(standard), abs=0.006)
    for name, arrow in WINE.biplot.arrows.items():
        assert arrow == pytest.approx(pca.components_[:, WINES.feature_names.index(name)], abs=0.001)


def test_the_biplot_shows_what_the_lesson_reads_from_it():
    arrows = {name: np.array(arrow) / np.linalg.norm(arrow) for name, arrow in WINE.biplot.arrows.items()}
    assert arrows["total_phenols"] @ arrows["flavanoids"] > 0.95
    assert arrows["hue"] @ arrows["malic_acid"] < -0.95
    assert abs(arrows["flavanoids"] @ arrows["color_intensity"]) < 0.2
    marked = WINE.biplot.points[WINE.biplot.marked]
    assert marked @ arrows["hue"] > 2 and WINE.biplot.values["hue"] > 0.5
    assert marked @ arrows["alcohol"] < -2 and WINE.biplot.values["alcohol"] < -0.5


def test_unscaled_the_first_component_follows_the_unit():
    assert (WINE.centred.column, WINE.converted.column) == ("proline", "magnesium")
    assert WINE.centred.shares[0] == pytest.approx(
        PCA().fit(WINES.data).explained_variance_ratio_[0], abs=1e-6
    )
    assert min(WINE.centred.loading, WINE.converted.loading) > 0.99 > 0.5 > WINE.standardised.loading


def test_the_digits_components_are_scikit_learns():
    pca = PCA(3, svd_solver="full").fit(scale(load_digits().data))
    assert np.array(describe_digits(real_table("digits")).loadings) == pytest.approx(
        pca.components_, abs=0.001
    )
