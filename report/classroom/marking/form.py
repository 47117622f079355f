"""What a form exported: which column holds what, and each row's cells."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from core.data.names import fold, quoted
from core.errors import InputError
from core.reading.cells import clean
from core.reading.files import read_grid
from report.classroom.marking.students import CODE, Students, as_code
from report.classroom.marking.times import read_times, stamp_column

# A quiz follows each question Q with "Q [Score]" in Google Forms, and "Points - Q" in Microsoft Forms.
QUIZ_COLUMNS = re.compile(r"(.+) \[[^]]+\]"), re.compile(r".+? - (.+)")
ID_HEADING = re.compile("student|[öo][ğg]renci|numara")
CODE_HEADING = re.compile(r"\b(code|kod|variant|kitapçik)")
SENDER_HEADING = re.compile(r"user ?name|kullanici adi|e-?(mail|posta)( address| adresi)?")
ADDRESS = re.compile(r"[^\s@]+@[^\s@]+")
NOBODY = {"anonymous", "anonim"}  # the sender, where Microsoft Forms asked no one to sign in
# Moodle heads the signed-in student's name and id so.
MOODLE_NAME = {"user full name", "kullanicinin tam adi", "kullanici tam adi"}
MOODLE_ID = {"id number", "kimlik numarasi", "id numarasi"}

Columns = Mapping[int, Sequence[str]]  # by position


@dataclass(frozen=True)
class Submission:
    row: int  # as a spreadsheet shows it
    sender: str  # who was signed in; this and the next two are empty where the form did not ask
    code: str
    typed_id: str
    sent: datetime | None
    answers: Mapping[str, str]  # by the sheet's column


@dataclass(frozen=True)
class Form:
    submissions: Sequence[Submission]
    naming: Sequence[str]  # the headings of the sender, the code and the id, as far as it has them
    unused: Sequence[str]  # the headings that serve for nothing


def read_form(path: Path, names: Collection[str], students: Students, id_column: str | None) -> Form:
    """`names` are the answers'. `id_column` counts if the form has that heading."""
    if path.suffix.lower() == ".zip":  # as Google Forms hands it over
        raise InputError(f"--mark {path}: Unpack this zip file, and give the CSV file inside it.")
    grid = read_grid(path, "--mark", "", None, None)
    top = max(grid.head, key=lambda at: len({answer_named(cell, names) for cell in grid.row(at)} - {None}))
    headings, rows = grid.row(top), grid.numbers[top + 1 :].tolist()
    columns = [list(map(clean, grid.column(at, slice(top + 1, None)))) for at in range(len(headings))]
    asked = [at for at, heading in enumerate(headings) if not is_quiz_column(heading, headings)]
    try:
        answers = answer_columns({at: headings[at] for at in asked}, names)
        if not rows:
            raise InputError("It has headings and no answers below them. Export the form's responses again.")
        others = {at: columns[at] for at in asked if at not in answers.values()}
        naming = naming_columns(headings, others, students, id_column)
    except InputError as error:
        raise InputError(f"--mark {path}: {error}") from None
    times = {at: read_times(headings[at], cells) for at, cells in others.items()}
    stamp = stamp_column(headings, times)
    senders, codes, ids = ([""] * len(rows) if at is None else columns[at] for at in naming)
    submissions = [
        Submission(
            row=number,
            sender="" if fold(senders[row]) in NOBODY else senders[row],
            code=codes[row],
            typed_id=ids[row],
            sent=None if stamp is None else times[stamp][row],
            answers={name: columns[at][row] for name, at in answers.items()},
        )
        for row, number in enumerate(rows)
    ]
    unused = [headings[at] for at in others if at not in naming and headings[at] and not any(times[at])]
    return Form(submissions, [headings[at] for at in dict.fromkeys(naming) if at is not None], unused)


def answer_named(heading: str, names: Collection[str]) -> str | None:
    """The first answer whose name is a word of the heading. Some forms put Q01_ before it."""
    words = re.findall(r"\w+", heading)
    words += [word.partition("_")[2] for word in words]
    exact = (word for word in words if word in names)
    return next(exact, None) or next((n for word in words for n in names if fold(n) == fold(word)), None)


