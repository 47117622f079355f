"""Finding new rows in a grid. They may be few and have no label, so the recipe tells what is data."""

from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from core.data.names import fold, quoted
from core.data.recipe import Levels, Numbers, Recipe
from core.data.source import Note, Request
from core.data.table import Ints
from core.errors import InputError
from core.reading.columns import parse
from core.reading.declarations import is_declaration
from core.reading.grid import EDGE, Grid
from core.reading.header import TOTAL, count_cells, is_prose, lacks_index_name, make_names, read_header
from core.reading.notes import row_notes
from core.reading.numbers import is_number


@dataclass(frozen=True)
class Place:
    positions: dict[str, int]  # by the recipe's names
    body: slice
    ragged: Ints = field(default_factory=lambda: np.empty(0, np.intp))  # the numbers of those rows
    notes: Sequence[Note] = ()  # of the rows that were skipped


def find_place(grid: Grid, recipe: Recipe, request: Request) -> Place:
    end, wanted = len(grid.numbers), list(recipe.columns)
    if request.header:
        _, start, given = best_header(grid, wanted, recipe)
        if recipe.row_names and start < end and lacks_index_name(grid, len(given), slice(start, end)):
            given = ["", *given]
        names = make_names(given)
    else:
        start, names = 0, number_columns(grid, recipe, request.path)
    own = {name: at for at, name in enumerate(names)}
    positions = matches(own, recipe.identifiers) | find_names(request.path, own, wanted)
    body = slice(start, end)
    if not (request.keep_rows or grid.dialect.arff):
        label = matches(own, [recipe.target] if recipe.target else [])
        body = find_body(grid, start, recipe, positions | label, set(map(fold, request.gaps)))
    if body.start >= body.stop:
        raise InputError(f"{request.path} has no rows below its header.")
    notes = row_notes("second_header", grid.numbers[start : body.start])
    notes += row_notes("footer", grid.numbers[body.stop :]) + row_notes("comments", np.array(grid.comments))
    return Place(positions, body, ragged_rows(grid, body, len(names), max(positions.values())), notes)


def headers(grid: Grid, recipe: Recipe) -> Iterator[tuple[int, int, list[str]]]:
    return (read_header(grid, at, recipe.target or "") for at in grid.head)


def best_header(grid: Grid, wanted: Collection[str], recipe: Recipe) -> tuple[int, int, list[str]]:
    """How many names the first header with the most of them has, the row below it, and its cells."""
    best: tuple[int, int, list[str]] = (-1, 0, [])
    for _, start, given in headers(grid, recipe):
        count = len(matches({name: at for at, name in enumerate(make_names(given))}, wanted))
        best = (count, start, given) if count > best[0] else best
        if count == len(wanted):
            break
    return best


def count_named(grid: Grid, wanted: Collection[str], recipe: Recipe) -> int:
    return best_header(grid, wanted, recipe)[0]


def matches(own: Mapping[str, int], wanted: Collection[str]) -> dict[str, int]:
    """The position of each wanted name that the file has: exactly, or else once in another case."""
    found = {name: own[name] for name in wanted if name in own}
    others: dict[str, list[int]] = {}
    for name in own.keys() - found.keys() if len(found) < len(wanted) else ():
        others.setdefault(fold(name), []).append(own[name])
    for name in wanted:
        if name not in found and len(others.get(fold(name), ())) == 1:
            found[name] = others.pop(fold(name))[0]
    return found


def find_names(path: Path, own: Mapping[str, int], wanted: Sequence[str]) -> dict[str, int]:
    found = matches(own, wanted)
    if missing := [name for name in wanted if name not in found]:
        raise InputError(f"{path} lacks the column{'s' * (len(missing) > 1)} {quoted(missing)}.")
    return found


def number_columns(grid: Grid, recipe: Recipe, path: Path) -> list[str]:
    """With no header, a file that is one column short lacks the label's."""
    names = [str(at) for at in range(1, recipe.width + 1)]
    counts = np.bincount(grid.widths)
    width = len(counts) - 1 - int(counts[::-1].argmax())
    if width == recipe.width - 1 and recipe.target:
        return [name for name in names if name != recipe.target]
    if width < recipe.width:
        raise InputError(f"{path} has {width} columns, and the training file has {recipe.width}.")
    return names


def find_body(grid: Grid, start: int, recipe: Recipe, positions: Mapping[str, int], gaps: Set[str]) -> slice:
    """Without a second header, totals and notes. A row with a known level or class is always data."""
    spellings = {positions[name]: own for name, own in recipe.columns.items()}
    if recipe.target and recipe.target in positions and isinstance(recipe.label, Levels):
        spellings[positions[recipe.target]] = recipe.label
    levels = {
        at: set(map(fold, own.levels)) - {""} for at, own in spellings.items() if isinstance(own, Levels)
    }
    numeric = {at: own for at, own in spellings.items() if isinstance(own, Numbers)}

    def has_level(row: Sequence[str]) -> bool:
        return any(fold(cell) in levels.get(at, ()) for at, cell in enumerate(row))

    def count_kinds(row: Sequence[str]) -> tuple[int, int]:
        """Its numbers and its words, in the columns of numbers."""
        found = [parse([cell], gaps, numeric[at]).numbers for at, cell in enumerate(row) if at in numeric]
        return sum(own.count for own in found), sum(int(own.words[0]) for own in found)

    def is_heading(at: int) -> bool:
        if has_level(row := grid.row(at)) or any(map(is_number, row)):
            return False
        numbers, words = count_kinds(row)
        return not numbers and (words > 0 or is_declaration(grid, at))

    def is_note(at: int) -> bool:
        if has_level(row := grid.row(at)) or not is_prose(row):
            return False
        is_total = TOTAL.fullmatch(fold(next(filter(None, row))).rstrip(" :"))
        return bool(is_total) or (2 * count_cells(grid, at) <= len(grid.packed) and not count_kinds(row)[0])

    stop = end = len(grid.numbers)
    while start < min(end, EDGE) - 1 and is_heading(start):
        start += 1
    while stop > max(start + 1, end - EDGE) and is_note(stop - 1):
        stop -= 1
    return slice(start, stop)


def ragged_rows(grid: Grid, body: slice, named: int, last: int) -> Ints:
    """Rows that are shorter than the header and than most others, or that spill past the header."""
    widths = grid.widths[body]
    usual = int(np.bincount(widths).argmax())
    ragged = (widths <= last) | (widths < min(named, usual))
    for position in range(named, len(grid.packed)):
        ragged |= np.array([bool(cell.strip()) for cell in grid.column(position, body)])
    # A surplus cell pushes the others along, also where an empty last one hides it.
    ragged |= widths > max(named, usual)
    rows: Ints = grid.numbers[body][ragged]
    return rows
