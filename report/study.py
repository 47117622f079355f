"""A study: all that is measured on one table, for the course or for a variant."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from core.analysis.results import Analysis
from core.errors import InputError
from core.lesson.exercises.answers import Answers
from core.lesson.pictures import Pictures
from core.lesson.results import Results
from core.scoring.jobs import Runner, one_by_one

# The functions import what measures, so that a build from the cache does not wait for NumPy.
if TYPE_CHECKING:
    from core.data.design import Design
    from core.data.source import Request
    from core.data.table import Table


@dataclass(frozen=True, kw_only=True)
class Scope:
    """What a build needs to have measured."""

    analysis: bool
    shows_tree: bool = True  # its outline follows one tree, whose figures results.json then holds
    homework: bool = False
    own_sections: bool = False  # the user's, which may print any figure


@dataclass(frozen=True)
class Lesson:
    """One tree, followed through three sets of rows."""

    results: Results
    answers: Answers
    pictures: Pictures | None = None  # only for the subscriber table


@dataclass(frozen=True)
class Study:
    """It holds a lesson, an analysis, or both."""

    lesson: Lesson | None
    analysis: Analysis | None = None
    shows_tree: bool = True
    data_csv: str | None = None  # the subscriber table; a user's stays out of the site

    @property
    def table(self) -> Results | Analysis:
        """For what both say of the table: its source, label, columns and options."""
        found = self.lesson.results if self.lesson else self.analysis
        assert found
        return found


def load_table(request: Request | None, seed: int, drop: tuple[str, ...]) -> Table:
    """The user's table, or else this seed's subscribers."""
    if request:
        from core.analysis.leaks.screening import screen
        from core.reading import read_file

        return screen(read_file(request))
    from core.lesson.subscribers import subscriber_table

    return subscriber_table(seed, drop)


def needs_tree(table: Table, scope: Scope) -> bool:
    if table.label and table.classes:
        return scope.shows_tree or scope.homework or scope.own_sections
    if scope.shows_tree or scope.homework:
        what = "Homework" if scope.homework else "This --outline"
        raise InputError(
            f'{what} follows a decision tree, which needs classes, and "{table.target}" is a number. '
            "Build the brief report, or give --task classes if its values are classes."
            if table.label
            else f"{what} follows a decision tree, which needs classes. Name their column with --target."
        )
    return False


def pictures_of(table: Table, design: Design) -> Pictures | None:
    from core.lesson.fitted import fit
    from core.lesson.pictures import lesson_pictures

    return None if table.source else lesson_pictures(fit(table, design))


def make_lesson(table: Table, design: Design, run: Runner) -> Lesson:
    """The pictures are made where the experiment runs, as both need scikit-learn, which is slow to load."""
    from core.lesson.experiment import TITLE, experiment_jobs, join_experiment, run_experiment

    if table.source or design.repeats == 0:
        return Lesson(*run_experiment(table, design, run), pictures_of(table, design))
    *done, pictures = run([*experiment_jobs(table, design), partial(pictures_of, table, design)], TITLE)
    return Lesson(*join_experiment(done), pictures)


def make_study(
    table: Table, design: Design, drop: tuple[str, ...], scope: Scope, run: Runner = one_by_one
) -> Study:
    has_tree, analysis, data_csv = needs_tree(table, scope), None, None
    if scope.analysis:
        from core.analysis.analyse import analyse

        analysis = analyse(table, design, run)
    if not table.source:
        from core.lesson.subscribers import subscriber_csv

        data_csv = subscriber_csv(design.seed, drop)
    return Study(make_lesson(table, design, run) if has_tree else None, analysis, scope.shows_tree, data_csv)


def exercise_studies(tables: Sequence[Table], designs: Sequence[Design]) -> Iterator[Study]:
    """Only what the exercises need, for many variants at once."""
    from core.lesson.exercises.questions import set_exercises
    from core.lesson.experiment import run_variants

    for fitted, results in run_variants(tables, designs):
        yield Study(Lesson(results, set_exercises(fitted, results)))
