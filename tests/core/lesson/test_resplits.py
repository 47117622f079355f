from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from operator import call

import numpy as np
import pytest
from scipy import stats

from core.data.design import DEFAULT_SEED, Design
from core.data.table import prepare
from core.lesson import experiment
from core.lesson.experiment import run_experiment
from core.plain.components import components, scores
from core.scoring.split import count_repeats, split_rows, split_table
from tests.core.tables import noisy_table, plain_predictions, run, untidy_table, user_table


def plain_resplit(table, ks, number):
    """The held-out accuracy of raw, of each k, of the chosen k, and of each k with the leak."""
    split = split_rows(len(table.labels), DEFAULT_SEED, number)
    rows = prepare(table, split.train)[1].T

    def accuracies(values):
        right = plain_predictions(values, table.labels, split.train) == table.labels
        return right[split.validation].mean(), right[split.test].mean()

    def first_k(learned_from):
        mixed = np.array(scores(rows.tolist(), learned_from, [v for _, v in components(learned_from)]))
        return np.array([accuracies(mixed[:, :k]) for k in ks]).T

    validation, test = first_k(rows[split.train].tolist())
    return accuracies(rows)[1], test, test[validation.argmax()], first_k(rows.tolist())[1]


@pytest.mark.parametrize("table", [noisy_table(), untidy_table()], ids=["numbers", "gaps and text"])
def test_the_summary_is_that_of_the_plain_experiment_repeated(table):
    results, _ = run(table, solver="power", repeats=6)
    study, ks = results.resplits, [row.k for row in results.first_k]
    outcomes = [plain_resplit(table, ks, number) for number in range(6)]
    raw, first_k, chosen, leaked = map(np.array, zip(*outcomes, strict=True))
    assert study.raw_mean == pytest.approx(raw.mean())
    assert study.first_k_mean == pytest.approx(first_k.mean(axis=0))
    assert study.chosen_k_mean == pytest.approx(chosen.mean())
    assert study.difference.mean == pytest.approx((chosen - raw).mean())
    assert study.leak_gain_mean == pytest.approx((leaked - first_k).mean())
    for difference, values in (
        (study.leak_gain, (leaked - first_k).mean(axis=1)),
        (study.all_less_raw, first_k[:, -1] - raw),
    ):
        expected = stats.t.interval(0.95, 5, values.mean(), values.std(ddof=1) * (1 / 6 + 1 / 3) ** 0.5)
        assert (difference.low, difference.high) == pytest.approx(expected)
    bands = [[band.low, band.high] for band in (study.raw_band, *study.first_k_band)]
    assert bands == pytest.approx(np.percentile([raw, *first_k.T], [5, 95], axis=1).T)
    assert results.findings["raw_beats_every_k"].resplits == (first_k.max(axis=1) < raw).sum()


def test_splits_of_unequal_size_are_each_scored_on_their_own_rows():
    table = replace(noisy_table(), group="site", groups=np.sqrt(np.arange(120) * 2).astype(int))
    splits = [split_table(table, Design(), number) for number in range(5)]
    rows = np.transpose([column.values for column in table.columns])
    raw = [
        (plain_predictions(rows, table.labels, item.train) == table.labels)[item.test].mean()
        for item in splits
    ]
    # Split r of a seed is split 0 of the seed r further on.
    gains = np.array([run(table, seed=DEFAULT_SEED + number)[0].chosen.test for number in range(5)]) - raw
    overlap = np.mean([len(item.test) / len(item.train) for item in splits])
    study = run(table, repeats=5)[0].resplits
    expected = stats.t.interval(0.95, 4, gains.mean(), gains.std(ddof=1) * (1 / 5 + overlap) ** 0.5)
    assert len({len(item.test) for item in splits}) > 1
    assert study.raw_mean == pytest.approx(np.mean(raw))
    assert (study.difference.low, study.difference.high) == pytest.approx(expected)


def test_the_untidy_table_does_change_width_between_those_splits():
    splits = [split_rows(90, DEFAULT_SEED, number) for number in range(6)]
    assert {len(prepare(untidy_table(), split.train)[0]) for split in splits} == {6, 7}


@pytest.mark.parametrize("solver", ["power", "exact"])
@pytest.mark.parametrize("table", [noisy_table(), untidy_table()], ids=["numbers", "gaps and text"])
def test_the_size_and_order_of_the_jobs_change_nothing(table, solver, monkeypatch):
    design = Design(solver=solver, repeats=7)
    whole, job_counts = run_experiment(table, design), set()

    def backwards(jobs, title):
        job_counts.add(len(jobs))
        return [job() for job in reversed(jobs)][::-1]

    for cells in (1, 1500, 10**6):
        monkeypatch.setattr(experiment, "JOB_CELLS", cells)
        assert run_experiment(table, design, backwards) == whole
    assert len(job_counts) == 3


@pytest.mark.slow
def test_worker_processes_give_the_same_results(monkeypatch):
    table = untidy_table()
    design = Design(solver="exact", repeats=5, metric="balanced", split="blocks")
    alone = run_experiment(table, design)
    monkeypatch.setattr(experiment, "JOB_CELLS", 1)
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert run_experiment(table, design, lambda jobs, title: list(pool.map(call, jobs))) == alone


def test_no_repeats_leaves_out_the_study_and_nothing_else():
    (without, answers), (studied, same_answers) = run(noisy_table()), run(noisy_table(), repeats=3)
    findings = {name: replace(finding, resplits=None) for name, finding in studied.findings.items()}
    assert without == replace(studied, resplits=None, verdict=None, findings=findings)
    assert answers == same_answers


@pytest.mark.parametrize("solver", ["power", "exact"])
def test_one_repeat_is_the_lessons_own_split_and_gives_no_verdict(solver):
    results, _ = run(untidy_table(), solver=solver, repeats=1)
    study = results.resplits
    assert (study.count, study.raw_mean, study.baseline_mean) == (1, results.raw.test, results.baseline)
    assert study.first_k_mean == tuple(row.test for row in results.first_k)
    assert study.chosen_k_mean == results.chosen.test
    assert all(finding.resplits == finding.holds for finding in results.findings.values())
    assert study.c1_less_c0.mean == pytest.approx(results.components[1].test - results.components[0].test)
    assert study.difference.low is study.difference.high is results.verdict is None


@pytest.mark.parametrize(
    ("rows", "columns", "repeats"),
    [(1260, 13, 30), (5_000, 10, 20), (10_000, 50, 10), (100_000, 50, 10), (50, 1000, 20)],
)
def test_a_larger_table_gets_fewer_repeats(rows, columns, repeats):
    assert count_repeats(user_table(np.zeros((rows, columns)), np.arange(rows) % 2), Design()) == repeats
