"""A class list: the students' ids, exactly as written."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from core.data.names import find_column, fold, quoted
from core.errors import InputError
from core.reading.cells import DASHES, clean, is_gap
from core.reading.files import read_grid
from core.reading.grid import Grid
from core.reading.header import TOTAL

NUMBER = r"(id|no|nosu|nu|num|nr|number|numara(si)?)s?"
STUDENT = r"(student|ö[ğg]r(enci)?|ogr(enci)?|okul|school|matriculation)"
# Headers of the id column, best first, compared as folded letters alone.
ID_HEADERS = (re.compile(rf"{STUDENT}(id)?{NUMBER}"), re.compile(rf"(id)?{NUMBER}"))
# What else may head the only column of a list.
LONE_HEADER = re.compile(
    rf"{STUDENT}(s|ler)?(name|adi)?|(full|user)?names?|ad(i)?(soyad(i)?)?|isim(ler)?|kullanici(adi)?"
    r"|email|eposta|login|userid|kimlik(no)?"
)
ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
NAME_IT = 'Put the header "Student ID" or "Öğrenci No" above the ids, and above no other column.'


def read_ids(path: Path, id_column: str | None = None) -> tuple[str, ...]:
    """The ids in file order, or `InputError` where one is empty or repeated, or the list is unclear."""
    grid = read_grid(path, "--roster")
    try:
        columns = [[clean(cell) for cell in grid.column(at, slice(None))] for at in range(len(grid.packed))]
        if id_column:
            top = next((at for at, row in enumerate(grid.head) if fold(id_column) in map(fold, row)), 0)
            return check_ids(grid, columns, find_column(id_column, grid.head[top], "--id-column"), top + 1)
        position, start = find_by_header(grid, columns) or find_by_values(grid, columns)
        return check_ids(grid, columns, position, start)
    except InputError as error:
        raise InputError(f"--roster {path}: {error}") from None


def letters(cell: str) -> str:
    """A header's folded letters and digits, with # as "no" after a word."""
    return re.sub(r"[\W_]", "", re.sub(r"(?<=.)#", "no", fold(cell)))


def looks_like_id(cell: str) -> bool:
    """Whether a cell is one word with a digit in it."""
    return " " not in cell and any(map(str.isdigit, cell))


def counts_rows(cells: Sequence[str]) -> bool:
    """Whether the numbers in a column run 1, 2, 3."""
    numbers = [cell.rstrip(".") for cell in cells if cell.rstrip(".").isdigit()]
    return bool(numbers) and numbers == [str(count) for count in range(1, len(numbers) + 1)]


def find_by_header(grid: Grid, columns: list[list[str]]) -> tuple[int, int] | None:
    """The id column and its first student, where a header says which it is."""
    for pattern in ID_HEADERS:
        for top, row in enumerate(grid.head):
            named = [at for at, cell in enumerate(row) if pattern.fullmatch(letters(cell))]
            if pattern is ID_HEADERS[1] and sum(map(bool, row)) > 1:  # a bare "No" may count the rows
                counters = [at for at in named if counts_rows(columns[at][top + 1 :])]
                named = [at for at in named if at not in counters] or [
                    at for at in counters if letters(row[at]) == "id"
                ]
            if len(named) > 1:
                raise InputError(f"The ids could be under {quoted([row[at] for at in named])}. {NAME_IT}")
            if named:
                # Two ids above it make this a value, such as "No" in a column of answers, or a joined list.
                if any(sum(map(str.isdigit, column[:top])) > 1 for column in columns[: named[0] + 1]):
                    break
                return named[0], top + 1
    return None


