"""The whole experiment, as independent jobs and the joining of their results."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import ceil
from typing import Any

from core.data.design import Design
from core.data.table import Table
from core.lesson.comparison import gather
from core.lesson.exercises.answers import Answers
from core.lesson.exercises.questions import set_exercises
from core.lesson.fitted import Fitted, fit, fit_all
from core.lesson.fresh import COPIED_TABLES, run_fresh, with_fresh
from core.lesson.one_split import logistic_control, measure_all
from core.lesson.real import RESPLITS, run_real, sum_up_real
from core.lesson.resplits import run_resplits, with_resplits
from core.lesson.results import Results
from core.lesson.subscribers import LABEL
from core.scoring.jobs import Job, Runner, one_by_one
from core.scoring.split import count_repeats

TITLE = "Running the experiment"
# What one job takes on: enough for the engine to batch, and little enough to show progress and end evenly.
JOB_CELLS = 420_000  # of the table, over all its re-splits
JOB_FRESH_TABLES = 25
JOB_COPIED_TABLES = 10
JOB_REAL_RESPLITS = {"wine": 100, "digits": 5}


def pieces(numbers: range, most: float) -> list[range]:
    """The numbers in even runs of about `most`."""
    count = min(len(numbers), ceil(len(numbers) / most))
    return [numbers[i * len(numbers) // count : (i + 1) * len(numbers) // count] for i in range(count)]


def own_split(table: Table, design: Design) -> tuple[Results, Answers]:
    ((fitted, results),) = run_variants([table], [design])
    return replace(results, logistic=logistic_control(fitted)), set_exercises(fitted, results)


def fresh_jobs(table: Table, design: Design, repeats: int) -> list[Job]:
    """Only subscribers can be drawn again. The first tables are copied too, and so come in shorter runs."""
    if table.source or table.target != LABEL or repeats < 2:
        return []
    names, numbers = [column.name for column in table.columns], range(repeats)
    copied, others = numbers[:COPIED_TABLES], numbers[COPIED_TABLES:]
    runs = pieces(copied, JOB_COPIED_TABLES) + pieces(others, JOB_FRESH_TABLES)
    return [partial(run_fresh, names, design, run) for run in runs]


def real_jobs(design: Design, repeats: int) -> list[Job]:
    return [
        partial(run_real, name, design, run)
        for name, most in RESPLITS.items()
        for run in pieces(range(min(repeats, most)), JOB_REAL_RESPLITS[name])
    ]


def experiment_jobs(table: Table, design: Design) -> list[Job]:
    """The lesson's own split, and then all that is repeated."""
    jobs: list[Job] = [partial(own_split, table, design)]
    if repeats := count_repeats(table, design):
        # Jobs carry the table alone: its matrix and scores are quicker to make again than to send.
        ks = fit(table, design).ks
        runs = pieces(range(repeats), JOB_CELLS / (len(table.labels) * table.width))
        jobs += [partial(run_resplits, table, design, ks, numbers) for numbers in runs]
        if fresh := fresh_jobs(table, design, repeats):
            jobs += fresh + real_jobs(design, repeats)
    return jobs


def join_experiment(done: Sequence[Any]) -> tuple[Results, Answers]:
    """`done` holds what `experiment_jobs` returned, in their order."""
    (results, answers), *parts = done
    if not parts:
        return results, answers
    found = gather(parts)
    results = with_resplits(results, found)
    if "ranks" in found:
        results = replace(with_fresh(results, found), real=sum_up_real(found))
    return results, answers


def run_experiment(table: Table, design: Design, run: Runner = one_by_one) -> tuple[Results, Answers]:
    """`run` takes jobs and returns their results in the same order, however it shares them out."""
    jobs = experiment_jobs(table, design)
    return join_experiment((run if jobs[1:] else one_by_one)(jobs, TITLE))


def run_variants(tables: Sequence[Table], designs: Sequence[Design]) -> list[tuple[Fitted, Results]]:
    """Many tables on their own splits alone, with no logistic control. The designs differ only in seed."""
    fits = fit_all(tables, designs)
    return list(zip(fits, measure_all(fits), strict=True))
