from dataclasses import replace

import numpy as np
import pytest

from core.data.design import DEFAULT_SEED, Design
from core.lesson.fitted import fit
from core.lesson.one_split import warnings
from core.lesson.results import Warnings
from core.scoring.split import split_rows
from tests.core.tables import noisy_table, relabelled, run, user_table

TABLE = noisy_table(rows=300, classes=3)
SPLIT = split_rows(300, DEFAULT_SEED, 0)


def test_the_subscriber_table_draws_no_warning(default_run):
    assert default_run[0].warnings == Warnings((), False, False)


def test_a_lopsided_label_leaves_both_trees_at_the_baseline():
    results, _ = run(
        user_table(np.random.default_rng(0).integers(3, size=(300, 3)), np.arange(300) % 50 == 0)
    )
    assert results.raw.test > 0.95
    assert results.warnings.raw_not_above_baseline
    assert results.warnings.chosen_not_above_baseline


@pytest.mark.parametrize("missing", ["train", "validation", "test", None])
def test_a_class_is_rare_if_any_set_lacks_it(missing):
    labels = TABLE.labels.copy()
    labels[[rows[0] for name, rows in vars(SPLIT).items() if name != missing]] = 3
    results, _ = run(relabelled(TABLE, labels, (*TABLE.classes, "3")))
    assert results.warnings.rare_classes == ((3,) if missing else ())


@pytest.mark.parametrize(("raw", "chosen", "warned"), [(0, 1, (True, False)), (1, -1, (False, True))])
def test_each_tree_must_be_strictly_above_the_baseline(raw, chosen, warned):
    fitted, score = fit(TABLE, Design(solver="exact")), run(TABLE)[0].raw
    baseline = np.count_nonzero(TABLE.labels[SPLIT.test] == fitted.majority)
    found = warnings(fitted, *(replace(score, right=baseline + lead) for lead in (raw, chosen)))
    assert (found.raw_not_above_baseline, found.chosen_not_above_baseline) == warned
