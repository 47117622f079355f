"""The whole experiment, as independent jobs and the joining of their results."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from math import ceil
from typing import Any

from core.data.design import Design, default_repeats
from core.data.subscribers import LABEL
from core.data.table import Table
from core.evidence.copies import COPIED_TABLES, run_copies, sum_up_copies
from core.evidence.decision import MODEL_REPEATS, with_decision
from core.evidence.fitted import Fitted, fit, fit_all
from core.evidence.fresh import run_fresh, sum_up_fresh
from core.evidence.logistic import logistic_control
from core.evidence.one_split import measure, measure_all
from core.evidence.resplits import run_resplits, with_resplits
from core.evidence.results import Results
from core.exercises.answers import Answers
from core.exercises.questions import set_exercises

Job = Callable[[], Any]
Runner = Callable[[Sequence[Job]], list[Any]]

# What one job takes on: enough for the engine to batch, and little enough to show progress and end evenly.
JOB_CELLS = 420_000  # of the table, over all its re-splits
JOB_MODEL_REPEATS = 3
JOB_FRESH_TABLES = 50
JOB_COPIED_TABLES = 3


def one_by_one(jobs: Sequence[Job]) -> list[Any]:
    return [job() for job in jobs]


def pieces(numbers: range, most: float) -> list[range]:
    """The numbers in even runs of about `most`."""
    count = min(len(numbers), ceil(len(numbers) / most))
    return [numbers[i * len(numbers) // count : (i + 1) * len(numbers) // count] for i in range(count)]


def own_split(table: Table, design: Design) -> tuple[Results, Answers]:
    fitted = fit(table, design)
    results = measure(fitted)
    return replace(results, logistic=logistic_control(fitted)), set_exercises(fitted, results)


def resplit_jobs(table: Table, design: Design, repeats: int) -> list[Job]:
    """The first re-splits carry the other models too, and so come in shorter runs."""
    if not repeats:
        return []
    # Jobs carry the table alone: its matrix and scores are quicker to make again than to send.
    ks = fit(table, design).ks
    if repeats < 2:
        design = replace(design, models=())
    most = JOB_CELLS / (len(table.labels) * table.width)
    heavy = min(repeats, MODEL_REPEATS) if set(design.models) - {"tree"} else 0
    runs = pieces(range(heavy), min(most, JOB_MODEL_REPEATS)) + pieces(range(heavy, repeats), most)
    return [partial(run_resplits, table, design, ks, numbers) for numbers in runs]


def fresh_jobs(table: Table, design: Design, repeats: int) -> tuple[list[Job], list[Job]]:
    """Those of the fresh tables and of their noisy copies. Only subscribers can be drawn again."""
    if table.source or table.target != LABEL or repeats < 2:
        return [], []
    names, numbers = [column.name for column in table.columns], range(repeats)
    return (
        [partial(run_fresh, names, design, run) for run in pieces(numbers, JOB_FRESH_TABLES)],
        [
            partial(run_copies, names, design, run)
            for run in pieces(numbers[:COPIED_TABLES], JOB_COPIED_TABLES)
        ],
    )


def run_experiment(table: Table, design: Design, run: Runner = one_by_one) -> tuple[Results, Answers]:
    """`run` takes the jobs and returns their results in the same order, however it shares them out."""
    repeats = design.repeats
    if repeats is None:
        repeats = default_repeats(len(table.labels), table.width)
    studies = resplit_jobs(table, design, repeats), *fresh_jobs(table, design, repeats)
    done = iter(run([partial(own_split, table, design), *(job for jobs in studies for job in jobs)]))
    results, answers = next(done)
    resplits, fresh, copies = (
        [item for piece in islice(done, len(jobs)) for item in piece] for jobs in studies
    )
    if resplits:
        results = with_resplits(results, resplits)
        results = with_decision(
            results, design, [item.tree for item in resplits], [item.models for item in resplits]
        )
    if fresh:
        results = replace(results, fresh=sum_up_fresh(fresh), copies=sum_up_copies(copies))
    return results, answers


def run_variants(tables: Sequence[Table], designs: Sequence[Design]) -> list[tuple[Fitted, Results]]:
    """Many tables on their own splits alone, with no logistic control. The designs differ only in seed."""
    fits = fit_all(tables, designs)
    return list(zip(fits, measure_all(fits), strict=True))