def find_by_values(grid: Grid, columns: list[list[str]]) -> tuple[int, int]:
    """The id column and its first student, in a list with no header that names the ids."""
    used = [at for at, column in enumerate(columns) if any(column)]
    if len(used) == 1:
        for top, cell in enumerate(columns[used[0]][: len(grid.head)]):
            if LONE_HEADER.fullmatch(letters(cell)) and not any(map(looks_like_id, columns[used[0]][:top])):
                return used[0], top + 1
    start = 0
    while start < len(grid.head) - 1 and is_title(grid.head[start], used[0]):
        start += 1
    like_ids = [
        at for at in used if 2 * sum(map(looks_like_id, columns[at][start:])) > len(columns[at][start:])
    ]
    if len(used) > 1:
        like_ids = [at for at in like_ids if not counts_rows(columns[at][start:])]
    if len(like_ids) != 1:
        doubt = "which column holds the ids" if len(used) > 1 else "whether the list starts with a header"
        raise InputError(f"It is unclear {doubt}. {NAME_IT}")
    first, *others = columns[like_ids[0]][start:]
    shapes = {shape(cell) for cell in others if looks_like_id(cell)}
    if len(used) == 1 and shapes == {"9"} and first.isalpha():
        return like_ids[0], start + 1
    if first and (not looks_like_id(first) or (len(others) > 1 and shape(first) not in shapes)):
        raise InputError(f'Row {grid.numbers[start]}, "{first[:60]}", could be a header or an id. {NAME_IT}')
    return like_ids[0], start


def is_title(row: Sequence[str], first_column: int) -> bool:
    """Whether a row is several words in its first cell, and nothing else."""
    return sum(map(bool, row)) == 1 and " " in row[first_column] and not row[first_column][0].isdigit()


def shape(cell: str) -> str:
    """An id with each run of digits as 9 and each run of letters as a."""
    return re.sub(r"[^\W\d]+", "a", re.sub(r"\d+", "9", cell))


def find_last(grid: Grid, columns: list[list[str]], position: int, start: int) -> int:
    """Where the students stop: before a total, or a note that an empty row sets apart."""
    end = len(grid.numbers)
    while end > start + 1:
        row = [column[end - 1] for column in columns if column[end - 1]]
        set_apart = grid.numbers[end - 1] > grid.numbers[end - 2] + 1
        is_note = set_apart and len(row) == 1 and " " in row[0] and " " not in columns[position][start]
        if not (is_note or TOTAL.fullmatch(fold(row[0]).split()[0])):
            break
        end -= 1
    return end


def check_ids(grid: Grid, columns: list[list[str]], position: int, start: int) -> tuple[str, ...]:
    """The ids, each present, whole and given once."""
    end = find_last(grid, columns, position, start)
    cells, rows = columns[position][start:end], grid.numbers[start:end]
    if not cells:
        raise InputError("The list has a header and no students. Add their ids below it.")
    skips = np.diff(rows) > 1
    if sum(map(any, columns)) == 1 and skips.any() and not (len(skips) > 1 and skips.all()):
        raise InputError(f"Row {rows[skips.argmax()] + 1} has an empty id. Fill it in, or remove the row.")
    one_word = 2 * sum(map(looks_like_id, cells)) > len(cells)
    usual = np.bincount(grid.widths[start:end]).argmax()
    seen: dict[str, int] = {}
    ids = []
    for cell, row, width in zip(cells, rows.tolist(), grid.widths[start:end], strict=True):
        student = re.sub(r"""^="(.*)"$|^'(.*)""", r"\1\2", cell)  # two ways to keep zeros from Excel
        key = fold(student)
        if is_gap(key) or key in DASHES:
            raise InputError(f"Row {row} has an empty id. Fill it in, or remove the row.")
        if key in seen:
            raise InputError(f'Row {row} repeats the id "{student}" of row {seen[key]}. Keep one of them.')
        if ROUNDED.fullmatch(student):
            raise InputError(f'Row {row}: a spreadsheet has rounded the id to "{student}". Store it as text.')
        is_header = any(pattern.fullmatch(letters(student)) for pattern in ID_HEADERS)
        if is_header or (one_word and " " in student and any(map(str.isalpha, student))):
            raise InputError(f'Row {row}: "{student[:60]}" does not look like an id. Mend or remove the row.')
        if position and width > usual and not looks_like_id(student):
            raise InputError(f"Row {row} has {width} cells where {usual} are expected. Mend the row.")
        seen[key] = row
        ids.append(student)
    return tuple(ids)
