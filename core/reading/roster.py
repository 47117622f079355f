"""A class list: the students' ids, exactly as written, and what it says of each."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from math import inf
from pathlib import Path

from core.data.names import find_column, fold, quoted
from core.errors import InputError
from core.reading.cells import clean, is_gap
from core.reading.files import read_grid
from core.reading.grid import EDGE, Grid
from core.reading.header import TOTAL
from core.reading.limits import MAX_ID, MAX_STUDENTS

NUMBER = r"(id|no|nosu|nu|num|nr|number|numara(si)?)s?"
STUDENT = r"(student|ö[ğg]r(enci)?|ogr(enci)?|okul|school|matriculation)"
# Headers of the id column, best first, compared as folded letters alone.
ID_HEADERS = (re.compile(rf"{STUDENT}(id)?{NUMBER}"), re.compile(rf"(id)?{NUMBER}"))
# What else may head the only column of a list.
LONE_HEADER = re.compile(
    rf"{STUDENT}(s|ler)?(name|adi)?|(full|user)?names?|ad(i)?(soyad(i)?)?|isim(ler)?|kullanici(adi)?"
    r"|email|eposta|login|userid|kimlik(no)?"
)
# Headers of what else is kept, compared in the same way. The parts of a name stand in this order.
WHOLE_NAME = re.compile(
    rf"({STUDENT}|user)?(fullname|ad(i)?(ve)?soyad(i)?)|student(name)?|namesurname|tamad(i)?"
)
NAME_PARTS = (
    re.compile(rf"{STUDENT}?((first|given)?name|ad(i)?|isim|ismi)"),
    re.compile(rf"{STUDENT}?((last|family|sur)name|soyad(i)?|soyisim)"),
)
ADDRESS = re.compile(rf"{STUDENT}?(e?mail|eposta)(address|adresi)?")
LANGUAGE = re.compile("lang(uage)?|dil(i)?")
ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
FLOAT = re.compile(r"(\d+)[.,]0+")  # a whole number as pandas writes it, in a column that had a gap
MAXIMUM = re.compile(r"|points possible|max(imum)?( \w+)?|(tam|olasi|en yüksek) puan(lar)?")  # in a gradebook
TEST_STUDENT = {"Student, Test", "Test Student", "Öğrenci, Test", "Öğrencisi, Test"}  # Canvas adds one last
TOO_MANY = f"The list has more than {MAX_STUDENTS:,} students. Split it into classes."
NAME_IT = 'Name their column with --id-column, or put the header "Student ID" above them.'


@dataclass(frozen=True)
class Person:
    """What a roster says of a student beside the id. Any of it may be empty."""

    name: str = ""
    address: str = ""  # for e-mail
    language: str = ""


def read_roster(
    path: Path, id_column: str | None, keep_rows: bool, dealt: Collection[str] = ()
) -> tuple[dict[str, Person], list[str]]:
    """The students by id, in file order, and what to tell the user. `dealt` holds the class's ids so far."""
    grid = read_grid(path, "--roster", id_column or "", None, None)
    try:
        if len(grid.numbers) > MAX_STUDENTS + 2 * EDGE:
            raise InputError(TOO_MANY)
        columns = [[clean(cell) for cell in grid.column(at, slice(None))] for at in range(len(grid.packed))]
        canvas = None if id_column else find_in_canvas(grid, columns, dealt)
        position, top = canvas or find_by_header(grid, columns, id_column) or find_by_values(grid, columns)
        start = top if keep_rows else find_first(columns, position, top)
        stop = len(grid.numbers) if keep_rows else find_last(grid, columns[position], start)
        if not (keep_rows or columns[position][stop - 1]) and columns[0][stop - 1] in TEST_STUDENT:
            stop -= 1
        grid.check_saved([position], grid.numbers[max(top - 1, 0)], min(grid.numbers[stop:], default=inf) - 1)
        ids = check_ids(grid, columns[position], slice(start, stop), sum(map(any, columns)) == 1)
    except InputError as error:
        raise InputError(f"--roster {path}: {error}") from None
    notes = [
        f"Row {row} was skipped as part of the header, since it has no id" for row in grid.numbers[top:start]
    ]
    notes += [
        f"Row {row} was skipped as a total, a note or a test student; --keep-rows keeps it"
        for row in grid.numbers[stop:]
    ]
    if grid.dialect.encoding == "cp1254":
        word = max(chain(ids, *columns), key=lambda cell: not cell.isascii())
        notes.append(f'It was read as Turkish Windows text. If "{word}" is wrong, save it as CSV UTF-8')
    others = [cells for at, cells in enumerate(columns) if at != position]
    people = read_people(
        [letters(cells[top - 1]) if top else "" for cells in others],
        [cells[start:stop] for cells in others],
        len(ids),
    )
    return dict(zip(ids, people, strict=True)), [f"--roster {path}: {note}." for note in notes]


