"""A study: all that is measured on one table, for the course or for a variant."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from core.lesson.exercises.answers import Answers
from core.lesson.pictures import Pictures
from core.lesson.results import Results

# The functions import the experiment themselves, so that a build from the cache does not wait for NumPy.
if TYPE_CHECKING:
    from core.data.design import Design
    from core.data.source import Request
    from core.data.table import Table
    from core.lesson.comparison import Runner


@dataclass(frozen=True)
class Study:
    results: Results
    answers: Answers
    # Only for the subscriber table:
    data_csv: str | None = None
    pictures: Pictures | None = None


def load_table(request: Request | None, seed: int, drop: tuple[str, ...]) -> Table:
    """The user's table, or else this seed's subscribers."""
    if request:
        from core.reading import read_table

        return read_table(request)
    from core.lesson.subscribers import subscriber_table

    return subscriber_table(seed, drop)


def make_study(table: Table, design: Design, drop: tuple[str, ...], run: Runner | None = None) -> Study:
    from core.lesson.experiment import one_by_one, run_experiment
    from core.lesson.fitted import fit
    from core.lesson.pictures import lesson_pictures
    from core.lesson.subscribers import subscriber_csv

    results, answers = run_experiment(table, design, run or one_by_one)
    if table.source:
        return Study(results, answers)
    return Study(results, answers, subscriber_csv(design.seed, drop), lesson_pictures(fit(table, design)))


def exercise_studies(tables: Sequence[Table], designs: Sequence[Design]) -> Iterator[Study]:
    """Only what the exercises need, for many variants at once."""
    from core.lesson.exercises.questions import set_exercises
    from core.lesson.experiment import run_variants

    for fitted, results in run_variants(tables, designs):
        yield Study(results, set_exercises(fitted, results))
