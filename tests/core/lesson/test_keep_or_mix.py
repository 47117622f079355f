"""The exercise on keeping or mixing, solved again as a student would."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.feature_selection import f_classif

from core.data.design import Design
from core.lesson.subscribers import subscriber_csv, subscriber_table
from core.plain.script import main
from core.scoring.split import split_table
from tests.core.tables import noisy_table, run, untidy_table, user_table


@pytest.mark.parametrize(
    ("seed", "design"), [(1_482_007_331, {"solver": "power"}), (771_204_913, {"depth": 4}), (90_210_555, {})]
)
def test_the_script_prints_the_key_whatever_the_lessons_solver_and_depth(tmp_path, capsys, seed, design):
    results, answers = run(subscriber_table(seed), seed=seed, **design)
    key = answers.keep_or_mix
    (tmp_path / "data.csv").write_text(subscriber_csv(seed))

    def printed(*flags):
        main(["--depth", str(key.depth), *flags], tmp_path)
        return {line.split()[0]: line.split()[-1] for line in capsys.readouterr().out.splitlines() if line}

    first = printed("--merits")
    best = list(first)[1:4]
    assert best == [results.columns[column] for column in key.columns]
    assert [float(first[name]) for name in best] == pytest.approx(key.merits, abs=6e-5)
    assert float(first["3"]) == pytest.approx(key.mixed, abs=6e-5)
    assert float(printed("--keep", ",".join(best))["raw"]) == pytest.approx(key.kept, abs=6e-5)
    assert key.depth != results.depth  # or the lesson would print the answers


@pytest.mark.parametrize("table", [noisy_table(columns=6), noisy_table(columns=2), untidy_table()])
def test_on_a_users_table_the_printed_givens_decide(table):
    results, answers = run(table)
    key = answers.keep_or_mix
    merits = {item: item.between / (item.between + item.within) for item in key.candidates}
    weakest, lowest_kept, *_ = sorted(merits, key=merits.get)
    assert len(merits) == key.k + 1 and weakest.column not in key.columns
    assert (key.merits[-1], key.kept) == (merits[lowest_kept], weakest.right_without / results.rows.test)
    assert key.mixed == results.first_k[key.k - 1].test


@pytest.mark.parametrize("unit", [1e-100, 1, 1e100])
def test_the_givens_rank_as_an_analysis_of_variance_does_in_any_unit(unit):
    table = noisy_table(rows=200, columns=7)
    values, train = np.array([item.values for item in table.columns]).T, split_table(table, Design()).train
    ratios = f_classif(values[train], table.labels[train])[0]
    merits = ratios / (ratios + len(train) - 2)
    key = run(user_table(unit * values, table.labels))[1].keep_or_mix
    assert key.columns == tuple(np.argsort(-merits)[:3])
    assert key.merits == pytest.approx(np.sort(merits)[::-1][:3], abs=0.001)


def test_one_column_leaves_nothing_to_choose():
    table = subscriber_table(5)
    assert run(replace(table, columns=table.columns[:1]))[1].keep_or_mix is None