def is_quiz_column(heading: str, headings: Collection[str]) -> bool:
    return any((found := pattern.fullmatch(heading)) and found[1] in headings for pattern in QUIZ_COLUMNS)


def answer_columns(headings: dict[int, str], names: Collection[str]) -> dict[str, int]:
    found: dict[str, int] = {}
    for at, heading in headings.items():
        if (name := answer_named(heading, names)) and found.setdefault(name, at) != at:
            both = quoted([headings[found[name]], heading])
            raise InputError(f"Two headings name the answer {name}: {both}. Rename or remove one of them.")
    if not found:
        raise InputError(f"No heading names an answer. Put one of these in each: {', '.join(names)}.")
    return found


def naming_columns(
    headings: Sequence[str], columns: Columns, students: Students, id_column: str | None
) -> tuple[int | None, int | None, int | None]:
    """Where the sender, the code and the typed id stand."""
    of_senders = sender_columns(headings, columns)
    named = {at: sum(bool(students.by_address(cell)) for cell in columns[at]) for at in of_senders}
    sender = max(of_senders, key=named.__getitem__, default=None)
    code = code_column(headings, columns, students)
    typed = {
        at: cells
        for at, cells in columns.items()
        if at not in (*of_senders, code) or fold(headings[at]) == fold(id_column or "")
    }
    fits = {at: list(map(students.by_id, cells)) for at, cells in typed.items()}
    typed_id = choose_ids(fits, headings, id_column)
    has_codes = code is not None and any(map(students.by_code, columns[code]))
    if typed_id is None and not (has_codes or any(named.values())):
        raise InputError("No column holds an id of this class. Check that --private is this homework's.")
    return sender, code, typed_id


def sender_columns(headings: Sequence[str], columns: Columns) -> list[int]:
    """What the form itself recorded of who was signed in. It stands before any address that was typed."""
    folded = {at: fold(headings[at]) for at in columns}
    if not MOODLE_NAME.isdisjoint(folded.values()):
        return [at for at in columns if folded[at] in MOODLE_ID or SENDER_HEADING.fullmatch(folded[at])]

    def holds_addresses(at: int) -> bool:
        filled = [cell for cell in columns[at] if cell]
        count = sum(bool(ADDRESS.fullmatch(cell)) or fold(cell) in NOBODY for cell in filled)
        is_headed = SENDER_HEADING.fullmatch(folded[at]) is not None
        return count > 0 if is_headed else 2 * count > len(columns[at]) and not ID_HEADING.search(folded[at])

    return list(filter(holds_addresses, columns))[:1]


def code_column(headings: Sequence[str], columns: Columns, students: Students) -> int | None:
    """The column that holds most of the class's codes, or else one that asks for them."""
    counts = {at: sum(bool(students.by_code(cell)) for cell in cells) for at, cells in columns.items()}
    if any(counts.values()):
        return max(counts, key=counts.__getitem__)
    for at, cells in columns.items():
        if CODE_HEADING.search(fold(headings[at])) and (
            codes := set(filter(CODE.fullmatch, map(as_code, cells)))
        ):
            if len(codes) > 1:
                raise InputError(
                    f"None of the codes under {quoted([headings[at]])} is this homework's. Give the "
                    "--private folder that they were dealt in; after --reissue, that is one under earlier/."
                )
            return at
    return None


def choose_ids(
    fits: dict[int, list[list[str]]], headings: Sequence[str], id_column: str | None
) -> int | None:
    """The column that holds the class's ids. Its heading matters only where several columns hold some."""
    if not (counts := {at: count for at, students in fits.items() if (count := sum(map(bool, students)))}):
        return None
    likely = (
        [at for at in counts if id_column and fold(headings[at]) == fold(id_column)]
        or [at for at in counts if ID_HEADING.search(fold(headings[at]))]
        or [at for at in counts if 2 * counts[at] >= max(counts.values())]
    )
    best = max(likely, key=counts.__getitem__)
    if any(a and b and a != b for at in likely for a, b in zip(fits[at], fits[best], strict=True)):
        choices = quoted([headings[at] for at in likely])
        raise InputError(f"The ids could be under {choices}. Name their column with --id-column.")
    return best
