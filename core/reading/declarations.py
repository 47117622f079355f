"""Rows under the header that give each column's type or role, as Orange's files have."""

import re

from core.data.names import fold
from core.reading.grid import Grid

SAMPLE = 300  # rows in which a column's levels are looked for
TYPE = (
    r"[cdst]|continuous|discrete|string|time|date(time)?|numeric(al)?|number|nominal|categor(y|ical)|ordinal"
    r"|binary|bool(ean)?|(int|float)(32|64)?|integer|real|double|text|object|factor|character"
)
ROLE = r"[miw]|class|meta|ignore|weight|target|label|feature|input|output|id|\w+=\S+"
DECLARED = re.compile(f"{TYPE}|{ROLE}")
NO_FEATURE = {"meta", "ignore"}
# Directly under the header these would be a unit or a name.
NO_FEATURE_BELOW_TYPES = NO_FEATURE | {"m", "i", "w", "weight", "id"}


def is_declaration(grid: Grid, at: int) -> bool:
    """Whether each filled cell is a type, a role or a list of its column's levels, and is no value below."""
    filled = [(position, fold(cell)) for position, cell in enumerate(grid.row(at)) if cell]
    declared = {position for position, cell in filled if all(map(DECLARED.fullmatch, cell.split()))}
    if not declared:
        return False
    for position, cell in filled:
        below = set(map(fold, grid.column(position, slice(at + 1, at + SAMPLE))))
        lists_levels = " " in cell and not below.isdisjoint(cell.split())
        if cell in below or not (position in declared or lists_levels):
            return False
    return True


def no_features(grid: Grid, rows: range) -> set[int]:
    """The columns that these further rows of the header declare to be no features."""
    found = set()
    for at in (at for at in rows if is_declaration(grid, at)):
        roles = NO_FEATURE if at == rows.start else NO_FEATURE_BELOW_TYPES
        found |= {position for position, cell in enumerate(grid.row(at)) if roles & set(fold(cell).split())}
    return found
