"""marks.csv, for the instructor to read, and gradebook.csv, for Moodle to import."""

from codecs import BOM_UTF8
from collections.abc import Mapping, Sequence

from core.reading.roster import Person
from report.classroom.answer_sheet import Sheet
from report.classroom.marking.marks import Marked
from report.documents.spreadsheet import Cell, Verbatim, write_csv
from report.templating.labels import Labels


def marks_table(
    marked: Sequence[Marked], sheet: Sheet, people: Mapping[str, Person], labels: Labels
) -> bytes:
    """In the sheet's dialect. It has a column of names if any is known."""
    has_names, columns = any(person.name for person in people.values()), sheet.columns
    lines: list[list[Cell]] = [["id", *["name"] * has_names, "variant", *columns, "total", "notes"]]
    for one in marked:
        name = people.get(one.code, Person()).name
        marks = {column: answer.marks for column, answer in (one.answers or {}).items()}
        notes = " ".join(note.text(labels) for note in one.notes)
        lines.append(
            [Verbatim(one.student), *[name] * has_names, one.code, *map(marks.get, columns), one.total, notes]
        )
    return write_csv(lines, sheet.locale)


def gradebook(marked: Sequence[Marked]) -> bytes:
    """Plain ids and commas. A student with no total has no row: an empty cell would erase their grade."""
    rows: list[list[Cell]] = [[one.student, one.total] for one in marked if one.total is not None]
    return write_csv([["id", "total"], *rows], "en").removeprefix(BOM_UTF8)
