"""Finding the table in a grid: below its titles, above its footnotes, and under which names."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.data.names import find_column, fold
from core.data.source import Note, Request
from core.errors import InputError
from core.reading.cells import clean, is_date
from core.reading.declarations import is_declaration, no_features
from core.reading.grid import BETWEEN, EDGE, Grid, check_size
from core.reading.limits import MIN_ROWS
from core.reading.notes import row_notes
from core.reading.numbers import is_number, read_cell, read_numbers

SAMPLE = 300  # rows, and columns, that the first row is compared with
TOTAL = re.compile(r"((genel|ara|grand|sub) ?)?(toplam(lar|i)?|totals?|sum|ortalama|average|mean)\b")


@dataclass(frozen=True)
class Layout:
    """Where the table lies in its grid."""

    header_row: int | None  # numbered as a spreadsheet shows it
    body: slice
    positions: dict[str, int]  # each column's place in the grid, by name
    target: str | None
    row_names: str | None  # the first column, if it is unnamed as pandas and R leave it
    notes: list[Note]  # of the rows that were skipped
    declared: set[str]  # the columns that a row of roles says are no features


def find_layout(grid: Grid, request: Request) -> Layout:
    """Locate the header, the data rows and the label, refusing what could be misread."""
    hint = f' Sheet "{grid.sheet}" was read; --sheet chooses another.' if grid.sheet else ""
    counts = [count_cells(grid, at) for at in grid.head]
    if max(counts) < 2:
        raise InputError(
            f"Only one column was found.{hint or ' Part the columns with commas, tabs or spaces.'}"
        )
    half = max(1, sorted(counts)[len(counts) * 3 // 4] / 2)  # the most cells that a title or a note fills
    top = 0 if grid.dialect.arff else find_top(grid, request, counts, half)
    top, start, given = read_header(grid, top, request.target or "") if request.header else (top, top, [])
    if (end := len(grid.numbers)) <= start:
        raise InputError(f"The table has no data rows; at least {MIN_ROWS} are needed.{hint}")
    if given and lacks_index_name(grid, len(given), slice(start, end)):
        given = ["", *given]
    names = make_names(given + [""] * (len(grid.packed) - len(given)))
    target = find_target(grid, request, top, names, hint)
    body = find_body(grid, start, half, target)
    if body.start > start and not (request.header or request.keep_rows):
        raise InputError(f"Row {grid.numbers[top]} looks like a header. Leave out --no-header, or remove it.")
    used = find_columns(grid, given, body, target)
    if request.keep_rows or grid.dialect.arff:
        body = slice(start, end)
    check_size(body.stop - body.start, len(used))
    notes = row_notes("titles", grid.numbers[:top]) + row_notes(
        "second_header", grid.numbers[start : body.start]
    )
    notes += row_notes("footer", grid.numbers[body.stop :]) + row_notes("comments", np.array(grid.comments))
    header_row = int(grid.numbers[top]) if request.header else None
    row_names = names[used[0]] if given and not given[used[0]] else None
    label = None if target is None else names[target]
    declared = {names[at] for at in no_features(grid, range(start, body.start))}
    return Layout(header_row, body, {names[at]: at for at in used}, label, row_names, notes, declared)


def count_cells(grid: Grid, at: int) -> int:
    """The filled cells in one of the first or the last rows."""
    return sum(map(bool, map(str.strip, grid.edges[at].split(BETWEEN))))


def is_prose(row: Sequence[str]) -> bool:
    """Whether a row opens with words."""
    return read_cell(next(filter(None, row))).word


def find_top(grid: Grid, request: Request, counts: list[int], half: float) -> int:
    """The first row that names the target, a wide one if possible; or else the first that is no title."""
    rows = sorted((at for at in grid.head if counts[at] > 1), key=lambda at: counts[at] <= half)
    name = fold(request.target or "")
    naming = [
        at for at in rows if name and name in fold(clean(grid.edges[at])) and name in map(fold, grid.row(at))
    ]
    if request.header and naming and not is_number(name) and not (naming[1:] and is_data(grid, naming[0])):
        return naming[0]
    usual = np.median(grid.widths)
    if request.header:  # a title with commas in it can be wide, but is seldom as wide as the table
        return max(rows, key=lambda at: (counts[at] > half, grid.widths[at] >= usual - 1))
    narrow = [count == 1 or (count <= half and grid.widths[at] < usual) for at, count in enumerate(counts)]
    return next(at for at in grid.head if request.keep_rows or not (narrow[at] and is_prose(grid.row(at))))


def read_header(grid: Grid, named: int, target: str) -> tuple[int, int, list[str]]:
    """The header's first row, the row below it, and its names, which a heading over several columns joins."""
    if not grid.merged:
        return named, named + 1, grid.row(named)
    columns = [list(map(clean, grid.column(at, slice(EDGE)))) for at in range(len(grid.packed))]
    top = last = named

    def names() -> list[str]:
        parts = (list(filter(None, dict.fromkeys(cells[top : last + 1]))) for cells in columns)
        return [own[-1] if own and fold(own[-1]) == fold(target) else " ".join(own) for own in parts]

    while last + 2 < len(columns[0]) and grid.numbers[last] in grid.spans:
        is_merged_down = any(cells[last] == cells[last + 1] != "" for cells in columns)
        if not (is_merged_down or is_heading(grid, last + 1)):
            break
        last += 1
    # A row above belongs to the header where names would repeat without it.
    while top and grid.numbers[top - 1] in grid.spans and max(Counter(filter(None, names())).values()) > 1:
        top -= 1
    return top, last + 1, names()


