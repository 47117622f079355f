"""Small tables on which a plain split, metric or scaling misleads."""

import numpy as np
import pytest

from core.analysis.leaks.order import arrange
from core.analysis.leaks.stretches import find_stretches
from core.data.design import Design
from tests.core.tables import QUICK_MODELS, case, decide, run, user_table


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("drift.csv", "order"),
        ("repeated-readings.csv", "group"),
        ("subjects.csv", "group"),
        ("two-column-leak.csv", "copies"),
    ],
)
def test_a_label_that_only_a_careless_split_predicts_scores_near_chance_and_the_cause_is_named(name, cause):
    results = decide(case(name))
    winner = results.winner
    assert not winner.reliable
    assert winner.score.mean < winner.baseline + 0.1
    assert winner.flattered_by == (cause,)
    assert results.face_value > winner.score.mean + 0.05


def test_copies_of_a_rare_class_stay_together():
    together, apart = (
        decide(case("rare-copies.csv"), split=split, models=("tree", "knn"))
        for split in ("blocks", "shuffled")
    )
    assert (together.options.unit, together.winner.reliable) == ("repeats", False)
    assert (apart.options.unit, apart.winner.reliable) == ("row", True)
    assert together.winner.flattered_by == ("repeats",)


@pytest.mark.parametrize("models", [("tree",), QUICK_MODELS])
def test_random_labels_do_not_beat_the_baseline(models):
    assert not decide(case("random-labels.csv"), models=models).winner.reliable


def test_a_constant_answer_scores_a_half_though_most_sets_lack_the_rare_class():
    table, design = case("five-rare.csv"), {"split": "shuffled", "metric": "balanced", "repeats": 10}
    assert run(table, **design)[0].resplits.baseline_mean == 0.5
    assert decide(table, **design, models=("bayes",)).winner.baseline == 0.5


def test_a_rare_class_is_found():
    winner = decide(case("rare-class.csv")).winner
    assert winner.score.mean == pytest.approx(0.85, abs=0.04)
    assert min(winner.recall) > 0.75
    assert winner.reliable


def test_rows_made_by_interpolation_get_no_recommendation_unless_shuffled():
    results = decide(case("oversampled.csv"), models=("knn",), repeats=3)
    assert (results.withheld, len(results.models)) == ("interpolated", 1)
    assert results.recommendation is results.winner is results.fewer is results.face_value is None
    assert decide(case("oversampled.csv"), models=("knn",), repeats=3, split="shuffled").recommendation


@pytest.mark.parametrize(
    ("drifts", "split", "withheld"), [(1, "blocks", "time"), (0, "blocks", None), (1, "shuffled", None)]
)
def test_classes_that_follow_each_other_in_a_drifting_file_get_no_recommendation(drifts, split, withheld):
    steps = np.random.default_rng(0).normal(size=(200, 8))
    table = user_table(steps + drifts * steps.cumsum(axis=0), np.arange(200) // 100)
    results = decide(table, models=("bayes",), repeats=3, split=split)
    assert (results.withheld, results.recommendation is None) == (withheld, bool(withheld))


def test_the_best_of_many_candidates_on_arbitrary_labels_is_printed_near_chance():
    randoms = map(np.random.default_rng, range(10))
    found = [decide(user_table(item.normal(size=(60, 8)), item.permutation(60) % 2)) for item in randoms]
    assert sum(item.winner.reliable for item in found) <= 1
    assert np.mean([item.winner.score.mean for item in found]) == pytest.approx(0.5, abs=0.04)
    assert np.mean([item.winner.plain for item in found]) > 0.57


def subjects_with_arbitrary_labels(seed):
    """No column names the subjects. Each has a run of rows, which lie close together."""
    random = np.random.default_rng(seed)
    subjects, columns = random.integers(12, 41), random.integers(3, 9)
    who = np.repeat(np.arange(subjects), random.integers(4, 16, subjects))
    rows = random.normal(size=(subjects, columns))[who] + 0.3 * random.normal(size=(len(who), columns))
    return user_table(rows, random.permutation(np.arange(subjects) % 2)[who])


@pytest.mark.slow
def test_few_tables_of_subjects_with_arbitrary_labels_get_a_model_to_use():
    results = [
        decide(subjects_with_arbitrary_labels(seed), models=("tree", "knn", "bayes")) for seed in range(40)
    ]
    assert sum(item.winner.reliable for item in results) <= 6
    assert np.mean([item.face_value for item in results]) > 0.75


def test_a_stretch_of_rows_that_are_alike_is_never_parted_unless_the_split_is_given():
    who = np.repeat(np.arange(30), 6)
    random = np.random.default_rng(3)
    table = user_table(random.normal(size=(30, 8))[who] + 0.2 * random.normal(size=(180, 8)), who % 2)
    assert arrange(table, Design(split="blocks"))[0].groups.tolist() == who.tolist()
    assert arrange(table, Design(split="blocks", split_given=True))[0].groups is None


@pytest.mark.parametrize("seed", range(10))
def test_a_drift_and_independent_rows_have_no_stretches(seed):
    steps = np.random.default_rng(seed).standard_t(3, size=(200, 1 + seed % 5))
    for rows in (steps, steps.cumsum(axis=0)):
        assert find_stretches(user_table(rows, np.arange(200) // 100)) is None


def test_a_leak_through_two_kept_columns_names_both():
    warnings = decide(case("two-column-leak.csv", keep=("error", "nurse")), repeats=0).warnings
    assert warnings.giveaways == ()
    assert (warnings.too_good.accuracy, sorted(warnings.too_good.columns)) == (1, ["error", "nurse"])


def test_the_tree_finds_more_of_a_rare_class_when_balanced():
    plain, balanced = (
        run(case("rare-class.csv"), metric=name, depth=2, split="blocks")[0]
        for name in ("accuracy", "balanced")
    )
    assert balanced.raw.recall[1] > plain.raw.recall[1]
    assert balanced.raw.train < plain.raw.train


def test_one_balanced_resplit_is_the_lessons_own():
    results, _ = run(case("rare-class.csv"), repeats=1, metric="balanced", stratify=True)
    assert results.resplits.raw_mean == pytest.approx(results.raw.balanced)
    assert results.resplits.first_k_mean == pytest.approx([row.balanced for row in results.first_k])


def test_without_scaling_the_one_column_that_matters_is_the_first_component():
    scaled, _ = run(case("one-unit.csv"), repeats=20)
    unscaled, _ = run(case("one-unit.csv"), repeats=20, scale=False)
    assert scaled.resplits.first_k_mean[0] < scaled.resplits.raw_mean - 0.15
    assert unscaled.resplits.first_k_mean[0] == pytest.approx(unscaled.resplits.raw_mean, abs=0.02)
    for scale in True, False:
        assert decide(case("one-unit.csv"), repeats=0, scale=scale).warnings.one_unit == scale


def test_a_tiny_column_gives_the_components_that_it_gives_in_larger_units():
    table = case("tiny-column.csv")
    larger = user_table(
        np.transpose([column.values for column in table.columns]) * [1e10, 1, 1], table.labels
    )
    tiny, usual = (run(item)[0] for item in (table, larger))
    assert tiny.components[0].loadings == pytest.approx(usual.components[0].loadings)
    assert [row.right for row in tiny.first_k] == [row.right for row in usual.first_k]
