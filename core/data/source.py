"""How to read a user's file, and the account of what reading it found."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from core.data.recipe import Recipe

Reason = Literal[
    "dropped",
    "constant",
    "empty",
    "dates",
    "many_levels",
    "mostly_empty",
    "identifier",  # row names, row numbers and serial numbers
    "distinct",
    "addresses",  # of e-mail
    "rare",  # text whose every level has too few rows to be named
    "declared",  # by a row of roles, to be no feature
    "copy",  # of the label, alone or with other columns
    "series",  # stands beside a numbered series, such as a spectrum
]
NoteKind = Literal[
    "titles",  # rows above the table
    "second_header",
    "footer",  # totals and notes below the table
    "gap_labels",  # rows whose label is a word for a gap, such as NA
    "label_code",  # rows whose label, a number, is a gap code
    "label_words",  # rows whose label is a word among numbers
    "sideways",  # an axis runs down the file, as if each column were a sample
    "rare_classes",  # rows that were left out, as their class has too few
    "rare_levels",  # rows whose levels were pooled as one
    "rare_among_numbers",  # the same column, where --keep alone would read it as numbers
    "zeros",  # dashes that an accounting format shows for zero
    "encoding",  # read as Turkish Windows text
    "merged",  # spellings that became one level or class
    "limits",  # cells such as <4.0
    "unit",  # as in 5.22 GB
    "gap_code",  # such as -999, and read as a gap
    "mostly_empty",  # and kept
    "group",  # names subjects that have several rows each, and was taken as --group
    "sample_group",  # the same for an id whose values repeat, or a column beside a series
    "copy_rare",  # how a column that was left out copies the label: it nearly marks a rare class,
    "copy_level",  # one of its levels marks a class,
    "copy_ranks",  # it orders the rows alike,
    "copy_bands",  # it cuts the label's range into bands,
    "copy_parts",  # or it is one of a few that add up to it
    "only_copies",  # a copy that stays, as no column would remain
    "group_stem",  # the group's values lost an ending such as _3
    "mixed_marks",  # cells such as 1.021, in a column that has both decimal marks
    "lists",  # cells such as 1,2, read as levels
    "one_or_blank",  # read as 1 or 0
    "slipped",  # a few cells that seem to be in another unit, and were read as they are
    "durations",  # read as seconds
    "comments",  # lines that start with #
]


@dataclass(frozen=True)
class Request:
    """The reading flags."""

    path: Path
    target: str | None = None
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
    task: str | None = None  # "classes" or "number"
    transpose: bool = False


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
class Note:
    """Something that reading changed or suspects, which the user is told."""

    kind: NoteKind
    column: str | None = None
    count: int = 0  # of rows, cells, spellings or groups
    rows: tuple[int, ...] = ()  # the first five, numbered as a spreadsheet shows them
    shown: tuple[str, ...] = ()  # a unit, a code, words for a gap, or names and levels; never other cells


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
    notes: tuple[Note, ...] = ()
    recipe: Recipe | None = None
    transposed: bool = False  # and so a row's number is that of its column in the file
    label_like: tuple[str, ...] = ()  # where no label is named: the columns that may be one, likeliest first