def read_people(headers: Sequence[str], columns: Sequence[list[str]], count: int) -> list[Person]:
    """From the columns beside the ids. Without headers, a lone column of words holds the names."""

    def under(pattern: re.Pattern[str]) -> list[list[str]]:
        return [cells for header, cells in zip(headers, columns, strict=True) if pattern.fullmatch(header)][
            :1
        ]

    parts = under(WHOLE_NAME) or [cells for pattern in NAME_PARTS for cells in under(pattern)]
    if not any(headers):
        words = [cells for cells in columns if any(cells) and not re.search(r"[\d@]", "".join(cells))]
        parts = [] if words[1:] else words
    blank = [""] * count
    names = (" ".join(filter(None, cells)) for cells in zip(blank, *parts, strict=True))
    (addresses,), (languages,) = under(ADDRESS) or [blank], under(LANGUAGE) or [blank]
    return list(map(Person, names, addresses, languages))


def letters(cell: str) -> str:
    """A header's folded letters and digits, with # as "no" after a word."""
    return re.sub(r"[\W_]", "", re.sub(r"(?<=.)#", "no", fold(cell)))


def looks_like_id(cell: str) -> bool:
    """Whether a cell is one word with a digit in it."""
    return " " not in cell and any(map(str.isdigit, cell))


def shape(cell: str) -> str:
    """A cell with each digit as 9 and each run of words as a."""
    return re.sub(r"[^\W\d]+( [^\W\d]+)*", "a", re.sub(r"\d", "9", cell))


def counts_rows(cells: list[str]) -> bool:
    """Whether the numbers in a column run 1, 2, 3."""
    numbers = [cell.rstrip(".") for cell in cells if cell.rstrip(".").isdigit()]
    return bool(numbers) and numbers == [str(count) for count in range(1, len(numbers) + 1)]


def find_in_canvas(grid: Grid, columns: list[list[str]], dealt: Collection[str]) -> tuple[int, int] | None:
    """Canvas's ID is its own number, which no student knows. It serves only a class that was dealt by it."""
    for top in grid.head:
        headers = list(map(letters, grid.row(top)))
        if "id" not in headers or not {"sisuserid", "sisloginid"} & set(headers):
            continue
        if not set(dealt).isdisjoint(columns[headers.index("id")]):
            return headers.index("id"), top + 1
        if "sisuserid" in headers and any(columns[headers.index("sisuserid")][top + 1 :]):
            return headers.index("sisuserid"), top + 1
        raise InputError(
            'It has no "SIS User ID", and "ID" is internal to Canvas. Name the right column with --id-column.'
        )
    return None


def find_by_header(grid: Grid, columns: list[list[str]], id_column: str | None) -> tuple[int, int] | None:
    """The id column and its first student, where a header says which it is."""
    rows = list(map(grid.row, grid.head))
    if id_column:
        naming = (at for at, row in enumerate(rows) if fold(id_column) in map(fold, row))
        top = next(naming, int(grid.widths[: len(rows)].argmax()))
        return find_column(id_column, rows[top], "--id-column"), top + 1
    alone = sum(map(any, columns)) == 1
    for pattern in (*ID_HEADERS, LONE_HEADER)[: 2 + alone]:
        for top, row in enumerate(rows):
            named = [at for at, cell in enumerate(row) if pattern.fullmatch(letters(cell))]
            if pattern is ID_HEADERS[1] and not alone:  # a bare "No" may count the rows
                others = [at for at in named if not counts_rows(columns[at][top + 1 :])]
                named = others or [at for at in named if letters(row[at]) == "id"]
            if len(named) > 1:
                raise InputError(f"The ids could be under {quoted([row[at] for at in named])}. {NAME_IT}")
            # Two ids above it make this a value, such as "No" in a column of answers, or a joined list.
            if named and all(sum(map(str.isdigit, cells[:top])) < 2 for cells in columns[: named[0] + 1]):
                return named[0], top + 1
    return None


def find_by_values(grid: Grid, columns: list[list[str]]) -> tuple[int, int]:
    """The one column of words with digits, and its first student below any titles."""
    phrases = (sum(map(bool, row)) == 1 and " " in "".join(row) for row in map(grid.row, grid.head))
    start = next((at for at, is_title in enumerate(phrases) if not is_title), 0)
    used = {at: cells[start:] for at, cells in enumerate(columns) if any(cells)}
    like_ids = [at for at, cells in used.items() if 2 * sum(map(looks_like_id, cells)) > len(cells)]
    like_ids = [at for at in like_ids if len(used) == 1 or not counts_rows(used[at])]
    if len(like_ids) != 1:
        raise InputError(f"It is unclear where the ids are. {NAME_IT}")
    first, *others = (re.sub("9+", "9", shape(cell)) for cell in used[like_ids[0]])
    if len(used) == 1 and first == "a" and set(filter(looks_like_id, others)) == {"9"}:
        return like_ids[0], start + 1
    if first and (not looks_like_id(first) or (len(others) > 1 and first not in others)):
        raise InputError(f"Row {grid.numbers[start]} could be a header or an id. {NAME_IT}")
    return like_ids[0], start


