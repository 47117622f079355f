"""A page for each student: their answers, the right ones, the marks and the worked steps.

A page is handed to its student, so it holds nothing of anyone else: no note on whose a row was.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from string import ascii_uppercase
from typing import Any

from markupsafe import Markup

from report.charts.colours import schemes
from report.classroom.edits import decimals
from report.classroom.marking.marks import Marked, Scored
from report.classroom.marking.notes import cut
from report.classroom.questions import Paper, Question
from report.templating.edition import Language
from report.templating.exercises import Answer
from report.templating.templates import render


@dataclass(frozen=True)
class Line:
    """One row of a page's table."""

    exercise: str
    answer: Answer  # the right one, as the sheet now has it
    typed: str
    read_as: float | None  # where the typed number was put on another scale
    is_read: bool
    is_right: bool
    marks: int

    @property
    def option(self) -> str:
        return dict(zip(ascii_uppercase, self.answer.options, strict=False)).get(str(self.answer.value), "")


@dataclass(frozen=True)
class Page:
    marked: Marked
    name: str
    language: str
    title: str
    lines: Sequence[Line]
    steps: Markup

    @property
    def file_name(self) -> str:
        """The code keeps apart two ids that differ only in signs which a file's name cannot hold."""
        return re.sub(r"[^\w@-]", "_", f"{self.marked.student[:50]}-{self.marked.code[:20]}") + ".html"


def line_of(column: str, scored: Scored, question: Question | None) -> Line:
    """Without its question, an answer goes by its column's name. It shows every place that the key needs."""
    key, reading = scored.key, scored.reading
    question = question or Question(column, decimals(key.value) if isinstance(key.value, Decimal) else 0, ())
    value, places = key.value, question.places
    if isinstance(value, Decimal) and abs(Decimal(f"{float(value):.{places}f}") - value) > key.tolerance:
        places = decimals(value)
    answer = Answer(
        column=column,
        value=float(value) if isinstance(value, Decimal) else value,
        tolerance=float(key.tolerance),
        marks=key.marks,
        places=places,
        options=tuple(question.options),
        prompt=question.prompt,
    )
    is_rescaled = reading and reading.how != "plain"
    return Line(
        exercise=column.partition("_")[0],
        answer=answer,
        typed=cut(scored.typed),
        read_as=float(reading.value or 0) if reading and is_rescaled else None,
        is_read=reading is not None,
        is_right=scored.is_right,
        marks=scored.marks,
    )


def page_of(marked: Marked, name: str, language: str, paper: Paper) -> Page:
    """A student with no marks yet may still hand in, and is shown no answer."""
    answers = marked.answers or {}
    lines = [line_of(column, scored, paper.questions.get(column)) for column, scored in answers.items()]
    # An exercise that the form did not ask for may still be to come.
    steps = (
        html for exercise, html in paper.steps.items() if any(line.exercise == exercise for line in lines)
    )
    return Page(marked, name, language, paper.title, lines, Markup("\n".join(steps)))


def feedback_html(
    pages: Sequence[Page], languages: Mapping[str, Language], paper: str, accent: str | None, web: bool
) -> str:
    """One student's page for the web, or several to print."""

    def label(code: str, key: str, **given: Any) -> Markup:
        return languages[code].labels.render(key, given | {"t": partial(label, code)})

    def context(code: str) -> dict[str, Any]:
        return {"lang": code, "t": partial(label, code)}

    first = pages[0].language
    bodies = [
        Markup(
            render(
                languages[page.language].html,
                "layout/feedback_page.html",
                context(page.language) | {"page": page},
            )
        )
        for page in pages
    ]
    look = {"paper": paper, "colours": schemes(accent), "web": web, "first": pages[0], "bodies": bodies}
    return render(languages[first].html, "layout/feedback.html", context(first) | look)
