"""A file read under a recipe: each row as it would be read at the end of the training file."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from msgspec import structs

from core.data.label import Classes, Label, Number
from core.data.names import fold
from core.data.recipe import Levels, Numbers, Recipe
from core.data.screening import new_gap_codes
from core.data.source import Note, Request
from core.data.table import GAP_LEVEL, RARE_LEVEL, Column, Floats, Ints
from core.errors import InputError
from core.reading.body import Body
from core.reading.cells import is_date, read_levels
from core.reading.columns import Parsed, parse, with_levels
from core.reading.files import read_grid
from core.reading.grid import Grid
from core.reading.header import find_layout
from core.reading.limits import FEWEST_NAMED, MAX_VALUE
from core.reading.new_layout import Place, count_named, find_names, find_place
from core.reading.numbers import COMMA, DECIMALS, POINT, DecimalHints, decide, odd_signs, read_cell
from core.reading.sideways import transposed

FAR = 10  # times the training range, from that range


class Doubt(NamedTuple):
    """Rows that cannot be trusted, and why."""

    rows: Ints  # numbered as a spreadsheet shows them
    column: str | None
    cause: str

    def __str__(self) -> str:
        where = f', column "{self.column}"' if self.column else ""
        return f"{name_rows(self.rows)}{where}: {self.cause}."


@dataclass(frozen=True)
class Rows:
    numbers: Ints
    columns: tuple[Column, ...]  # as in the recipe
    doubts: tuple[Doubt, ...]
    label: Label | None = None
    identifiers: tuple[Column, ...] = ()  # those that the file has
    skipped: tuple[Note, ...] = ()


def name_rows(rows: Ints) -> str:
    """As in "Rows 2-9, 14"."""
    runs = np.split(rows, np.flatnonzero(np.diff(rows) != 1) + 1)
    listed = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"Row{'s' * (len(rows) > 1)} {listed}"


def request_of(recipe: Recipe, path: Path) -> Request:
    flags: Mapping[str, Any] = recipe.flags
    return Request(path, **flags)


def read_new(path: Path, recipe: Recipe) -> Rows:
    """Every row, whatever its label. One that cannot be trusted is among the doubts."""
    grid = open_again(path, recipe)
    place = find_place(grid, recipe, request_of(recipe, path))
    body = body_of(grid, place, recipe, path)
    columns, doubts = read_features(body, recipe, is_new=True)
    # A row whose cells are out of place has that one fault.
    doubts = [doubt._replace(rows=np.setdiff1d(doubt.rows, place.ragged)) for doubt in doubts]
    doubts.append(Doubt(place.ragged, None, "too few or too many cells"))
    named = (name for name in recipe.identifiers if name in place.positions)
    return Rows(
        numbers=body.rows,
        columns=columns,
        doubts=tuple(doubt for doubt in doubts if len(doubt.rows)),
        identifiers=tuple(read_levels(name, body.cells(name), (), True)[0] for name in named),
        skipped=tuple(place.notes),
    )


def read_training(path: Path, recipe: Recipe) -> Rows:
    """The rows that the report would use, with their label."""
    grid, request = open_again(path, recipe), request_of(recipe, path)
    wanted = [*recipe.columns, *filter(None, [recipe.target])]
    if request.header and recipe.target and not count_named(grid, [recipe.target], recipe):
        raise unlabelled_error(path, recipe.target)
    layout = find_layout(grid, request)
    place = Place(find_names(path, layout.positions, wanted), layout.body)
    body, label, doubts = body_of(grid, place, recipe, path), None, list[Doubt]()
    if recipe.target and recipe.label:
        body, label, doubts = read_label(body, recipe.target, recipe.label, recipe)
        if not len(body.rows) and not doubts:
            raise unlabelled_error(path, recipe.target)
    columns, more = read_features(body, recipe, is_new=False)
    return Rows(body.rows, columns, (*doubts, *more), label)


def unlabelled_error(path: Path, target: str) -> InputError:
    return InputError(f'{path} has no labels in "{target}". For such rows, use load_features or --predict.')


def open_again(path: Path, recipe: Recipe) -> Grid:
    """The file's own form is found afresh. The report's sheet, encoding and direction are tried too."""
    request, names = request_of(recipe, path), list(recipe.columns)
    name = next((name for name in names if read_cell(name).word), names[0]) if request.header else ""
    grid = None
    for sheet, encoding in dict.fromkeys([(request.sheet, None), (None, None), (None, request.encoding)]):
        with suppress(InputError):
            found = read_grid(path, "--data", name, sheet, encoding)
            # Nearly any bytes pass for cp1254, so a stated encoding comes first.
            if encoding or not (request.encoding and found.dialect.encoding == "cp1254"):
                grid = found
                break
    grid = grid or read_grid(path, "--data", name, None, request.encoding)
    is_upright = request.header and count_named(grid, names, recipe) == len(names) and len(grid.numbers) > 1
    return transposed(grid, request.target) if request.transpose and not is_upright else grid


def body_of(grid: Grid, place: Place, recipe: Recipe, path: Path) -> Body:
    request, span = request_of(recipe, path), place.body
    grid.check_saved(set(place.positions.values()), grid.numbers[span.start], grid.numbers[span.stop - 1])
    gaps = frozenset(map(fold, request.gaps))
    return Body(grid=grid, positions=place.positions, span=span, gaps=gaps, decimal=request.decimal)


def read_features(body: Body, recipe: Recipe, is_new: bool) -> tuple[tuple[Column, ...], list[Doubt]]:
    numeric = {name: known for name, known in recipe.columns.items() if isinstance(known, Numbers)}
    parsed = {name: parse(body.cells(name), body.gaps, known) for name, known in numeric.items()}
    own = frozenset(mark for read in parsed.values() for mark in read.numbers.own_decimals)
    hints = hints_of(body, recipe, own)
    columns, doubts = [], list[Doubt]()
    for name, known in recipe.columns.items():
        if isinstance(known, Levels):
            columns.append(read_text(body, name, known))
            continue
        if len(hints.proved) == 1 and known.marks and known.marks not in hints.proved:
            # The file has the other decimal mark, so the column has both.
            known = structs.replace(known, marks=COMMA + POINT)
            parsed[name] = parse(body.cells(name), body.gaps, known)
        values, faults = read_values(body, name, parsed.pop(name), known, hints, is_new)
        columns.append(Column(name, values))
        doubts += faults
    return tuple(columns), doubts


def hints_of(body: Body, recipe: Recipe, own: frozenset[str]) -> DecimalHints:
    """The decimal marks of both files, unless this one is written in the other way. Then only its own."""
    numeric = (known for known in recipe.columns.values() if isinstance(known, Numbers))
    trained, separator = frozenset("".join(known.marks for known in numeric)), body.grid.dialect.separator
    if own and trained and not own & trained:
        return DecimalHints(None, own, separator)
    return DecimalHints(DECIMALS.get(body.decimal or ""), own | trained, separator)


def read_text(body: Body, name: str, known: Levels) -> Column:
    """A level that the recipe lacks joins the rare ones, if the column has any."""
    column, _ = read_levels(name, body.cells(name), body.gaps, known.exact, named_levels(known))
    if RARE_LEVEL not in known.levels:
        return column
    named = {GAP_LEVEL, *known.levels}
    return with_levels(column, [level if level in named else RARE_LEVEL for level in column.levels])


def named_levels(known: Levels) -> list[str]:
    return [level for level in known.levels if level not in (GAP_LEVEL, RARE_LEVEL)]


def read_values(
    body: Body, name: str, read: Parsed, known: Numbers, hints: DecimalHints, is_new: bool
) -> tuple[Floats, list[Doubt]]:
    values, _, unsettled = decide(read.numbers, hints, known)
    values = np.where(np.isin(values, new_gap_codes(values, known)), np.nan, values)
    faults = [
        (unsettled, "a number that has another value with a decimal point than with a decimal comma"),
        (
            odd_signs(read.numbers, body.cells(name), known),
            "a percent or currency sign unlike the training rows'",
        ),
        *word_faults(read, body, name, known),
    ]
    if known.tick is not None:
        is_other = ~np.isnan(values) & (values != known.tick) & (values != 0)
        faults.append((np.flatnonzero(is_other), "a number other than the one that the training rows have"))
        values = 1.0 * (values == known.tick)
    elif known.span and is_new:
        (low, high), reach = known.span, FAR * (known.span[1] - known.span[0])
        is_far = (values < low - reach) | (values > high + reach)
        cause = f"far outside the training range, about {low:g} to {high:g}, as if in another unit"
        faults.append((np.flatnonzero(is_far), cause))
    else:
        faults.append((np.flatnonzero(np.abs(values) > MAX_VALUE), "an infinite value"))
    return values, [Doubt(body.rows[at], name, cause) for at, cause in faults if len(at)]


def word_faults(read: Parsed, body: Body, name: str, known: Numbers) -> Iterator[tuple[Ints, str]]:
    """Where the training rows had stray words, a word is a gap as theirs were."""
    words = np.flatnonzero(read.numbers.words)
    if len(words) and not known.words:
        cells = body.cells(name)
        are_dates = np.array([is_date(cells[at]) for at in words.tolist()])
        yield words[are_dates], "a date, which a spreadsheet may have made of a number such as 8.9"
        yield words[~are_dates], "text, where the training rows have only numbers and gaps"


def read_label(
    body: Body, name: str, known: Numbers | Levels, recipe: Recipe
) -> tuple[Body, Label, list[Doubt]]:
    """The rows that have a label, and the label. A class that the recipe lacks is left out if it is rare."""
    hints = hints_of(body, recipe, frozenset())
    if isinstance(known, Numbers):
        values, doubts = read_values(
            body, name, parse(body.cells(name), body.gaps, known), known, hints, is_new=False
        )
        return body.taking(~np.isnan(values)), Number(name, values[~np.isnan(values)]), doubts
    column, _ = read_levels(
        name, body.cells(name), body.gaps, known.exact, () if known.numbers else known.levels
    )
    written = np.array(column.levels, object)[column.values.astype(np.intp)]
    keys, places = written, {level: at for at, level in enumerate(known.levels)}
    if known.numbers:
        keys = decide(parse(body.cells(name), body.gaps, known.numbers).numbers, hints, known.numbers)[0]
        places = dict(zip(known.values, range(len(known.values)), strict=True))  # type: ignore[arg-type]
    classes = np.array([places.get(key, -1) for key in keys.tolist()], np.intp)
    is_common = np.bincount(column.values.astype(np.intp))[column.values.astype(np.intp)] >= FEWEST_NAMED
    unknown = body.rows[(classes < 0) & (written != GAP_LEVEL) & is_common]
    doubts = (
        [Doubt(unknown, name, "a class that the report has not seen. Build it again")] if len(unknown) else []
    )
    return body.taking(classes >= 0), Classes(name, classes[classes >= 0], known.levels), doubts