def lacks_index_name(grid: Grid, named: int, body: slice) -> bool:
    """Whether the rows start with a row name that the header has no cell for, as R writes them."""
    if np.median(grid.widths[body]) != named + 1 or is_blank(grid, named, body):
        return False
    first = grid.column(0, body)
    return len(set(first)) == len(first) and all(cell.isdigit() or not is_number(cell) for cell in first)


def find_body(grid: Grid, start: int, half: float, target: int | None) -> slice:
    """The rows without a second header, totals and notes. A row with the label of another is always data."""
    end = stop = len(grid.numbers)
    while stop > max(start + 1, end - EDGE) and is_prose(row := grid.row(stop - 1)):
        is_short = len(row) < grid.widths[start] and not any(map(is_number, row))
        if not (is_short or sum(map(bool, row)) <= half or TOTAL.match(fold(" ".join(row)))):
            break
        stop -= 1
    if target is None:
        while (
            start < min(stop, EDGE) - 1 and is_second_header(grid, start) and not opens_as_others(grid, start)
        ):
            start += 1
        return slice(start, max([stop, *(at + 1 for at in range(stop, end) if is_case(grid, at))]))
    labels = grid.column(target, slice(None))
    classes = Counter(fold(label) for label in labels[start:stop] if label)
    while start < min(stop, EDGE) - 1 and classes[fold(labels[start])] < 2 and is_second_header(grid, start):
        start += 1
    return slice(start, max([stop, *(at + 1 for at in range(stop, end) if fold(labels[at]) in classes)]))


def opens_as_others(grid: Grid, at: int) -> bool:
    """Whether a row's first cell stands in several other rows too, as a level does."""
    position, cell = next((position, cell) for position, cell in enumerate(grid.row(at)) if cell)
    return list(map(str.strip, grid.column(position, slice(None)))).count(cell) > 2


def is_case(grid: Grid, at: int) -> bool:
    """Whether a last row is data, where there is no label to tell by."""
    row = grid.row(at)
    has_number = any(map(is_number, row)) and len(row) >= float(np.median(grid.widths))
    return opens_as_others(grid, at) or (has_number and not TOTAL.match(fold(" ".join(row))))


