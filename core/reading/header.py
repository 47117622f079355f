"""Finding the table in a grid: below its titles, above its footnotes, and under which names."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, pairwise

import numpy as np

from core.data.names import find_column, fold
from core.data.source import Request
from core.errors import InputError
from core.reading.cells import clean, is_date, is_gap
from core.reading.grid import Grid, check_size
from core.reading.limits import MAX_LEVELS, MIN_ROWS
from core.reading.numbers import is_number, read_cell, read_numbers

SAMPLE = 300  # rows that the first row is compared with
TOTAL = re.compile(
    r"((genel|ara|grand|sub) ?)?(toplam(lar|i)?|totals?|sum|ortalama|average|mean) ?(:.*|\(.*\))?"
)


@dataclass(frozen=True)
class Layout:
    """Where the table lies in its grid."""

    header_row: int | None  # numbered as a spreadsheet shows it
    body: slice
    positions: tuple[int, ...]  # the grid's columns, without empty margins
    names: tuple[str, ...]
    unnamed_first: bool  # as pandas and R leave their row index
    target: int  # among `names`


def find_layout(grid: Grid, request: Request) -> Layout:
    """Locate the header, the data rows and the label, refusing what could be misread."""
    if max(map(filled, grid.head + grid.tail)) < 2:
        raise InputError(
            f"--data {request.path}: Only one column was found, so this is not a table. "
            "Separate the columns with commas, semicolons or tabs." + other_sheet(grid)
        )
    top = find_header(grid, request.target) if request.header else skip_titles(grid)
    start = top + request.header
    body = slice(start, find_end(grid, start))
    if body.stop <= start:
        raise InputError(f"The table has no data rows; at least {MIN_ROWS} are needed.{other_sheet(grid)}")
    given = grid.head[top] if request.header else ()
    if given and lacks_index_name(grid, given, body):
        given = ("", *given)
    positions = find_columns(grid, given, body)
    check_size(body.stop - start, len(positions))
    first = padded(given or grid.head[top], positions)
    names = make_names(padded(given, positions), positions)
    sample = slice(top + 1, min(top + SAMPLE, body.stop))
    votes = count_votes(first, [grid.column(at, sample) for at in positions])
    number = int(grid.numbers[top])
    if request.header:
        target = find_named_target(request.target, names, votes, number, other_sheet(grid))
    else:
        if votes.count("name") > max(1, votes.count("data")) and not any(map(is_number, first)):
            raise InputError(f"Row {number} looks like a header. Leave out --no-header, or remove the row.")
        target = find_column(request.target, names, "--target (a position, with --no-header)")
    unnamed_first = request.header and not first[0]
    return Layout(number if request.header else None, body, positions, names, unnamed_first, target)


def other_sheet(grid: Grid) -> str:
    """A closing hint, for a fault that may come of reading the wrong sheet."""
    return f' Sheet "{grid.sheet}" was read; --sheet chooses another.' if grid.sheet else ""


def filled(row: Sequence[str]) -> int:
    """How many of a cleaned row's cells hold anything."""
    return sum(map(bool, row))


def padded(row: Sequence[str], positions: Sequence[int]) -> list[str]:
    """A row's cells at these positions, empty past its end."""
    return [row[position] if position < len(row) else "" for position in positions]


