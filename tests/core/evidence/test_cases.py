"""Small tables on which a plain split, metric or scaling misleads."""

import numpy as np
import pytest

from core.data.source import Request
from core.reading import read_table
from tests.core.tables import EXPECTED, run, user_table


def case(name, **request):
    return read_table(Request(EXPECTED.parent / "cases" / name, "y", **request))


def test_repeated_subjects_fall_to_chance_once_they_are_kept_together():
    mixed, _ = run(case("subjects.csv", drop=("subject",)), repeats=20, models=("knn",))
    apart, _ = run(case("subjects.csv", group="subject"), repeats=20, models=("knn",))
    assert min(mixed.resplits.raw_mean, mixed.models[0].raw_mean) > 0.8
    assert max(apart.resplits.raw_mean, apart.models[0].raw_mean) < 0.65
    assert apart.models[0].over_baseline.low < 0 < mixed.models[0].over_baseline.low
    assert apart.options.group == "subject"


def test_a_leak_through_two_columns_names_both():
    warnings = run(case("two-column-leak.csv"))[0].warnings
    assert warnings.giveaways == ()
    assert (warnings.too_good.accuracy, sorted(warnings.too_good.columns)) == (1, ["error", "nurse"])


def test_a_rare_class_calls_for_balanced_accuracy_which_then_chooses():
    plain, _ = run(case("rare-class.csv"), repeats=10)
    balanced, _ = run(case("rare-class.csv"), repeats=10, metric="balanced")
    assert plain.warnings.imbalance.share == 375 / 400
    assert balanced.warnings.imbalance is None
    assert balanced.resplits.baseline_mean == 0.5
    assert balanced.resplits.raw_mean < plain.resplits.raw_mean
    assert (balanced.first_k, balanced.findings) == (plain.first_k, plain.findings)


def test_the_rare_rows_found_are_counted_over_the_resplits_at_the_reports_k():
    results, _ = run(case("rare-class.csv"), seed=7, repeats=5)
    splits = [run(case("rare-class.csv"), seed=7 + number)[0] for number in range(5)]
    found = sum(split.first_k[results.chosen_k - 1].found[1] for split in splits)
    assert (
        results.warnings.imbalance.others_found
        == found / sum(split.class_test_rows[1] for split in splits)
        > 0
    )


def test_balanced_accuracy_chooses_the_k_that_finds_the_rare_class():
    random = np.random.default_rng(0)
    shared, small = random.normal(size=(2, 600))
    labels = small + random.normal(size=600) > 1.8
    table = user_table(np.c_[4 * shared + small, 4 * shared - small], labels)
    pairs = [
        [run(table, seed=seed, metric=name)[0] for name in ("accuracy", "balanced")] for seed in range(8)
    ]
    assert {balanced.chosen_k for _, balanced in pairs} == {2}
    assert 1 in {plain.chosen_k for plain, _ in pairs}


def test_one_balanced_resplit_is_the_lessons_own():
    results, _ = run(case("rare-class.csv"), repeats=1, metric="balanced", stratify=True)
    assert results.resplits.raw_mean == pytest.approx(results.raw.balanced)
    assert results.resplits.first_k_mean == pytest.approx([row.balanced for row in results.first_k])


def test_without_scaling_the_one_column_that_matters_is_the_first_component():
    scaled, _ = run(case("one-unit.csv"), repeats=20)
    unscaled, _ = run(case("one-unit.csv"), repeats=20, scale=False)
    assert scaled.resplits.first_k_mean[0] < scaled.resplits.raw_mean - 0.15
    assert unscaled.resplits.first_k_mean[0] == pytest.approx(unscaled.resplits.raw_mean, abs=0.02)
    assert (scaled.warnings.one_unit, unscaled.warnings.one_unit) == (True, False)


def test_a_tiny_column_gives_the_components_that_it_gives_in_larger_units():
    table = case("tiny-column.csv")
    larger = user_table(
        np.transpose([column.values for column in table.columns]) * [1e10, 1, 1], table.labels
    )
    tiny, usual = (run(item)[0] for item in (table, larger))
    assert tiny.components[0].loadings == pytest.approx(usual.components[0].loadings)
    assert [row.right for row in tiny.first_k] == [row.right for row in usual.first_k]


@pytest.mark.parametrize(("rare", "advised"), [(5, True), (4, False)])
def test_stratifying_is_advised_only_where_it_would_be_allowed(rare, advised):
    table = user_table(np.arange(60)[:, None], np.where(np.arange(60) < rare, 2, np.arange(60) % 2))
    lacking = [found for seed in range(10) if (found := run(table, seed=seed)[0].warnings).rare_classes]
    assert {warnings.needs_stratify for warnings in lacking} == {advised}
