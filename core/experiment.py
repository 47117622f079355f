"""The whole experiment, as independent jobs and the joining of their results."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from core.data.design import Design, default_repeats
from core.data.table import Table
from core.evidence.fitted import Fitted, fit
from core.evidence.logistic import logistic_control
from core.evidence.one_split import measure
from core.evidence.resplits import chunks, run_resplits, with_resplits
from core.evidence.results import Results
from core.exercises.answers import Answers
from core.exercises.questions import set_exercises

Runner = Callable[[Sequence[Callable[[], Any]]], list[Any]]


def one_by_one(jobs: Sequence[Callable[[], Any]]) -> list[Any]:
    return [job() for job in jobs]


def own_split(fitted: Fitted) -> tuple[Results, Answers]:
    results = measure(fitted)
    return replace(results, logistic=logistic_control(fitted)), set_exercises(fitted, results)


def run_experiment(table: Table, design: Design, run: Runner = one_by_one) -> tuple[Results, Answers]:
    """`run` takes the jobs and returns their results in the same order, however it shares them out."""
    fitted = fit(table, design)
    repeats = design.repeats
    if repeats is None:
        repeats = default_repeats(len(table.labels), table.width)
    resplits = [
        partial(run_resplits, table, design, fitted.ks, numbers) for numbers in chunks(table, repeats)
    ]
    (results, answers), *pieces = run([partial(own_split, fitted), *resplits])
    if pieces:
        results = with_resplits(results, [outcome for piece in pieces for outcome in piece])
    return results, answers
