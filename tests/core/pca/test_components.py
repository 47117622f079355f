import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_breast_cancer, load_wine
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

from core.pca.components import (
    Components,
    Scaling,
    angles_from_exact,
    by_magnitude,
    learn_components,
    score,
)
from core.plain import components as plain

SOLVERS = ["power", "exact"]


def components_of(rows, solver, scale=True):
    return learn_components([rows.T], solver, scale)[0]


@st.composite
def matrices(draw):
    """(rows, columns), with constant columns, ties and copies. Past 8 terms NumPy would add pairwise."""
    random = np.random.default_rng(draw(st.integers(0, 2**32 - 1)))
    rows = draw(st.sampled_from([40, 2, 3, 9, 150]))
    levels = draw(st.lists(st.sampled_from([10**6, 1, 2, 5]), min_size=1, max_size=9))
    values = np.array([random.integers(count, size=rows) / 10 + 0.1 for count in levels])
    return (np.vstack([values, values[0]]) if draw(st.booleans()) else values).T


@settings(derandomize=True, database=None, deadline=None, max_examples=40)
@given(st.lists(matrices(), min_size=1, max_size=3))
def test_the_power_solver_gives_the_plain_bits_alone_or_in_a_batch(tables):
    tables = [*tables, tables[0][::-1] ** 2]  # at least two of one size, to be solved in step
    batch = learn_components([rows.T for rows in tables], "power")
    for rows, found in [*zip(tables, batch, strict=True), (tables[0], components_of(tables[0], "power"))]:
        variances, directions = map(list, zip(*plain.components(rows.tolist()), strict=True))
        assert found.variances.tolist() == variances
        assert found.directions.tolist() == directions
        unseen = rows + 0.37
        expected = plain.scores(unseen.tolist(), rows.tolist(), directions)
        assert score(unseen.T, found, "power").T.tolist() == expected


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize(
    ("load", "shares"),
    [
        (load_wine, [0.36198848, 0.1920749, 0.11123631]),
        (load_breast_cancer, [0.44272026, 0.18971182, 0.09393163]),
    ],
)
def test_shares_are_the_published_ones(load, shares, solver):
    assert components_of(load().data, solver).shares[:3] == pytest.approx(shares, abs=1e-8)


@pytest.mark.parametrize("solver", SOLVERS)
def test_directions_and_scores_are_those_of_lapacks_svd(solver):
    rows = load_wine().data
    found, reference = components_of(rows, solver), PCA(svd_solver="full").fit(scale(rows))
    signs = np.sign((found.directions * reference.components_).sum(axis=1))
    assert found.shares == pytest.approx(reference.explained_variance_ratio_, abs=1e-9)
    assert found.directions * signs[:, None] == pytest.approx(reference.components_, abs=1e-6)
    assert score(rows.T, found, solver).T * signs == pytest.approx(reference.transform(scale(rows)), abs=6e-5)


def test_the_exact_solver_makes_the_largest_loading_positive():
    directions = components_of(load_wine().data, "exact").directions
    assert np.array_equal(directions.max(axis=1), np.abs(directions).max(axis=1))


@pytest.mark.parametrize("slope", [1, -1])
def test_of_two_equal_loadings_the_first_is_made_positive(slope):
    rows = np.array([[0, 0], [1, 3], [2, 1], [3, 7]]) * [1.0, slope]
    assert components_of(rows, "exact").directions * 2**0.5 == pytest.approx(
        np.array([[1, slope], [1, -slope]])
    )


def test_past_the_rank_the_exact_solver_stops_and_the_power_solver_finds_no_share():
    a, b = np.random.default_rng(0).normal(size=(2, 30))
    rows = np.array([a, b, a + b]).T
    exact = components_of(rows, "exact").shares
    assert len(exact) == 2
    assert components_of(rows, "power").shares == pytest.approx([*exact, 0], abs=1e-12)


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("constant", [0.0, 0.1, 1234567.1, 1e15 / 3])
def test_a_constant_column_has_no_share_however_its_sum_rounds(constant, solver):
    rows = np.array([np.arange(600.0), np.arange(600.0), np.full(600, constant)]).T
    assert components_of(rows, solver).shares[0] == pytest.approx(1)
    assert plain.learn_scale(rows.tolist())[2] == (constant, np.inf)


