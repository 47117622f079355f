"""A class's answer sheets: as they were issued, and as the instructor has edited them."""

from collections.abc import Mapping
from dataclasses import replace

from report.classroom.answer_sheet import Row, Sheet, write_sheet
from report.classroom.dealing import Deal
from report.classroom.edits import ByCode, ClassEdits
from report.classroom.record import SHEET, Record, copy_name, refuse_changes, sheet_name
from report.formats import Course


def sheet_names(course: Course, built: Mapping[str, ByCode], records: Mapping[str, Record]) -> dict[str, str]:
    """By language. One whose answers differ from the first's gets a sheet of its own."""
    names: dict[str, str] = {}
    for language, keys in built.items():
        name = sheet_name(language) if sheet_name(language) in records else SHEET
        if name in records:
            refuse_changes(records[name], keys)
        if any(built[other] != keys for other in names if names[other] == name):
            name = sheet_name(language)
        if name != SHEET:
            course.console.warn(
                f"the languages declare different answers. Mark each by its own sheet: see {name}."
            )
        names[language] = name
    return names


def with_late_students(sheet: Sheet, deal: Deal, built: ByCode) -> Sheet:
    edits, rows = ClassEdits(sheet, built), {}
    for student, code in deal.codes.items():
        if student in sheet.rows:
            rows[student] = sheet.rows[student]
        elif code in built:
            rows[student] = edits.late_row(code, built[code])
    return replace(sheet, rows=rows)


def answer_sheets(
    course: Course, deal: Deal, built: Mapping[str, ByCode], records: Mapping[str, Record]
) -> tuple[dict[str, Sheet], dict[str, bytes]]:
    """Each language's sheet with the instructor's edits, and the files. `built` is by language."""
    names = sheet_names(course, built, records)
    sheets, files = {}, {}
    for edition in reversed(course.editions):  # the first language has the last word on a file's dialect
        name, keys = names[edition.code], built[edition.code]
        rows = {student: Row(item.code, keys[item.code]) for student, item in deal.variants.items()}
        issued, sheet = Sheet(rows, edition.locale), Sheet({}, edition.locale)
        if record := records.get(name):
            issued = replace(record.issued, rows=rows, remarks=())
            sheet, warnings = record.mended(deal.sheets[name], keys)
            course.console.warn(*(warnings if name not in files else ()))
        sheets[edition.code] = sheet = with_late_students(sheet, deal, keys)
        files[name] = record.path.read_bytes() if record and record.holds(sheet) else write_sheet(sheet)
        files[copy_name(name)] = write_sheet(issued)
    return sheets, files
