"""answers.csv: each student's code and answers, as we write it and as a spreadsheet saves it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal, InvalidOperation
from pathlib import Path

from core.data.names import quoted
from core.errors import InputError
from core.reading.cells import clean
from core.reading.files import read_grid
from report.documents.spreadsheet import Cell, Verbatim, write_csv
from report.templating.exercises import Answer

# What write_csv adds to a text, so that a spreadsheet shows it as text.
GUARDS = re.compile(r"""^="(.*)"$|(^|[,;])'(?=[\s"]*[=+@-])""")
NEGATIVE = re.compile(r"-\d+([.,]\d+)?")
GROUPED = re.compile(r"-?[1-9]\d{0,2}([.,]\d{3}){2,}")  # only a spreadsheet writes these here
LARGEST_EXPONENT = 300


@dataclass(frozen=True)
class Key:
    """What one answer is marked against."""

    value: Decimal | str | None  # a number, a choice's letter, or None where a ratio is undefined
    tolerance: Decimal
    marks: int


@dataclass(frozen=True)
class Row:
    code: str
    answers: Mapping[str, Key]  # by column
    remarks: Mapping[str, str] = field(default_factory=dict)  # under the instructor's own headings


@dataclass(frozen=True)
class Sheet:
    rows: Mapping[str, Row]  # by student id
    locale: str  # one that writes its separator and decimal mark
    has_marks: bool = True  # without those columns, each answer has one mark
    remarks: Sequence[Mapping[str, str]] = ()  # the instructor's own rows, which have no code

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(column for row in self.rows.values() for column in row.answers))


def keys_of(answers: Iterable[Answer]) -> dict[str, Key]:
    return {
        answer.column: Key(
            Decimal(str(answer.keyed)) if isinstance(answer.keyed, float) else answer.keyed,
            Decimal(str(answer.tolerance or 0)),
            answer.marks,
        )
        for answer in answers
    }


def key_cells(column: str, key: Key) -> dict[str, Cell]:
    if isinstance(key.value, str):
        return {column: key.value, f"{column}_tolerance": None}
    return {
        column: None if key.value is None else float(key.value),
        f"{column}_tolerance": float(key.tolerance),
    }


def remark_cell(text: str) -> Cell:
    """A negative number is not guarded as a formula, and a row of digits keeps its zeros."""
    if NEGATIVE.fullmatch(text):
        return float(text.replace(",", "."))
    return Verbatim(text) if text.isdigit() else text


def remark_cells(remarks: Mapping[str, str]) -> dict[str, Cell]:
    return {name: remark_cell(text) for name, text in remarks.items()}


def write_sheet(sheet: Sheet) -> bytes:
    """Each answer stands beside its tolerance. The marks follow, and then the instructor's own columns."""
    keys, marks, remarks = (list[dict[str, Cell]]() for _ in range(3))
    for student, row in sheet.rows.items():
        cells: dict[str, Cell] = {"id": Verbatim(student), "variant": row.code}
        for column, key in row.answers.items():
            cells |= key_cells(column, key)
        keys.append(cells)
        marks.append({f"{column}_marks": key.marks for column, key in row.answers.items() if sheet.has_marks})
        remarks.append(remark_cells(row.remarks))
    below = list(map(remark_cells, sheet.remarks))
    names = list(dict.fromkeys(name for cells in keys + marks + remarks + below for name in cells))
    records = [own | cells | worth for cells, worth, own in zip(keys, marks, remarks, strict=True)]
    return write_csv([names, *(map(record.get, names) for record in records + below)], sheet.locale)


def read_number(record: Mapping[str, str], name: str, blank: str = "") -> Decimal:
    text = (record.get(name) or blank).replace("−", "-")
    try:
        number = Decimal(re.sub("[.,]", "", text) if GROUPED.fullmatch(text) else text.replace(",", "."))
    except InvalidOperation:
        number = Decimal("NaN")
    if not number.is_finite() or abs(number.adjusted()) > LARGEST_EXPONENT:
        raise InputError(f"{quoted([record[name]])} under {name} is no number")
    return number


def read_key(record: Mapping[str, str], column: str) -> Key:
    text = record[column]
    is_letter = len(text) == 1 and text.isalpha()
    value = None if not text else text.upper() if is_letter else read_number(record, column)
    tolerance = read_number(record, f"{column}_tolerance", blank="0")
    marks = read_number(record, f"{column}_marks", blank="1")
    if tolerance < 0:
        raise InputError(f"{column}_tolerance is negative")
    if marks < 0 or marks != int(marks):
        raise InputError(f"{column}_marks takes a whole number from 0 up")
    return Key(value, tolerance, int(marks))


def read_records(path: Path) -> tuple[dict[int, dict[str, str]], str]:
    """The rows below the headings, by their number, and the file's separator."""
    grid = read_grid(path, "The answer sheet", "variant", None, None)
    top = next((at for at in grid.head if {"id", "variant"} <= set(grid.row(at))), None)
    if top is None:
        raise InputError(f"{path} is no answer sheet: it lacks the headings id and variant.")
    columns = (map(clean, grid.column(at, slice(top, None))) for at in range(len(grid.packed)))
    headings, *lines = ([GUARDS.sub(r"\1\2", cell) for cell in line] for line in zip(*columns, strict=True))
    names = [heading or f"column {at}" for at, heading in enumerate(headings, 1)]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"{path} has two columns headed {quoted(twice[:1])}. Rename or remove one of them.")
    records = (dict(zip(names, line, strict=True)) for line in lines)
    return dict(zip(grid.numbers[top + 1 :].tolist(), records, strict=True)), grid.dialect.separator or ""


def read_rows(path: Path) -> tuple[list[tuple[str, Row]], Sheet]:
    """Each student's row, with the id as it stands, and the rest of the sheet."""
    records, separator = read_records(path)
    names = next(iter(records.values()), {})
    if not (columns := [name for name in names if f"{name}_tolerance" in names]):
        raise InputError(f"{path} is no answer sheet: it holds no answer beside its tolerance.")
    ours = {"id", "variant", *(column + end for column in columns for end in ("", "_tolerance", "_marks"))}
    rows, below = [], []
    for number, record in records.items():
        filled = {name: text for name, text in record.items() if text}
        if "variant" not in filled:
            below.append(filled)
            continue
        # Variants may differ in their questions, and a student's row is empty under those that they lack.
        asked = (name for name in columns if name in filled or f"{name}_tolerance" in filled)
        try:
            answers = {column: read_key(record, column) for column in asked}
        except InputError as error:
            raise InputError(f"{path}, row {number}: {error}.") from None
        remarks = {name: text for name, text in filled.items() if name not in ours}
        rows.append((record["id"], Row(record["variant"], answers, remarks)))
    has_marks = any(f"{column}_marks" in names for column in columns)
    return rows, Sheet({}, "tr" if separator == ";" else "en", has_marks, tuple(below))


def read_sheet(path: Path, mend: Callable[[str, Row], str] = lambda student, _: student) -> Sheet:
    """Also after a spreadsheet has saved it. `mend` gives a row's id, which that may have rewritten."""
    lines, rest = read_rows(path)
    rows: dict[str, Row] = {}
    for written, row in lines:
        if (student := mend(written, row)) in rows or not student:
            fault = f"two rows for the id {quoted([student])}" if student else f"no id beside {row.code}"
            raise InputError(f"{path} has {fault}. Give each student one row, with their whole id.")
        rows[student] = row
    return replace(rest, rows=rows)
