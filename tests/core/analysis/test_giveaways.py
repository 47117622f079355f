from dataclasses import replace

import numpy as np
import pytest

from core.analysis.leaks import trial_fold
from core.analysis.results import Giveaway
from core.data.design import Design
from core.data.table import Column
from tests.core.tables import decide, noisy_table, user_table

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
    values, missed = TABLE.labels.astype(float), trial_fold(TABLE, Design(split="blocks")).held_out[:errors]
    values[missed] = (values[missed] + 1) % 3
    table = replace(TABLE, columns=(*TABLE.columns, Column("leak", values)))
    assert giveaways(table) == ((Giveaway("leak", 1 - errors / 120),) if named else ())


def test_a_lopsided_label_does_not_make_every_column_a_giveaway():
    rows = np.random.default_rng(0).integers(3, size=(300, 3))
    assert giveaways(user_table(rows, np.arange(300) % 50 == 0)) == ()
