"""How to read a user's file, and the account of what reading it found."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Reason = Literal["dropped", "constant", "empty", "dates", "many_levels", "mostly_empty", "identifier"]


@dataclass(frozen=True)
class Request:
    """The reading flags."""

    path: Path
    target: str
    drop: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    sheet: str | None = None
    header: bool = True
    encoding: str | None = None
    decimal: str | None = None  # "comma" or "point": settles values that read both ways
    gaps: tuple[str, ...] = ()
    as_text: tuple[str, ...] = ()
    keep_rows: bool = False
    group: str | None = None


@dataclass(frozen=True)
class LeftOut:
    column: str
    reason: Reason


@dataclass(frozen=True)
class Gaps:
    """A column's empty cells, stray words included."""

    column: str
    count: int
    filled_with: Literal["median", "level"]


@dataclass(frozen=True)
class Strays:
    """Words in a column of numbers. The words themselves are the user's data, and stay out of the site."""

    column: str
    count: int
    rows: tuple[int, ...]  # the first five, numbered as a spreadsheet shows them


@dataclass(frozen=True)
class Source:
    file: str  # the name alone, never the folder
    sheet: str | None
    header_row: int | None  # numbered as a spreadsheet shows it; None without a header
    rows: int  # data rows, labelled or not
    columns: int  # the label included
    unlabelled: int
    duplicates: int  # rows that repeat an earlier one, before any column is left out
    left_out: tuple[LeftOut, ...]
    gaps: tuple[Gaps, ...]
    strays: tuple[Strays, ...]
