"""What a build was asked for. Each option is declared once, here, as a flag and as a config key."""

# ruff: noqa: RUF009  (`option` makes a field)

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from core.analysis.catalogue import MODELS
from core.data.design import DEFAULT_DEPTH, DEFAULT_MARGIN, DEFAULT_SEED, LARGEST_SEED, SPLITS, Design
from core.data.source import Request
from report.settings.formats import FORMATS, Format
from report.settings.values import (
    ADDRESS,
    COLOUR,
    FRACTION,
    LANGUAGES,
    NAME,
    NAMES,
    NUMBERS,
    PATH,
    SECRET,
    SPELLINGS,
    SWITCH,
    Kind,
    one_of,
    some_of,
    whole,
)

T = TypeVar("T")
Text = Mapping[str, str | date]  # by language
FOR_A_TABLE = {"solver": "exact", "metric": "balanced", "split": "blocks"}


class Need(NamedTuple):
    """What an option does nothing without."""

    words: str
    is_met: Callable[["Settings"], object]


@dataclass(frozen=True)
class Option:
    kind: Kind
    help: str | None  # None for a config key that is no flag
    needs: tuple[Need, ...]


def option(default: T, kind: Kind, help: str | None, *needs: Need) -> T:
    return field(default=default, repr=kind is not SECRET, metadata={"option": Option(kind, help, needs)})


DATA = Need("--data FILE", lambda given: given.data)
TARGET = Need("--target COL", lambda given: given.target)
LABEL = Need("--target COL", lambda given: given.target or not given.data)
ROSTER = Need("--roster FILE", lambda given: given.roster)
MOODLE = Need("--format moodle", lambda given: "moodle" in given.format)
HOMEWORK = Need("--format html, pdf, notebook or worksheet", lambda given: given.makes("homework"))
RESPLITS = Need("--repeats 1 or more", lambda given: given.repeats != 0)
WHOLE_STUDY = Need("a --format that shows it, such as html", lambda given: given.makes("whole_study"))
PDF = Need("a --format that makes a PDF", lambda given: given.makes("on_paper") or given.makes_keys)
KEYS = Need("--private DIR", lambda given: given.private)
WORKSHEET = Need("--format worksheet", lambda given: "worksheet" in given.format)
MARK = Need("--mark FILE", lambda given: given.mark)
SHUFFLED = Need("--split shuffled", lambda given: given.split == "shuffled")
THREE_SETS = Need(
    "--outline report or homework, as the brief report's folds always have the same mix of classes",
    lambda given: given.outline not in (None, "brief") or given.templates or given.sets_homework,
)
SOME_MODELS = Need("--models A,B", lambda given: given.models)


def either(*needs: Need) -> Need:
    return Need(" or ".join(need.words for need in needs), lambda given: any(met(given) for _, met in needs))


