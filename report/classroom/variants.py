"""A variant: its code, its seed, its figures and its data."""

import hmac
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from math import ceil, isnan
from pathlib import Path
from typing import TypeVar

from core.data.design import LARGEST_SEED, Design
from core.data.table import Table
from core.errors import InputError
from core.lesson.subscribers import subscriber_csv
from core.scoring.split import split_table
from report.documents.spreadsheet import Cell, write_csv
from report.settings import Settings
from report.study import Scope, Study, exercise_studies, load_table, make_study
from report.templating.edition import Edition, load_languages, make_edition

CODE_LETTERS = "BCDFGHJKLMNPRSTVXZ23456789"  # no vowels to spell a word, and no look-alikes
CODE_LENGTH = 8
BATCH_CELLS = 420_000  # of the tables that are measured together

T = TypeVar("T")


@dataclass(frozen=True)
class Variant:
    code: str
    seed: int


def variant_of(course_seed: int, student: str, secret: str | None = None) -> Variant:
    """Both come from the course seed, the id and the secret alone. Neither reveals the other."""
    text = f"{course_seed}:{student}".encode()
    digest = (
        hmac.digest(secret.encode(errors="surrogateescape"), text, "sha256")
        if secret
        else sha256(text).digest()
    )
    code = "V" + "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in digest[8:15])
    return Variant(code, int.from_bytes(digest[:8]) % (LARGEST_SEED + 1))


def check_distinct(variants: Sequence[Variant]) -> None:
    if len({variant.code for variant in variants}) < len(variants):
        raise InputError("Two variants have drawn the same code. Choose another --seed or --secret.")


def batches(variants: Sequence[T], most: float, jobs: int = 1) -> list[Sequence[T]]:
    """Even runs of at most `most`, and as many for each worker."""
    count = min(len(variants), jobs * ceil(len(variants) / (jobs * most)))
    return [variants[i * len(variants) // count : (i + 1) * len(variants) // count] for i in range(count)]


@dataclass(frozen=True)
class Dealer:
    """What a worker needs to make any variant."""

    settings: Settings
    shared: Table | None  # the user's table, which each variant splits in its own way
    homework: Mapping[str, tuple[str, ...]]  # by language, the sections that set exercises
    compiled: Path | None
    issued: Mapping[str, tuple[int, ...]] = field(default_factory=dict)  # by language, as in an edition

    @classmethod
    def of(cls, settings: Settings, editions: Sequence[Edition], compiled: Path | None) -> "Dealer":
        shared = load_table(settings.request, settings.seed, settings.drop) if settings.data else None
        homework = {edition.code: edition.homework for edition in editions}
        return cls(
            settings, shared, homework, compiled, {edition.code: edition.issued for edition in editions}
        )

    def design(self, variant: Variant) -> Design:
        """Shuffled, as each student needs a split of their own."""
        repeats = self.settings.repeats or 0
        return replace(self.settings.design, seed=variant.seed, repeats=repeats, split="shuffled")

    def table(self, variant: Variant) -> Table:
        return self.shared or load_table(None, variant.seed, self.settings.drop)

    def studies(self, variants: Sequence[Variant], whole: bool) -> Iterator[Study]:
        cells = len(self.shared.labels) * self.shared.width if self.shared else 1
        scope = Scope(analysis=bool(self.shared or self.settings.models))
        for run in batches(variants, 1 if whole else BATCH_CELLS / cells):
            tables, designs = list(map(self.table, run)), list(map(self.design, run))
            if whole:
                yield make_study(tables[0], designs[0], self.settings.drop, scope)
            else:
                yield from exercise_studies(tables, designs)

    def editions(
        self, variants: Sequence[Variant], whole: bool = False, named: bool = True
    ) -> Iterator[list[Edition]]:
        """Each variant in each language: with all that the `whole` lesson prints, and `named` by its code."""
        settings = self.settings
        languages = load_languages(settings.templates, settings.lang, self.compiled)
        for variant, study in zip(variants, self.studies(variants, whole), strict=True):
            made = (
                make_edition(study, settings, item, variant.code if named else None) for item in languages
            )
            yield [
                replace(one, homework=self.homework[one.code], issued=self.issued.get(one.code, ()))
                for one in made
            ]

    def data_file(self, variant: Variant, locale: str) -> bytes:
        """Subscribers are written for experiment.py, and a user's rows for a spreadsheet."""
        if self.shared:
            return write_csv(table_rows(self.shared, self.design(variant)), locale)
        return subscriber_csv(variant.seed, self.settings.drop).encode()


def table_rows(table: Table, design: Design) -> Iterator[list[Cell]]:
    """The user's table as it was read, with each row's group, if any, and the set that it falls in."""
    sets = split_table(table, design).set_names()
    names = [*(column.name for column in table.columns), table.target, *filter(None, [table.group])]
    heading = "set"
    while heading in names:
        heading += "_"
    yield [*names, heading]
    for row, label in enumerate(table.labels):
        values = ((column.levels, float(column.values[row])) for column in table.columns)
        cells = (
            levels[int(value)] if levels else None if isnan(value) else value for levels, value in values
        )
        name = table.classes[label]
        yield [
            *cells,
            int(name) if name.removeprefix("-").isdecimal() and name[0] != "0" else name,
            *([] if table.groups is None else [int(table.groups[row]) + 1]),
            sets[row],
        ]
