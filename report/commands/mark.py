"""--mark: a form's export against the answer sheet. It writes the marks, the gradebook and the feedback."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from core.errors import InputError
from core.reading.roster import Person, read_roster
from report.classroom.answer_sheet import Sheet
from report.classroom.class_file import join_parts
from report.classroom.class_list import read_class_list
from report.classroom.edits import Edit, by_code, edits_in, without_a_point
from report.classroom.ids import Ids
from report.classroom.marking.feedback import Page, feedback_html, page_of
from report.classroom.marking.languages import homework_languages, language_of, load_for_marking
from report.classroom.marking.marks import Marked, mark_form
from report.classroom.marking.tables import gradebook, marks_table
from report.classroom.questions import Paper, read_papers
from report.classroom.record import SHEET, Record, read_records, sheet_name
from report.classroom.variants import batches
from report.documents.pdf import has_pango, render_pdf
from report.publishing.folders import scratch_folder
from report.publishing.private import deliver_private, edited_among
from report.publishing.publish import Files, publish
from report.running.console import Console
from report.running.workers import Workers
from report.settings import Settings
from report.settings.languages import language_folders
from report.templating.edition import Language

MARKS, GRADEBOOK, FEEDBACK = "marks.csv", "gradebook.csv", "feedback/"
PAGES_A_JOB = 20  # few enough to show progress, and enough to share a PDF's fonts


def sheet_to_mark_by(record: Record, console: Console) -> Sheet:
    """The instructor's edits count, and are told. A spreadsheet's damage does not."""
    issued = by_code(record.issued)
    sheet, warnings = record.mended(record.current(), issued)
    if not record.is_exact and (damage := next(without_a_point(sheet), None)):
        raise InputError(
            f"{record.path} holds {damage[1]} under {damage[0]}: a spreadsheet dropped its decimal marks. "
            "Put back a sound copy, or build the homework again with its own settings, which restores them."
        )
    by_heading: dict[str, list[Edit]] = {}
    for edit in edits_in(sheet, issued):
        by_heading.setdefault(edit.heading, []).append(edit)
    for heading, edits in by_heading.items():
        was, now = ("undefined" if cell is None else cell for cell in (edits[0].was, edits[0].now))
        console.alert(
            f"Marking by your edit of {heading}, for {len(edits):,} of {len(sheet.rows):,} students, "
            f"such as from {was} to {now}."
        )
    console.warn(*warnings)
    return sheet


def people_of(sheet: Sheet, private: Path, roster: Path | None) -> dict[str, Person]:
    """By code. An earlier release kept no names, so the roster gives them, if there is one to read."""
    people = read_class_list(private)
    if roster and not people:
        ids = Ids(sheet.rows)
        with suppress(InputError):
            for student, person in read_roster(roster, None, False, sheet.rows)[0].items():
                if len(fits := ids.fitting(student)) == 1:
                    people[sheet.rows[fits[0]].code] = person
    return people


def student_warnings(marked: Sequence[Marked], english: Language) -> Iterator[str]:
    for one in marked:
        if notes := [note.text(english.labels) for note in one.notes if note.warns]:
            yield f"student {one.student}: {' '.join(notes)}"


def feedback_files(
    pages: Sequence[Page], languages: Mapping[str, Language], settings: Settings, workers: Workers
) -> Files:
    html = partial(feedback_html, languages=languages, paper=settings.paper, accent=settings.accent)
    files: Files = {FEEDBACK + page.file_name: html([page], web=True).encode() for page in pages}
    if not has_pango():
        workers.console.say("The feedback has no PDF, as that needs the Pango library.")
        return files
    jobs = [partial(render_pdf, html(run, web=False)) for run in batches(pages, PAGES_A_JOB, settings.jobs)]
    parts = workers.run(jobs, "Setting the feedback")
    return files | {f"{FEEDBACK}all.pdf": join_parts(parts, whole_leaves=True)}


def mark_class(form: Path, private: Path, settings: Settings, workers: Workers) -> tuple[Files, str]:
    """The files, and a line that sums them up."""
    console, records = workers.console, read_records(private, language_folders(settings.templates))
    if SHEET not in records:
        raise InputError(
            f"--mark needs {private / SHEET}. Give the --private folder that the roster was built into."
        )
    languages = homework_languages(private, settings, records[SHEET].issued.locale)
    first = next(iter(languages.values()))
    sheet = sheet_to_mark_by(records.get(sheet_name(first.code), records[SHEET]), console)
    people = people_of(sheet, private, settings.roster)
    # A language with a sheet of its own has other questions, and is marked by that sheet.
    alike = [
        code
        for code in languages
        if code == first.code or not records.keys() & {sheet_name(code), sheet_name(first.code)}
    ]
    papers = {code: read_papers(private, code) for code in alike}

    marks = mark_form(sheet, form, settings.id_column, people, list(papers.values()))
    console.warn(*marks.warnings, *student_warnings(marks.students, load_for_marking(None, "en")))
    if not papers[first.code]:
        console.warn(
            f"the feedback has no worked steps, as {private} holds none. To add them, build the homework "
            "again with its own settings, which changes no code or answer, and then mark again."
        )
    pages = []
    for one in marks.students:
        person = people.get(one.code, Person())
        code = language_of(person, alike)
        paper = papers[code].get(one.code) or Paper(
            str(settings.cover.get("course", {}).get(code, "")), {}, {}
        )
        pages.append(page_of(one, person.name, code, paper))
    files: Files = {
        MARKS: marks_table(marks.students, sheet, people, first.labels),
        GRADEBOOK: gradebook(marks.students),
    }
    most = max((sum(line.answer.marks for line in page.lines) for page in pages), default=0)
    summary = f"{marks.summary} The totals are out of {most}."
    return files | feedback_files(pages, languages, settings, workers), summary


def mark(form: Path, settings: Settings, workers: Workers) -> None:
    private = settings.private
    assert private
    with scratch_folder(private):
        files, summary = mark_class(form, private, settings, workers)
        delivery = deliver_private(private, settings.out, files, edited_among(private, files))
        delivery = replace(delivery, removes=lambda name: name.startswith(FEEDBACK))
        workers.console.say(*publish([delivery]), summary)
