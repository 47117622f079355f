"""The exercises on a few columns, solved again with LAPACK and the plain tree."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.decomposition import PCA

from core.data.streams import stream
from core.lesson.exercises.by_hand import STARTS, eigenvector, new_unit, power_step
from core.lesson.exercises.regions import PICTURES, region
from core.lesson.subscribers import subscriber_table
from core.plain.tree import Split, grow
from tests.core.tables import expected_subscribers, run, user_table

ROWS, _, SETS = expected_subscribers()


def standardised(rows):
    return (rows - rows.mean(axis=0)) / rows.std(axis=0)


def correlated(unit=1.0, slope=-1.0):
    x, y = np.random.default_rng(3).normal(size=(2, 120))
    return user_table(unit * np.column_stack([x, slope * x + y]), x > 0)


def test_the_pair_and_its_row_come_from_the_training_rows(default_run):
    pair = default_run[1].two_columns
    values = standardised(ROWS[SETS["train"]][:, pair.columns])
    assert pair.correlation == round(np.corrcoef(values.T)[0, 1], 2)
    assert list(pair.row) in values.round(2).tolist()


@pytest.mark.parametrize("slope", [-1.0, 0.4])
def test_the_components_are_lapacks(slope):
    pair = run(correlated(slope=slope))[1].two_columns
    assert np.sign(pair.correlation) == np.sign(slope)
    variances, vectors = np.linalg.eigh([[1, pair.correlation], [pair.correlation, 1]])
    directions = (vectors * np.sign(vectors[0])).T[::-1]
    assert np.array(pair.directions) == pytest.approx(directions)
    assert pair.variances == pytest.approx(variances[::-1])
    assert pair.share == pytest.approx(variances[1] / variances.sum())
    assert pair.score == pytest.approx(directions[0] @ pair.row)


def test_a_users_worked_row_owes_nothing_to_their_values():
    one, other = (run(correlated(slope=slope))[1].two_columns for slope in (-1.0, 0.4))
    assert one.row == other.row
    assert one.row != run(correlated(), seed=77)[1].two_columns.row


@pytest.mark.parametrize("unit", [1e-100, 1e100])
def test_a_columns_unit_does_not_change_the_pair(unit):
    assert run(correlated(unit))[1].two_columns == run(correlated())[1].two_columns


def test_a_table_with_no_pair_gets_a_made_up_one():
    pair = run(subscriber_table(5, tuple(c.name for c in subscriber_table(5).columns[1:])))[1].two_columns
    assert pair.columns is None
    assert 0.2 <= pair.correlation <= 0.9


@pytest.mark.parametrize("correlation", [-0.95, -0.1, 0.1, 0.95])
def test_every_step_turns_visibly_towards_the_larger_component(default_run, correlation):
    larger = np.array([1, np.sign(correlation)]) / 2**0.5
    pair = replace(default_run[1].two_columns, correlation=correlation, directions=(tuple(larger), ()))
    steps = {power_step(pair, stream(key)) for key in range(300)}
    assert len(steps) == len(STARTS)
    for step in steps:
        moved = np.array([[1, correlation], [correlation, 1]]) @ step.start
        assert step.end == pytest.approx(moved / np.linalg.norm(moved))
        assert np.cos(np.radians(step.degrees_after)) == pytest.approx(abs(larger @ step.end))
        assert step.degrees_after < step.degrees_before - 0.5


def test_just_one_vector_is_stretched_and_any_of_its_entries_gives_the_share():
    asked = [eigenvector(stream(7919 * key)) for key in range(200)]
    for question in asked:
        matrix = np.array(question.matrix)
        factors = [matrix @ item.vector / item.vector for item in question.tried]
        assert np.ptp(factors[question.which]) < 0.03 < 0.3 < np.ptp(factors[1 - question.which])
        assert (factors[question.which] / 3).round(2) == pytest.approx(question.share, abs=0.012)
        assert np.linalg.eigvalsh(matrix).min() > 0
    assert 80 < sum(question.which for question in asked) < 120


def parcels(deviations, correlation):
    """Rows with just these standard deviations and this correlation."""
    x, y = np.array([[1, 1, -1, -1], [1, -1, 1, -1]])
    return np.column_stack([x, correlation * x + (1 - correlation**2) ** 0.5 * y]) * deviations


def test_a_new_unit_hands_c0_to_the_other_column_unless_they_are_standardised():
    for question in (new_unit(stream(7919 * key)) for key in range(40)):
        old = parcels((question.weight, question.old_length), question.correlation)
        new = old * (1, {"m": 100, "mm": 0.1}[question.unit])
        fits = [PCA().fit(rows) for rows in (old, new, standardised(old), standardised(new))]
        shares = question.old_share, question.share, *[question.standardised_share] * 2
        assert [fit.explained_variance_ratio_[0] for fit in fits] == pytest.approx(shares)
        before, after = (("weight", "length")[np.abs(fit.components_[0]).argmax()] for fit in fits[:2])
        assert before != after == question.leader


def cuts(tree):
    return 1 + cuts(tree.left) + cuts(tree.right) if isinstance(tree, Split) else 0


@pytest.mark.parametrize("picture", PICTURES)
def test_in_each_picture_the_tree_on_the_regions_axes_wins_by_far(picture):
    drawn = region(*picture)
    counts = drawn.raw_cuts, drawn.component_cuts
    assert counts[drawn.turned] == 2
    assert counts[not drawn.turned] >= 8
    # The points as drawn tell the same story.
    points, labels = (
        np.array(drawn.inside + drawn.outside),
        [1] * len(drawn.inside) + [0] * len(drawn.outside),
    )
    again = [
        cuts(grow(rows.tolist(), labels, 2, 30)) for rows in (points, points @ np.array(drawn.directions).T)
    ]
    assert again[drawn.turned] < again[not drawn.turned]
