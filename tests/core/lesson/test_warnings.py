from dataclasses import replace

import numpy as np
import pytest

from core.data.design import DEFAULT_SEED, Design
from core.data.table import Column
from core.lesson.fitted import fit
from core.lesson.results import Giveaway, Warnings
from core.lesson.warnings import warnings
from core.scoring.split import split_rows
from tests.core.tables import noisy_table, run, user_table

TABLE = noisy_table(rows=300, classes=3)
SPLIT = split_rows(300, DEFAULT_SEED, 0)


def test_the_subscriber_table_draws_no_warning(default_run):
    assert default_run[0].warnings == Warnings((), (), False, False)


@pytest.mark.parametrize(
    "column",
    [
        Column("leak", TABLE.labels + np.linspace(0, 0.1, 300)),
        Column("leak", (TABLE.labels + 1.0) % 3, ("a", "b", "c")),
        Column("leak", np.where(TABLE.labels == 1, np.nan, TABLE.labels)),
    ],
    ids=["numbers", "text", "gaps"],
)
def test_a_column_that_gives_the_label_away_is_named(column):
    results, _ = run(replace(TABLE, columns=(*TABLE.columns, column)))
    assert results.warnings.giveaways == (Giveaway("leak", 1.0),)


@pytest.mark.parametrize(("errors", "named"), [(3, True), (20, False)])
def test_a_giveaway_may_miss_a_few_rows(errors, named):
    values = TABLE.labels.astype(float)
    values[SPLIT.test[:errors]] = (values[SPLIT.test[:errors]] + 1) % 3
    results, _ = run(replace(TABLE, columns=(Column("leak", values),)))
    assert results.warnings.giveaways == ((Giveaway("leak", 1 - errors / 120),) if named else ())


def test_a_lopsided_label_does_not_make_every_column_a_giveaway():
    results, _ = run(
        user_table(np.random.default_rng(0).integers(3, size=(300, 3)), np.arange(300) % 50 == 0)
    )
    assert results.raw.test > 0.95
    assert results.warnings.giveaways == ()
    assert results.warnings.raw_not_above_baseline
    assert results.warnings.chosen_not_above_baseline


@pytest.mark.parametrize("missing", ["train", "validation", "test", None])
def test_a_class_is_rare_if_any_set_lacks_it(missing):
    labels = TABLE.labels.copy()
    labels[[rows[0] for name, rows in vars(SPLIT).items() if name != missing]] = 3
    results, _ = run(replace(TABLE, labels=labels, classes=(*TABLE.classes, "3")))
    assert results.warnings.rare_classes == ((3,) if missing else ())


@pytest.mark.parametrize(("raw", "chosen", "warned"), [(0, 1, (True, False)), (1, -1, (False, True))])
def test_each_tree_must_be_strictly_above_the_baseline(raw, chosen, warned):
    fitted, score = fit(TABLE, Design(solver="exact")), run(TABLE)[0].raw
    baseline = np.count_nonzero(TABLE.labels[SPLIT.test] == fitted.majority)
    found = warnings(fitted, *(replace(score, right=baseline + lead) for lead in (raw, chosen)), [0.25] * 4)
    assert (found.raw_not_above_baseline, found.chosen_not_above_baseline) == warned