def half_width(rows: Sequence[Sequence[str]]) -> float:
    """The most cells that a title or a note fills: half as many as one of the fuller rows, or one."""
    counts = sorted(map(filled, rows))
    return max(1, counts[len(counts) * 3 // 4] / 2)


def find_header(grid: Grid, target: str) -> int:
    """The first row that names the target, a wide one if possible; failing that, the first wide row."""
    half = half_width(grid.head)
    wide = [at for at, row in enumerate(grid.head) if filled(row) > half]
    if not is_number(target):
        wanted = fold(target)
        naming = [at for at, row in enumerate(grid.head) if filled(row) > 1 and wanted in map(fold, row)]
        naming = [at for at in naming if at == 0 or not is_like(grid.head[at], grid.head[at - 1])]
        if naming:
            return next((at for at in naming if at in wide), naming[0])
    # A title with commas in it can be wide, but is seldom as wide as the table.
    usual = np.median(grid.widths)
    return next((at for at in wide if grid.widths[at] >= usual - 1), wide[0] if wide else 0)


def is_like(row: Sequence[str], above: Sequence[str]) -> bool:
    """Whether a row has numbers just where the row above has them, as rows of data do."""
    numbers = list(map(is_number, row))
    return any(numbers) and numbers == list(map(is_number, above))


def skip_titles(grid: Grid) -> int:
    """The first data row of a table without a header."""
    usual, half = np.median(grid.widths), half_width(grid.head)
    for at, row in enumerate(grid.head):
        narrow = filled(row) == 1 or (len(row) < usual and filled(row) <= half)
        if not narrow or not is_prose(row):
            return at
    return 0


def is_prose(row: Sequence[str]) -> bool:
    """Whether a row opens with words."""
    return read_cell(next(filter(None, row))).word


def find_end(grid: Grid, start: int) -> int:
    """Where the data rows stop, and totals and footnotes begin."""
    end = len(grid.numbers)
    usual, half = np.median(grid.widths), half_width(grid.head)
    for row in reversed(grid.tail):
        if end <= start + 1 or not is_prose(row):
            break
        position, opening = next((at, fold(cell)) for at, cell in enumerate(row) if cell)
        set_apart = (np.diff(grid.numbers[max(start, end - 5) : end]) > 1).sum() in (1, 2)
        is_short = len(row) < usual and not any(map(is_number, row))
        is_note = filled(row) == 1 or (filled(row) <= half and (set_apart or len(row) < usual))
        is_note = is_note or (is_short and (set_apart or opening.startswith(("#", "*")) or ":" in opening))
        if not (is_note or TOTAL.fullmatch(opening)):
            break
        above = grid.column(position, slice(start, end - 1))
        if opening in {fold(cell) for cell in set(above)}:  # a level of its column, so a row of data
            break
        end -= 1
    return end


def lacks_index_name(grid: Grid, header: Sequence[str], body: slice) -> bool:
    """Whether every row starts with a row name that the header has no cell for, as R writes them."""
    if (grid.widths[body] != len(header) + 1).any() or is_blank(grid, len(header), body):
        return False
    first = grid.column(0, body)
    return len(set(first)) == len(first) and all(cell.isdigit() or not is_number(cell) for cell in first)


def is_blank(grid: Grid, position: int, body: slice) -> bool:
    """Whether a column is empty in every data row."""
    glance = slice(body.start, min(body.start + SAMPLE, body.stop))
    return not any(any(map(clean, set(grid.column(position, rows)))) for rows in (glance, body))


def find_columns(grid: Grid, header: Sequence[str], body: slice) -> tuple[int, ...]:
    """The columns between the empty margins. A row that is too short or too long for them is refused."""
    widths, numbers = grid.widths[body], grid.numbers[body]
    usual = int(np.bincount(widths).argmax())
    named = [position for position, name in enumerate(header) if name]
    end = min(len(header), max(usual, named[-1] + 1)) if header else usual
    ragged = np.zeros(len(widths), np.bool_)
    for position in range(end, len(grid.packed)):
        ragged |= np.array([bool(cell.strip()) for cell in grid.column(position, body)])
    used = [at for at in range(end) if at in named[:1] + named[-1:] or not is_blank(grid, at, body)]
    if used and used[-1] not in named:  # a surplus cell can hide under a trailing delimiter
        spills = np.array([bool(cell.strip()) for cell in grid.column(used[-1], body)])
        if (widths[spills] > usual).all():
            ragged |= spills
    ragged |= widths <= max(used, default=0)
    if ragged.any() or not used:
        at = int(ragged.argmax())
        raise InputError(
            f"Row {numbers[at]} has {widths[at]} cells where {end} are expected. Give every row a cell for "
            f'each column, and put quotes around any value that holds "{grid.delimiter}".'.replace(
                "\t", "tab"
            )
        )
    return tuple(range(used[0], used[-1] + 1))


def make_names(given: Sequence[str], positions: Sequence[int]) -> tuple[str, ...]:
    """Unique names: a position for an empty one, and "name (2)" for a repeat."""
    taken = set(given)
    seen: Counter[str] = Counter()
    names = []
    for typed, position in zip(given, positions, strict=True):
        name = base = typed or str(position + 1)
        if seen[base] or (not typed and base in taken):
            while name in taken:
                seen[base] = max(seen[base], 1) + 1
                name = f"{base} ({seen[base]})"
        seen[base] = max(seen[base], 1)
        taken.add(name)
        names.append(name)
    return tuple(names)


def count_votes(first: list[str], below: list[list[str]]) -> list[str | None]:
    """Each column's view of the first row. Copies of that row have no say: joined files repeat a header."""
    differs = [list(row) != first for row in zip(*below, strict=True)]
    return [vote(cell, list(compress(cells, differs))) for cell, cells in zip(first, below, strict=True)]


def vote(cell: str, below: Sequence[str]) -> str | None:
    """Whether a cell looks like its column's "name", like its "data", or like either."""
    folded = fold(cell)
    if is_gap(folded):
        return None
    if read_numbers(below).is_numeric:
        return "data" if is_number(cell) else "name"
    others = [fold(clean(other)) for other in below]
    if folded in others or is_date(cell):
        return "data"
    return "name" if len(set(others)) <= min(MAX_LEVELS, len(others) / 2) else None


def is_series(names: Sequence[str]) -> bool:
    """Whether all the names are evenly spaced numbers, such as years or pandas' 0, 1, 2."""
    steps = {right - left for left, right in pairwise(read_cell(name).point for name in names)}
    return len(names) > 3 and len(steps) == 1 and min(steps) > 0


def find_named_target(
    target: str, names: Sequence[str], votes: Sequence[str | None], row: int, hint: str
) -> int:
    """The label's column, unless the header is really the first row of data."""
    is_data = votes.count("data") > votes.count("name") and not is_series(names)
    remedy = "give --no-header, and --target the label's position (1 for the first column)"
    looks_like_data = InputError(
        f"Row {row} looks like data, not a header. If so, {remedy}; if not, rename the label's column."
    )
    if is_data and "name" not in votes:
        raise looks_like_data
    try:
        position = find_column(target, names, "--target")
    except InputError as error:
        if target.isdigit() or is_data:
            hint = f" If row {row} is data and not a header, {remedy}."
        raise InputError(f"{error}{hint}") from None
    if is_data and votes[position] == "data":
        raise looks_like_data
    return position