@dataclass(frozen=True)
class Settings:
    # What to build
    format: tuple[str, ...] = option(
        ("html", "pdf"), some_of(*FORMATS), f"outputs, of {','.join(sorted(FORMATS))} (default: html,pdf)"
    )
    lang: tuple[str, ...] = option(("tr", "en"), LANGUAGES, "the languages, in order (default: tr,en)")
    outline: str | None = option(None, NAME, "a key of outline.toml (default: lesson; with --data, brief)")
    paper: str = option("a4", one_of("a4", "letter"), "page size (default: a4)", PDF)
    out: Path = option(Path("site"), PATH, "the site's folder (default: site)")
    site_url: str | None = option(None, ADDRESS, "the site's address, which worksheets print")
    config: Path | None = option(None, PATH, "settings in TOML; flags win")
    templates: Path | None = option(None, PATH, "a folder of templates that override ours, file by file")

    # The experiment
    seed: int = option(
        DEFAULT_SEED,
        whole(0, LARGEST_SEED),
        f"seed of the subscribers and the splits (default: {DEFAULT_SEED}); "
        "neighbours give nearly the same table, so choose seeds at least 100,000 apart",
    )
    depth: int = option(DEFAULT_DEPTH, whole(1, 30), f"the tree's depth (default: {DEFAULT_DEPTH})")
    solver: str | None = option(
        None, one_of("power", "exact"), "how directions are found (default: power; with --data, exact)"
    )
    repeats: int | None = option(
        None, whole(0, 10_000), "re-splits, or with --data folds; 0 leaves them out (default: 200; 10)"
    )
    drop: tuple[str, ...] = option((), NAMES, "columns to leave out")
    models: tuple[str, ...] = option(
        (), some_of(*MODELS), f"models to compare, of {','.join(MODELS)}", LABEL, RESPLITS, WHOLE_STUDY
    )
    margin: float = option(
        DEFAULT_MARGIN,
        FRACTION,
        f"the loss that counts as nothing (default: {DEFAULT_MARGIN})",
        either(DATA, SOME_MODELS),
        LABEL,
        RESPLITS,
    )

    # A user's table
    data: Path | None = option(None, PATH, "your own table: CSV or other text, ARFF, or a workbook")
    target: str | None = option(None, NAME, "its label column, if any; a position with --no-header", DATA)
    task: str | None = option(
        None,
        one_of("classes", "number"),
        "what the label is (default: a number, if it has over 20 values)",
        DATA,
        TARGET,
    )
    transpose: bool = option(False, SWITCH, "the file has a sample in each column", DATA)
    keep: tuple[str, ...] = option((), NAMES, "columns to use as they are, although they look unusable", DATA)
    sheet: str | None = option(None, NAME, "a workbook's sheet (default: the first)", DATA)
    no_header: bool = option(False, SWITCH, "the first row is data", DATA)
    encoding: str | None = option(None, NAME, "a text file's encoding, if not Unicode or cp1254", DATA)
    decimal: str | None = option(None, one_of("comma", "point"), "how to read values such as 1.234", DATA)
    gaps: tuple[str, ...] = option((), SPELLINGS, "further spellings of a gap, as in --gaps=-999", DATA)
    as_text: tuple[str, ...] = option((), NAMES, "columns to read as categories exactly as written", DATA)
    keep_rows: bool = option(False, SWITCH, "skip no row below the header", either(DATA, ROSTER))
    group: str | None = option(None, NAME, "keep rows with the same value in this column together", DATA)
    split: str | None = option(None, one_of(*SPLITS), "how the rows are dealt (default: blocks)", DATA)
    stratify: bool = option(
        False,
        SWITCH,
        "give each shuffled set the same mix of classes",
        DATA,
        either(SHUFFLED, ROSTER, MOODLE),
        THREE_SETS,
    )
    metric: str | None = option(
        None, one_of("accuracy", "balanced"), "the score (default: balanced)", DATA, TARGET
    )
    no_scale: bool = option(False, SWITCH, "centre the columns, and leave their relative sizes", DATA)

    # A class
    private: Path | None = option(
        None, PATH, "the folder for all that holds answers", either(HOMEWORK, MOODLE, MARK)
    )
    roster: Path | None = option(None, PATH, "student ids: one variant each; needs --private", HOMEWORK)
    id_column: str | None = option(None, NAME, "the column of ids", either(ROSTER, MARK))
    exercises: tuple[int, ...] = option(
        (),
        NUMBERS,
        "the homework's exercises (default: the class's own, or all but 3,4,8)",
        either(WORKSHEET, KEYS),
    )
    variants: int = option(50, whole(1, 10_000), "questions in the Moodle bank (default: 50)", MOODLE)
    secret: str | None = option(
        None, SECRET, "mixed into each variant (default: one drawn into secret.txt)", either(ROSTER, MOODLE)
    )
    reissue: bool = option(False, SWITCH, "set the issued homework aside, and deal anew", ROSTER)
    mark: Path | None = option(None, PATH, "build nothing; mark a form's export against answers.csv")

    # Running
    check: Path | None = option(None, PATH, "write nothing; compare the figures with this results.json")
    serve: bool = option(False, SWITCH, "preview on this computer, rebuilding on every save")
    jobs: int = option(min(os.cpu_count() or 1, 4), whole(1, 60), "worker processes (default: up to 4)")
    no_cache: bool = option(False, SWITCH, "neither read nor write the cache")
    quiet: bool = option(False, SWITCH, "show only warnings and errors")

    # From the config file alone
    logo: Path | None = option(None, PATH, None)
    accent: str | None = option(None, COLOUR, None)
    publish_solutions: bool = option(False, SWITCH, None)
    cover: Mapping[str, Text] = field(default_factory=dict)
    columns: Mapping[str, Text] = field(default_factory=dict)
    classes: Mapping[str, Text] = field(default_factory=dict)

    @property
    def formats(self) -> list[Format]:
        return [row for name, row in FORMATS.items() if name in self.format]

    def makes(self, column: str) -> bool:
        """Whether any of the build's formats has this, in the table of formats."""
        return any(getattr(row, column) for row in self.formats)

    @property
    def sets_homework(self) -> bool:
        return bool(self.roster or self.exercises or {"worksheet", "moodle"} & set(self.format))

    @property
    def makes_keys(self) -> bool:
        return bool(self.private) and self.makes("homework")

    def shared_with(self, kind: Any) -> dict[str, Any]:
        """The options that were given and that this dataclass has too, by name."""
        given = ((item.name, getattr(self, item.name, None)) for item in fields(kind))
        return {name: value for name, value in given if value not in (None, ())}

    @property
    def design(self) -> Design:
        usual: dict[str, Any] = FOR_A_TABLE if self.data else {}
        return Design(
            **usual | self.shared_with(Design), scale=not self.no_scale, split_given=bool(self.split)
        )

    @property
    def request(self) -> Request | None:
        if self.data is None:
            return None
        return Request(self.data, header=not self.no_header, **self.shared_with(Request))


OPTIONS: dict[str, Option] = {
    item.name: item.metadata["option"] for item in fields(Settings) if item.metadata
}


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")
