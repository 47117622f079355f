"""The exercises as a text of their own: a key, a worksheet or a Moodle question."""

from collections.abc import Iterator, Set
from dataclasses import replace
from pathlib import Path

from core.errors import InputError
from report.charts import Chart, draw_charts
from report.documents.pages import Text, write_text
from report.templating.edition import Edition, chart_inputs
from report.templating.exercises import Exercises
from report.templating.plan import Medium, Plan
from report.templating.prose import first_pass, outline, source_of

GIVENS = "worksheet"  # the section that stands in for the lesson


class ChartsOnDemand(dict[str, Chart]):
    """Our exercises show no chart, so none is drawn unless an instructor's asks for one."""

    def __init__(self, edition: Edition) -> None:
        self.edition = edition

    def __missing__(self, name: str) -> Chart:
        self.update(charts := draw_charts(chart_inputs(self.edition, only=(name,))))
        return charts[name]


def exercises_in(edition: Edition, sections: tuple[str, ...]) -> Exercises:
    """What these sections' exercises declare. Nothing is typeset, so this is quick."""
    return first_pass(edition, Plan(Medium.PRINT, sections, "key", solutions=True))[0].exercises


def issued_exercises(private: Path | None, language: str) -> set[int]:
    """Those that the class's record has answers to. An unreadable record stops only a class's build."""
    from report.classroom.record import SHEET, read_records, sheet_name  # which loads numpy

    try:
        records = read_records(private, [language]) if private else {}
    except InputError:
        return set()
    record = records.get(sheet_name(language)) or records.get(SHEET)
    numbers = {column.partition("_")[0] for column in (record.issued.columns if record else ())}
    return {int(number) for number in numbers if number.isdecimal()}


def with_homework(edition: Edition, issued: Set[int] = frozenset()) -> Edition:
    """The edition, knowing which of its sections set exercises. The usual one serves if none does.

    Unless others are asked for, a class keeps those that it was `issued`, and any that leave no record.
    """
    found = exercises_in(edition, outline(edition, homework=True))
    found = found if found.sections else exercises_in(edition, ("exercises",))
    if unknown := [number for number in edition.exercises if not 0 < number <= len(found.sections)]:
        raise InputError(
            f"--exercises: there is no exercise {unknown[0]}. The last is {len(found.sections)}."
        )
    kept = {*issued, *found.unmarked} if issued and not edition.exercises else set()
    return replace(
        edition,
        homework=tuple(dict.fromkeys(found.sections)) or ("exercises",),
        issued=() if kept == set(found.picked) else tuple(sorted(kept)),
    )


def check_declared(edition: Edition) -> Iterator[str]:
    """Refuse homework that has nothing to mark, and name any exercise that carries no marks."""
    exercises = exercises_in(edition, edition.homework)
    where = " and ".join(str(source_of(name, edition)) for name in edition.homework)
    if not exercises.answers:
        raise InputError(
            f"{where} declares no answers, so there would be nothing to mark. Declare each inside its "
            'exercise, as in {{ answer("recall", "Recall", a.confusion.recall, places=3) }}; '
            "see docs/instructors.md."
        )
    if numbers := ", ".join(map(str, exercises.unmarked)):
        yield f"{where}: exercise {numbers} declares no answer(), and so carries no marks."


def key_text(edition: Edition, medium: Medium = Medium.PRINT) -> Text:
    """Each question with its solution."""
    return write_text(edition, Plan(medium, edition.homework, "key", solutions=True), ChartsOnDemand(edition))


def homework_text(edition: Edition, medium: Medium, *, solutions: bool) -> Text:
    """The questions with all their givens, or the solutions alone."""
    sections = (*(() if solutions else (GIVENS,)), *edition.homework)
    layout = "moodle" if medium is Medium.MOODLE else "worksheet"
    return write_text(edition, Plan(medium, sections, "sheet", solutions, layout), ChartsOnDemand(edition))