@pytest.mark.parametrize("solver", SOLVERS)
def test_scores_round_as_python_does_where_numpy_would_not(solver):
    values = (np.arange(-2000, 2000) + 0.5) / 1e4
    expected = [round(value, 4) for value in values.tolist()]
    assert values.round(4).tolist() != expected
    one = np.ones((1, 1))
    assert score(values[None], Components(Scaling(0 * one, one), one[0], one), solver).tolist() == [expected]


@pytest.mark.parametrize(("variances", "degrees"), [([2.0, 1.0], 30), ([1.0, 1.0], 0)])
def test_a_turned_direction_is_astray_unless_the_eigenvalues_tie(variances, degrees):
    turned = np.array([[3**0.5, 1], [1, -(3**0.5)]]) / 2
    scaling, training = Scaling(np.zeros((2, 1)), np.ones((2, 1))), np.diag(np.sqrt(2 * np.array(variances)))
    angles = angles_from_exact(Components(scaling, np.array(variances), turned), training)
    assert angles == pytest.approx([degrees, degrees], abs=1e-5)


def test_only_the_exact_solver_finds_both_of_two_equal_eigenvalues():
    uncorrelated = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])
    assert components_of(uncorrelated, "exact").shares == pytest.approx([0.5, 0.5])
    assert components_of(uncorrelated, "power").shares == pytest.approx([1, 0])


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("unit", [1e-10, 1e-200, 1e140])
def test_a_columns_unit_changes_nothing(unit, solver):
    rows = load_wine().data[:, :4]
    other = rows * [1, unit, 1, 1]
    usual, found = components_of(rows, solver), components_of(other, solver)
    assert found.directions == pytest.approx(usual.directions, abs=1e-12)
    assert np.array_equal(score(other.T, found, solver), score(rows.T, usual, solver))


def test_the_plain_code_gives_the_engines_bits_on_a_tiny_column():
    rows = load_wine().data[:40, :3] * [1, 1e-200, 1]
    directions = [direction for _, direction in plain.components(rows.tolist())]
    assert directions == components_of(rows, "power").directions.tolist()


def test_a_column_that_is_constant_in_training_is_zero_in_every_row():
    scaling = components_of(np.array([[0.0, 5], [1, 5], [2, 5]]), "exact").scaling
    assert scaling.standardise(np.array([[1.0], [1e9]])).tolist() == [[0], [0]]


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("unit", [1, 1e-200, 1e140])
def test_unscaled_components_are_those_of_the_centred_table_in_any_unit(unit, solver):
    rows = load_wine().data[:, :4]
    found, reference = components_of(rows * unit, solver, scale=False), PCA(svd_solver="full").fit(rows)
    assert found.shares == pytest.approx(reference.explained_variance_ratio_, abs=1e-9)
    expected = reference.transform(rows) / rows.var(axis=0).mean() ** 0.5
    assert np.abs(score(rows.T * unit, found, solver).T) == pytest.approx(np.abs(expected), abs=6e-5)


def test_a_wide_table_gives_the_directions_of_the_svd_without_a_square_of_its_columns():
    rows = np.random.default_rng(0).normal(size=(12, 50_000))  # that square would take 20 GB
    found, reference = components_of(rows, "exact"), PCA(11, svd_solver="full").fit(scale(rows))
    assert found.shares == pytest.approx(reference.explained_variance_ratio_, abs=1e-12)
    assert np.abs(found.directions - reference.components_).max() < 1e-9


@pytest.mark.parametrize("noise", [-1e-15, 0, 1e-15])
def test_loadings_that_tie_come_in_column_order(noise):
    assert by_magnitude(np.array([0.1, 0.5, -0.5 + noise, -0.7, 0.500001])).tolist() == [3, 4, 1, 2, 0]
