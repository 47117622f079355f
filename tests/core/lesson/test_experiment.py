import json
import subprocess
import sys
from dataclasses import asdict, replace

import numpy as np
import pytest
from sklearn.datasets import load_wine

from core.data.design import DEFAULT_SEED, Design
from core.errors import InputError
from core.lesson.engine.model import measured_ks
from core.lesson.experiment import run_experiment, run_variants
from core.lesson.fitted import fit
from core.lesson.subscribers import subscriber_table
from core.scoring.split import split_rows
from report.documents.results_file import published, results_json
from report.study import Lesson, Study
from tests.core.tables import EXPECTED, awkward_tables, leaves, noisy_table, read_rows, run, user_table

DEFAULT = {
    key: value
    for name in ("default", "fresh", "rivals", "real")
    for key, value in json.loads((EXPECTED / f"{name}.json").read_text()).items()
}


@pytest.mark.parametrize("key", DEFAULT)
def test_the_default_run_gives_the_expected_figures(default_run, key):
    figures, expected = published(Study(Lesson(*default_run)))[key], leaves(DEFAULT[key])
    assert {path: leaves(figures).get(path) for path in expected} == expected
    if isinstance(figures, list):
        assert len(figures) == len(DEFAULT[key])


def test_the_default_verdict_is_unclear(default_run):
    assert default_run[0].verdict == "unclear"


def test_on_wine_components_lead_but_not_clearly(tmp_path):
    wine = load_wine()
    table = read_rows(tmp_path, [*wine.feature_names, "class"], np.c_[wine.data, wine.target].tolist())
    results, _ = run(table, repeats=200)
    study = results.resplits
    figures = study.chosen_k_mean, study.raw_mean, study.difference.low, study.difference.high
    assert [round(figure, 3) for figure in figures] == [0.916, 0.893, -0.054, 0.100]
    assert (study.count, results.verdict) == (200, "unclear")


def test_components_win_where_many_noisy_columns_measure_one_thing():
    random = np.random.default_rng(0)
    hidden = random.normal(size=600)
    results, _ = run(user_table(hidden[:, None] + 2 * random.normal(size=(600, 40)), hidden > 0), repeats=20)
    assert results.verdict == "components"


def test_raw_wins_where_one_column_among_noise_decides():
    rows = np.random.default_rng(0).normal(size=(400, 12))
    assert run(user_table(rows, rows[:, 5] > 0), repeats=20)[0].verdict == "raw"


@pytest.mark.parametrize("solver", ["power", "exact"])
def test_components_see_neither_the_labels_nor_the_unseen_rows(solver):
    table = noisy_table()
    fitted = fit(table, Design(solver=solver))
    rows = fitted.matrix.T.copy()
    rows[fitted.split.unseen] *= 100
    other = fit(user_table(rows, table.labels[::-1]), Design(solver=solver))
    assert np.array_equal(other.components.directions, fitted.components.directions)
    assert np.array_equal(other.scores[:, fitted.split.train], fitted.scores[:, fitted.split.train])


def test_more_columns_than_rows_give_as_many_components_as_the_training_rows_span():
    results, _ = run(noisy_table(rows=50, columns=300), repeats=3)
    assert len(results.components) == results.rows.train - 1 == 29
    assert len(results.first_k) == len(results.resplits.first_k_mean) == 20
    assert (results.first_k[-1].k, results.first_k[-1].share) == (29, pytest.approx(1))
    assert [component.test is not None for component in results.components] == [True] * 20 + [False] * 9


def test_one_column_is_its_own_component():
    results, _ = run(noisy_table(columns=1), repeats=3)
    assert [(row.k, row.share, row.right) for row in results.first_k] == [(1, 1, results.raw.right)]
    assert results.scatter is None


@pytest.mark.parametrize("components", [21, 22, 50, 2000])
def test_past_twenty_components_twenty_ks_are_measured(components):
    ks = measured_ks(components)
    assert ks == sorted(set(ks))
    assert (len(ks), ks[:5], ks[-1]) == (20, [1, 2, 3, 4, 5], components)


@pytest.mark.parametrize(
    "method",
    [{"solver": "power"}, {"solver": "exact", "split": "blocks", "metric": "balanced"}],
    ids=["shuffled", "blocks"],
)
@pytest.mark.parametrize("name", awkward_tables())
def test_an_awkward_table_gives_whole_results_and_no_warning(name, method):
    results, answers = run(awkward_tables()[name], repeats=5, **method)
    assert json.loads(results_json(Study(Lesson(results, answers))))["first_k"][-1]["share"] == 1
    json.dumps(asdict(answers), allow_nan=False)  # raises where a figure is not finite


def test_a_table_whose_training_rows_are_all_alike_is_refused():
    rows = np.zeros((20, 2))
    rows[split_rows(20, DEFAULT_SEED, 0).test] = 1
    with pytest.raises(InputError, match="none varies among the training rows"):
        run(user_table(rows, np.arange(20) % 2))


@pytest.mark.parametrize("size", [1e-15, 1e-200])
def test_a_table_of_tiny_values_gives_the_usual_figures(size):
    table = noisy_table()
    tiny = user_table(np.transpose([column.values for column in table.columns]) * size, table.labels)
    assert published(Study(Lesson(*run(tiny))))["first_k"] == published(Study(Lesson(*run(table))))["first_k"]


def test_variants_in_a_batch_have_the_results_that_each_has_alone():
    designs = [Design(seed=seed, repeats=0) for seed in (5, 70_000, 900_000)]
    tables = [subscriber_table(design.seed) for design in designs]
    assert len({len(table.labels) for table in tables}) > 1
    alone = [replace(run_experiment(*pair)[0], logistic=None) for pair in zip(tables, designs, strict=True)]
    assert [results for _, results in run_variants(tables, designs)] == alone


def test_the_power_solver_refuses_a_wide_table_and_names_the_other():
    with pytest.raises(InputError, match="--solver exact"):
        run(noisy_table(columns=101), solver="power")


def test_core_imports_neither_report_nor_matplotlib():
    code = """
import pkgutil, sys
sys.path.insert(0, ".")
import core
for module in pkgutil.walk_packages(core.__path__, "core."):
    __import__(module.name)
from tests.core.tables import noisy_table, run
run(noisy_table(), repeats=2)
print(*sys.modules)
"""
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=EXPECTED.parents[1], text=True).split()
    assert "core.lesson.engine.trees" in loaded
    assert not {"report", "matplotlib"} & set(loaded)