def find_first(columns: list[list[str]], position: int, top: int) -> int:
    """Where the students start: below a gradebook's rows of settings, which have no id and no name."""
    names = next((cells for at, cells in enumerate(columns) if at != position and any(cells)), None)
    ids, start = columns[position], top
    while names and top and start < len(ids) - 1 and ids[start] in ("", ids[top - 1]):
        if not (MAXIMUM.fullmatch(fold(names[start])) or names[start] == names[top - 1]):
            break
        start += 1
    return start


def is_total(cell: str) -> bool:
    """Whether a cell opens with a whole word such as Total, which sum.li does not."""
    return re.match(rf"{TOTAL.pattern}(?![-.@']\w)", fold(cell)) is not None


def find_last(grid: Grid, cells: list[str], start: int) -> int:
    """Where the students stop: before totals and lone phrases, unless their id is like one above."""
    stop = len(cells)
    while stop > start + 1 and stop - 1 in grid.edges:
        row = list(filter(None, grid.row(stop - 1)))
        if not (is_total(row[0]) or (len(row) == 1 and " " in row[0] and " " not in cells[start])):
            break
        stop -= 1
    # An id may be one digit longer than those above, as 1000 follows 999. Their count is no id.
    shapes = {shape(cell + more) for cell in cells[start:stop] for more in ("", "9" * cell.isdigit())}
    outlines = {re.sub("9+", "9", form) for form in shapes}

    def is_id(cell: str) -> bool:
        if " " in cell and not is_total(cell) and re.sub("9+", "9", shape(cell.replace(" ", ""))) in outlines:
            return True  # typed with a space
        is_login = " " not in cell and any(map(str.isalpha, cell)) and not is_total(cell)
        return is_login or (shape(cell) in shapes and cell != str(stop - start))

    return stop + max((at for at, cell in enumerate(cells[stop:], 1) if is_id(cell)), default=0)


def check_ids(grid: Grid, column: list[str], body: slice, alone: bool) -> list[str]:
    """The ids, each present, whole and given once."""
    cells, rows, widths = column[body], grid.numbers[body].tolist(), grid.widths[body].tolist()
    if not cells:
        raise InputError("The list has a header and no students. Add their ids below it.")
    if len(cells) > MAX_STUDENTS:
        raise InputError(TOO_MANY)
    after = [row + 1 for row, below in pairwise(rows) if below > row + 1]
    if alone and 0 < len(after) < max(2, len(rows) - 1):  # unless the whole list is double-spaced
        raise InputError(f"Row {after[0]} has an empty id. Fill it in, or remove the row.")
    one_word = 2 * sum(map(looks_like_id, cells)) > len(cells)
    narrowest = min(widths)
    if all(cell.isdigit() or FLOAT.fullmatch(cell) for cell in cells if cell):
        cells = [FLOAT.sub(r"\1", cell) for cell in cells]
    seen: dict[str, tuple[int, str]] = {}
    for cell, row, width in zip(cells, rows, widths, strict=True):
        student = re.sub(r"""^="(.*)"$|^'(.*)""", r"\1\2", cell)  # two ways to keep zeros from Excel
        key = fold(student)
        if is_gap(key) or not letters(key):
            raise InputError(f"Row {row} has an empty id. Fill it in, or remove the row.")
        if len(student) > MAX_ID:
            raise InputError(f"Row {row} has an id of more than {MAX_ID} characters. Mend the row.")
        if key in seen:
            raise InputError(f'Row {row} repeats the id "{student}" of row {seen[key][0]}. Keep one of them.')
        if ROUNDED.fullmatch(student):
            raise InputError(f'Row {row}: a spreadsheet has rounded the id to "{student}". Store it as text.')
        is_header = any(pattern.fullmatch(letters(student)) for pattern in ID_HEADERS)
        is_shifted = width > narrowest and not looks_like_id(student)  # as by a comma in a name
        if is_header or (one_word and (is_shifted or (" " in student and any(map(str.isalpha, student))))):
            raise InputError(f'Row {row}: "{student[:60]}" does not look like an id. Mend or remove the row.')
        seen[key] = row, student
    return [student for _, student in seen.values()]