def compare_below(grid: Grid, at: int) -> Counter[str]:
    """Counts a row's cells: a "number" or a "word" above numbers, a "level" or a "name" above text."""
    kinds: Counter[str] = Counter()
    for position, cell in list(enumerate(grid.row(at)))[:: 1 + len(grid.packed) // SAMPLE]:
        below = grid.column(position, slice(at + 1, at + SAMPLE))
        if (numbers := read_numbers(below)).count > numbers.words.sum():
            kinds.update(number=is_number(cell), word=read_cell(cell).word)
        elif cell:
            kinds["level" if is_date(cell) or list(map(clean, below)).count(cell) > 1 else "name"] += 1
    return kinds


def is_heading(grid: Grid, at: int) -> bool:
    """Whether a row is text in every column of numbers."""
    kinds = compare_below(grid, at)
    return kinds["word"] > 0 and not kinds["number"]


def is_second_header(grid: Grid, at: int) -> bool:
    return is_heading(grid, at) or is_declaration(grid, at)


def is_data(grid: Grid, at: int) -> bool:
    """Whether most of a row's cells are like those below. Evenly spaced numbers, such as years, are names."""
    kinds = compare_below(grid, at)
    steps = np.diff([read_cell(cell).point for cell in grid.row(at) if cell])
    is_series = len(steps) > 2 and 0 < steps.min() == steps.max()
    return 2 * (kinds["number"] + kinds["level"]) > kinds.total() and not is_series


def is_names(grid: Grid, at: int) -> bool:
    """Whether a row can be the header, where no label's name shows it. Numbers in order are names too."""
    values = np.array([read_cell(cell).point for cell in grid.row(at)[:SAMPLE]])
    steps = np.diff(values[~np.isnan(values)])
    is_axis = (
        len(steps) > 1 and abs(np.sign(steps).sum()) == len(steps) and (len(steps) > 5 or not np.ptp(steps))
    )
    return bool(is_axis or compare_below(grid, at)["word"] or not is_data(grid, at))


def is_blank(grid: Grid, position: int, body: slice) -> bool:
    """Whether a column is empty in every data row."""
    return not any(map(clean, grid.column(position, body)))


def find_columns(grid: Grid, header: Sequence[str], body: slice, target: int | None) -> range:
    """The columns between the empty margins. A row that is too short or too long for them is refused."""
    widths, numbers = grid.widths[body], grid.numbers[body]
    usual = int(np.bincount(widths).argmax())
    named = {position for position, name in enumerate(header) if name} | (
        {target} if target is not None else set()
    )
    end = max(min(len(header) or usual, usual), max(named, default=0) + 1)
    first, last = (
        next(at for at in inward if at in named or not is_blank(grid, at, body))
        for inward in (range(end), reversed(range(end)))
    )
    ragged = widths <= last
    for position in range(last, len(grid.packed)):
        spills = np.array([bool(cell.strip()) for cell in grid.column(position, body)])
        # A surplus cell can hide under a trailing delimiter.
        if position >= end or (position not in named and (widths[spills] > usual).all()):
            ragged |= spills
    if ragged.any():
        at = int(ragged.argmax())
        raise InputError(
            f"Row {numbers[at]} has {widths[at]} cells where {end} are expected. Give every row a cell for "
            f"each column, and put quotes around any value that holds the separator."
        )
    return range(first, last + 1)


def make_names(given: Sequence[str]) -> list[str]:
    """Unique names: a position for an empty one, and "name (2)" for a repeat."""
    taken, repeats, names = set(given), Counter[str](), dict[str, int]()
    for position, typed in enumerate(given, 1):
        name = base = typed or str(position)
        while name in names or (name != typed and name in taken):
            repeats[base] += 1
            name = f"{base} ({repeats[base] + 1})"
        names[name] = position
    return list(names)


def find_target(grid: Grid, request: Request, top: int, names: Sequence[str], hint: str) -> int | None:
    """The label's column, unless its name is one of its values: then the header is data, or is repeated."""
    if request.target is None:
        if request.header and not (grid.dialect.arff or is_names(grid, top)):
            raise InputError(
                f"Row {grid.numbers[top]} looks like data, not a header. If so, give --no-header; "
                "if not, name a column of numbers with a word."
            )
        check_repeats(grid, top, names, next(at for at, name in enumerate(grid.row(top)) if name))
        return None
    if not request.header:
        return find_column(request.target, names, "--target (a position, with --no-header)")
    remedy = "give --no-header, and --target the label's position (1 for the first column)"
    looks_like_data = f"Row {grid.numbers[top]} looks like data, not a header. If so, {remedy}"
    try:
        target = find_column(request.target, names, "--target")
    except InputError as error:
        raise InputError(f"{error} {looks_like_data}." if is_data(grid, top) else f"{error}{hint}") from None
    name, below = names[target], grid.column(target, slice(top + 1, None))
    if (name in below or is_number(name)) and is_data(grid, top):
        raise InputError(f"{looks_like_data}; if not, rename the label's column.")
    check_repeats(grid, top, names, target)
    return target


def check_repeats(grid: Grid, top: int, names: Sequence[str], position: int) -> None:
    """Refuse a header that stands again among the rows, as in files that were joined."""
    name, below = names[position], grid.column(position, slice(top + 1, None))
    if name in below[1:]:
        at = top + 1 + below.index(name, 1)
        cells = (clean(grid.column(position, slice(at, at + 1))[0]) for position in range(len(names)))
        if 2 * sum(map(str.__eq__, cells, names)) > len(names):
            raise InputError(f"Row {grid.numbers[at]} repeats the header. Remove it, and any other repeats.")
