"""Worksheets, each kept to one leaf, and their keys."""

import io
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from pikepdf import Pdf

from report.classroom.homework import homework_text
from report.documents.downloads import experiment_script
from report.documents.pages import document
from report.documents.pdf import render_pdf
from report.formats import Course, Made, Student
from report.templating.edition import Edition
from report.templating.plan import Medium

MOST_PAGES = 2
ROOM = ("all-lines", "one-line", "no-lines", "tight")  # to write on, under each exercise


def page_count(pdf: bytes) -> int:
    with Pdf.open(io.BytesIO(pdf)) as opened:
        return len(opened.pages)


def layouts(edition: Edition) -> Iterator[str]:
    """The worksheet with less and less room to write."""
    text = homework_text(edition, Medium.PRINT, solutions=False)
    marks = sum(answer.marks for answer in text.exercises.answers)
    return (document([text], solutions=False, marks=marks, room=room) for room in ROOM)


def render_worksheet(pages: Iterable[str], fonts: Any = None) -> bytes:
    """The first layout that fits. Where none does, the leaf is lost anyway, and the roomiest serves best."""
    tried = []
    for page in pages:
        tried.append(pdf := render_pdf(page, fonts))
        if page_count(pdf) <= MOST_PAGES:
            return pdf
    return tried[0]


def make(course: Course) -> Made:
    jobs = {
        f"worksheet-{edition.code}.pdf": partial(render_worksheet, list(layouts(edition)))
        for edition in course.editions
    }
    files = dict(zip(jobs, course.run(list(jobs.values()), "Setting the worksheets"), strict=True))
    if long := [name for name, pdf in files.items() if page_count(pdf) > MOST_PAGES]:
        course.console.warn(
            f"the worksheets take more than {MOST_PAGES} pages, such as {long[0]}. "
            "Pick fewer with --exercises, or give the columns shorter names in the config."
        )
    if data := course.study.data_csv:
        files |= {"experiment.py": experiment_script(course.editions[0]).encode(), "data.csv": data.encode()}
    return Made(files)


def for_student(student: Student) -> Made:
    edition, fonts = student.edition, student.fonts
    key = document([homework_text(edition, Medium.PRINT, solutions=True)], solutions=True, room=ROOM[-1])
    return Made(
        {f"{student.code}-worksheet-{edition.code}.pdf": render_worksheet(layouts(edition), fonts)},
        {f"{student.code}-key-{edition.code}.pdf": render_pdf(key, fonts)},
    )
