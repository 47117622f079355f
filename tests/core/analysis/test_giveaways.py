from dataclasses import replace

import numpy as np
import pytest

from core.analysis.leaks.suspicions import trial_fold
from core.analysis.results import Giveaway
from core.data.design import Design
from core.data.table import Column
from tests.core.tables import decide, noisy_table, number_table, user_table

TABLE = noisy_table(rows=300, classes=3)


def giveaways(table):
    return decide(table, repeats=0).warnings.giveaways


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
    assert giveaways(replace(TABLE, columns=(*TABLE.columns, column))) == (Giveaway("leak", 1.0),)


@pytest.mark.parametrize(("errors", "named"), [(3, True), (20, False)])
def test_a_giveaway_may_miss_a_few_rows(errors, named):
    values, missed = (
        TABLE.labels.astype(float),
        trial_fold(TABLE, Design(split="blocks"), False).held_out[:errors],
    )
    values[missed] = (values[missed] + 1) % 3
    table = replace(TABLE, columns=(*TABLE.columns, Column("leak", values)))
    assert giveaways(table) == ((Giveaway("leak", pytest.approx(1 - errors / 120)),) if named else ())


def test_a_lopsided_label_does_not_make_every_column_a_giveaway():
    rows = np.random.default_rng(0).integers(3, size=(300, 3))
    assert giveaways(user_table(rows, np.arange(300) % 50 == 0)) == ()


@pytest.mark.parametrize(("noise", "named"), [(0.04, ["x0"]), (0.25, [])])
def test_a_column_gives_a_number_away_only_where_it_leaves_almost_nothing(noise, named):
    rows = np.random.default_rng(0).uniform(-2, 2, size=(300, 3))
    values = 1e6 * (rows[:, 0] ** 2 + noise * np.random.default_rng(1).normal(size=300))
    found = decide(number_table(rows, values), models=("knn",), repeats=5)
    assert [item.column for item in found.warnings.giveaways] == named
    assert all(item.accuracy > 0.99 for item in found.warnings.giveaways)
    assert found.winner.without_giveaways < 0.1 if named else found.winner.without_giveaways is None


@pytest.mark.parametrize(("noise", "named"), [(0, ["x0", "x1"]), (1, None)])
def test_a_number_that_a_few_rules_work_out_is_too_good(noise, named):
    random = np.random.default_rng(0)
    rows = random.integers(1, 6, size=(800, 4))
    values = rows[:, 0] * (rows[:, 1] + 0.5) + noise * random.normal(size=800)
    found = decide(number_table(rows, values), repeats=0).warnings
    assert found.giveaways == ()
    assert (found.too_good and sorted(found.too_good.columns)) == named
