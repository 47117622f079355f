"""What reading found, column by column, so that a later step can leave one out and the account follows."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple, Self

from core.data.label import Label
from core.data.recipe import Spelling
from core.data.source import Gaps, LeftOut, Note, Reason, Source, Strays
from core.data.table import Column, Ints, Table
from core.errors import InputError
from core.reading.columns import count_gaps
from core.reading.label import like_labels
from core.reading.limits import MAX_CELLS, MAX_COLUMNS, check_lengths
from core.reading.notes import encoding_note


class Overrules(NamedTuple):
    """The columns that the flags name, as the file spells them."""

    drop: set[str]
    keep: set[str]
    as_text: set[str]
    group: str | None


@dataclass(frozen=True)
class Feature:
    """A usable column, and what is told of it as long as it is used."""

    column: Column
    spelling: Spelling
    notes: tuple[Note, ...]
    strays: Strays | None


@dataclass(frozen=True)
class Reading:
    """A file as read. Each method gives a changed copy, and `table` is what then remains."""

    label: Label | None
    rows: Ints  # as a spreadsheet numbers them
    flags: Overrules
    columns: Mapping[str, Column]  # all but the label, in the file's order, before any value is changed
    as_levels: Callable[[str], Column]  # any of them as text
    features: Mapping[str, Feature]  # those that reading found usable
    reasons: Mapping[str, Reason]  # of those that are left out
    identifiers: tuple[Column, ...]
    source: Source  # without what it says of the columns
    group: str | None = None
    groups: Ints | None = None

    def leaving(self, reasons: Mapping[str, Reason]) -> Self:
        return replace(self, reasons={**self.reasons, **reasons})

    def grouped(self, name: str, groups: Ints) -> Self:
        """The group is no feature, and is not listed among the columns left out."""
        return replace(self, group=name, groups=groups)

    def noting(self, *notes: Note) -> Self:
        return replace(self, source=replace(self.source, notes=self.source.notes + notes))

    @property
    def kept(self) -> list[Feature]:
        return [own for name, own in self.features.items() if name not in self.reasons and name != self.group]

    @cached_property
    def table(self) -> Table:
        columns = tuple(feature.column for feature in self.kept)
        left_out = tuple(
            LeftOut(name, self.reasons[name])
            for name in self.columns
            if name in self.reasons and name != self.group
        )
        check_columns(columns, left_out)
        source = replace(self.account(columns), left_out=left_out)
        copies = tuple(own.column for name, own in self.features.items() if self.reasons.get(name) == "copy")
        return Table(
            columns, self.label, source, self.group, self.groups, copies, self.rows, self.identifiers
        )

    def account(self, columns: Sequence[Column]) -> Source:
        """The source, with what it says of the columns that are kept."""
        kept, recipe = self.kept, self.source.recipe
        assert recipe
        notes = [note for note in self.source.notes if note.kind != "encoding"]
        notes += chain(*(feature.notes for feature in kept))
        if any(note.kind == "encoding" for note in self.source.notes):
            levels = chain(self.label.classes if self.label else (), *(column.levels for column in columns))
            notes.append(encoding_note([*self.columns, *filter(None, [recipe.target]), *levels]))
        return replace(
            self.source,
            gaps=tuple(
                Gaps(column.name, count, "level" if column.levels else "median")
                for column in columns
                if (count := count_gaps(column))
            ),
            strays=tuple(feature.strays for feature in kept if feature.strays),
            notes=tuple(notes),
            recipe=replace(recipe, columns={own.column.name: own.spelling for own in kept}),
            label_like=() if self.label else like_labels(columns),
        )


def check_columns(columns: Sequence[Column], left_out: Sequence[LeftOut]) -> None:
    """Refuse a table with no usable column, or too many once text is spread into 0/1 columns."""
    if not columns:
        reasons = Counter(left.reason.replace("_", " ") for left in left_out)
        found = ", ".join(f"{reason}: {count}" for reason, count in reasons.items()) or "there is no other"
        raise InputError(
            f"No usable column is left ({found}). Add columns of numbers or categories, "
            "or overrule a guess with --keep."
        )
    for column in columns:
        check_lengths(
            column.levels, f'In "{column.name[:60]}", the level', "Shorten it, or --drop the column."
        )
    count, rows = sum(len(column.levels) or 1 for column in columns), len(columns[0].values)
    if count > MAX_COLUMNS or count * rows > MAX_CELLS:
        widest = max(columns, key=lambda column: len(column.levels)).name
        raise InputError(
            f"The table has {count:,} columns after encoding and {rows:,} rows, past the limit of "
            f'{MAX_COLUMNS:,} columns or {MAX_CELLS:,} cells. Leave some out with --drop, such as "{widest}".'
        )
