import numpy as np
import pytest
from matplotlib.path import Path
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from core.data.design import DEFAULT_SEED, Design
from core.lesson.fitted import fit
from core.lesson.pictures import lesson_pictures
from core.lesson.pictures.regions import FAR, border, leaves
from core.lesson.pictures.turn import turned_boundaries
from core.lesson.subscribers import subscriber_table
from core.plain.tree import Split
from tests.core.tables import expected_subscribers, noisy_table


def pictures(*drop):
    return lesson_pictures(fit(subscriber_table(DEFAULT_SEED, drop), Design()))


def test_the_clouds_variances_follow_from_the_correlation_and_peak_at_c0():
    rows, _, sets = expected_subscribers()
    correlation, cloud = np.corrcoef(rows[sets["train"]][:, [0, 11]].T)[0, 1], pictures().cloud
    assert cloud.variances == pytest.approx((1 + correlation, 1 - correlation))
    assert (np.argmax(cloud.variance_by_angle), np.argmin(cloud.variance_by_angle)) == (45, 135)
    assert cloud.variance_by_angle[45] == pytest.approx(cloud.variances[0], abs=1e-4)


def test_the_worked_score_is_a_real_rows_and_follows_from_the_printed_figures():
    example, (rows, _, _) = pictures().cloud.example, expected_subscribers()
    assert np.abs(rows[:, [0, 11]] - example.values).max(axis=1).min() <= 0.005
    standardised = (np.array(example.values) - example.means) / example.deviations
    assert example.standardised == pytest.approx(standardised, abs=0.005)
    assert example.score == pytest.approx(np.dot(example.standardised, example.loadings), abs=0.005)


def test_the_seal_record_alone_scores_what_c8_does():
    assert round(pictures().seal_alone, 4) == 0.8135
    assert pictures("a_muhur", "kisi_basi").seal_alone is None


def test_a_users_rows_are_never_pictured():
    assert lesson_pictures(fit(noisy_table(), Design())) is None


def test_the_right_axes_need_one_cut_and_the_wrong_ones_a_staircase():
    turn = turned_boundaries()
    pairs = (
        (turn.along_column.raw, turn.along_column.components),
        (turn.along_c1.components, turn.along_c1.raw),
    )
    for right, wrong in pairs:
        assert right.cuts == 1 and right.accuracy > 0.99
        assert wrong.cuts >= 8 and wrong.accuracy < 0.96


def test_the_regions_hold_the_points_that_the_tree_learned():
    turn = turned_boundaries()
    for boundary in turn.boundaries:
        for tree in (boundary.raw, boundary.components):
            inside = np.any([Path(region).contains_points(turn.points) for region in tree.regions], axis=0)
            assert np.mean(inside == boundary.labels) > 0.9


def test_the_border_runs_only_between_different_answers():
    tree = Split(0, 0.0, 0, Split(1, 1.0, 1, 0))
    assert set(border(list(leaves(tree)))) == {((0, -FAR), (0, 1)), ((0, 1), (FAR, 1))}


def test_the_drawn_tree_is_the_top_of_the_raw_tree_and_counts_its_rows():
    (rows, labels, sets), root = expected_subscribers(), pictures().tree
    train, truth = rows[sets["train"]], np.asarray(labels)[sets["train"]]
    assert (root.column, root.binary, root.sides[1].column, root.sides[1].threshold) == (12, True, 1, 11.95)
    reached, foot = (train[:, 12] == 1) & (train[:, 1] >= 11.95), root.sides[1].sides[1]
    assert (foot.rows, foot.suspects, foot.sides) == (reached.sum(), pytest.approx(truth[reached].mean()), ())
    stump = lesson_pictures(fit(subscriber_table(DEFAULT_SEED), Design(depth=1))).tree
    assert [side.sides for side in stump.sides] == [(), ()]


def test_the_rebuilt_subscriber_is_what_scikit_learn_gives_back_and_is_typical():
    rows, _, sets = expected_subscribers()
    standard = StandardScaler().fit_transform(rows[sets["train"]])
    for part in pictures().rebuilt:
        pca, true = PCA(part.k).fit(standard), np.array([part.true])
        assert np.abs(standard - true).max(axis=1).min() <= 0.005
        assert part.values == pytest.approx(pca.inverse_transform(pca.transform(true))[0], abs=0.02)
        assert np.square(part.values).sum() / np.square(true).sum() == pytest.approx(part.share, abs=0.02)
