"""How a table's cells became values, so that new rows can be read in the same way.

It is published, and so holds no cell but the levels and classes that the table keeps.
"""

from dataclasses import dataclass

from msgspec import Struct

GAP_LEVEL = ""  # the level of an empty cell in a text column
RARE_LEVEL = " (rare)"  # of all the levels that have too few rows. No cell keeps a leading space.


@dataclass(frozen=True)
class Dialect:
    """How a file's bytes became rows. A workbook has no encoding and no separator."""

    encoding: str | None = None
    separator: str | None = None  # a space stands for any run of spaces and tabs
    quote: str = '"'
    escape: str | None = None
    arff: bool = False
    gzip: bool = False
    sep_line: bool = False  # a first line such as "sep=;", which is not counted as a row


class Numbers(Struct, frozen=True, omit_defaults=True, tag="numbers"):
    span: tuple[float, float] | None = None  # the values' range, rounded outwards; a label has none
    whole: bool = False
    marks: str = ""  # the decimal marks that the column has
    thousands: bool = False  # it has the other mark too, between thousands
    size: float | None = None  # were there both decimal marks, 1.021 would be a fraction above this, or 1021
    decimal_above: float | None = None  # the same, where there are both
    sign: str = ""  # of percent or of a currency
    unit: str = ""  # which follows each number
    padded: bool = False  # as an accounting format is, which shows zero as a dash
    durations: bool = False  # read as seconds
    words: bool = False  # it has stray ones, which are gaps
    gap_codes: tuple[float, ...] = ()
    tick: float | None = None  # the column's one value, which is read as 1 and a gap as 0
    as_written: bool = False  # by --keep, so that no value is a gap code


class Levels(Struct, frozen=True, omit_defaults=True, tag="levels"):
    levels: tuple[str, ...]
    exact: bool = False  # spellings are not merged
    # For classes that are numbers: each one's value, and how they are written.
    values: tuple[float, ...] = ()
    numbers: Numbers | None = None


Spelling = Numbers | Levels


@dataclass(frozen=True)
class Recipe:
    columns: dict[str, Spelling]  # the features
    target: str | None
    label: Spelling | None
    identifiers: tuple[str, ...]
    flags: dict[str, str | bool | tuple[str, ...]]  # the fields of `Request` that were given, but the path
    dialect: Dialect
    width: int  # of the file, up to its last column
    row_names: bool  # its first column has no name
