"""What a build was asked for, and the check of each value, whether it is a flag or a config key."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any

from core.data.design import (
    DEFAULT_DEPTH,
    DEFAULT_MARGIN,
    DEFAULT_MODELS,
    DEFAULT_SEED,
    LARGEST_SEED,
    MODELS,
    Design,
)
from core.data.source import Request
from core.errors import InputError

LANGUAGES = ("tr", "en")
Text = Mapping[str, str | date]  # by language


@dataclass(frozen=True)
class Settings:
    out: Path = Path("site")
    lang: tuple[str, ...] = LANGUAGES
    format: tuple[str, ...] = ("html", "pdf")
    paper: str = "a4"
    seed: int = DEFAULT_SEED
    depth: int = DEFAULT_DEPTH
    solver: str | None = None
    repeats: int | None = None
    data: Path | None = None
    target: str | None = None
    drop: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    sheet: str | None = None
    no_header: bool = False
    encoding: str | None = None
    decimal: str | None = None
    gaps: tuple[str, ...] = ()
    as_text: tuple[str, ...] = ()
    keep_rows: bool = False
    models: tuple[str, ...] | None = None
    metric: str = "accuracy"
    margin: float = DEFAULT_MARGIN
    group: str | None = None
    stratify: bool = False
    no_scale: bool = False
    id_column: str | None = None
    variants: int = 50
    secret: str | None = field(default=None, repr=False)
    config: Path | None = None
    templates: Path | None = None
    private: Path | None = None
    roster: Path | None = None
    check: Path | None = None
    serve: bool = False
    jobs: int = min(os.cpu_count() or 1, 4)
    no_cache: bool = False
    quiet: bool = False
    # The rest come from the config file alone.
    cover: Mapping[str, Text] = field(default_factory=dict)
    columns: Mapping[str, Text] = field(default_factory=dict)
    classes: Mapping[str, Text] = field(default_factory=dict)
    logo: Path | None = None
    accent: str | None = None  # "#rrggbb"
    publish_solutions: bool = False

    @property
    def design(self) -> Design:
        return Design(
            seed=self.seed,
            depth=self.depth,
            solver=self.solver or ("exact" if self.data else "power"),
            repeats=self.repeats,
            models=self.models or (DEFAULT_MODELS if self.data else ()),
            metric=self.metric,
            margin=self.margin,
            stratify=self.stratify,
            scale=not self.no_scale,
        )

    @property
    def request(self) -> Request | None:
        if self.data is None or self.target is None:
            return None
        reading = self.sheet, not self.no_header, self.encoding, self.decimal
        return Request(
            self.data,
            self.target,
            self.drop,
            self.keep,
            *reading,
            self.gaps,
            self.as_text,
            self.keep_rows,
            self.group,
        )


@dataclass(frozen=True)
class Kind:
    """What a setting takes. `read` raises ValueError for anything else."""

    allowed: str
    read: Callable[[Any], Any]


def require(value: Any, holds: bool) -> Any:
    if not holds:
        raise ValueError(value)
    return value


def text(value: Any) -> str:
    return str(require(value, type(value) in (str, int) and value != "" and "\0" not in str(value)))


def items(value: Any) -> tuple[str, ...]:
    parts = value if isinstance(value, list) else text(value).split(",")
    return tuple(dict.fromkeys(text(part).strip() for part in parts if str(part).strip()))


def whole(low: int, high: int) -> Kind:
    allowed = f"a whole number from {low:,} to {high:,}"
    return Kind(allowed, lambda value: require(number := int(text(value)), low <= number <= high))


def one_of(*options: str) -> Kind:
    return Kind(" or ".join(options), lambda value: require(word := text(value).lower(), word in options))


def some_of(*options: str) -> Kind:
    def read(value: Any) -> tuple[str, ...]:
        words = tuple(dict.fromkeys(word.lower() for word in items(value)))
        return tuple(require(words, bool(words) and set(words) <= set(options)))

    return Kind(f"one or more of {','.join(options)}", read)


PATH = Kind("a path", lambda value: Path(os.path.expanduser(text(value))))  # noqa: PTH111  (never raises)
FRACTION = Kind("a number from 0 to 1", lambda value: require(number := float(str(value)), 0 <= number <= 1))
NAME = Kind("a name", text)
NAMES = Kind("column names", items)
SWITCH = Kind("true or false", lambda value: require(value, isinstance(value, bool)))

# name: (kind, the value's name in --help, help)
OPTIONS = {
    "out": (PATH, "DIR", "where the site goes (default: site)"),
    "lang": (some_of(*LANGUAGES), "tr,en", "languages (default: both)"),
    "format": (
        some_of("html", "pdf", "json", "notebook", "worksheet", "moodle"),
        "html,pdf",
        "outputs (default: both); json writes results.json alone",
    ),
    "paper": (one_of("a4", "letter"), "a4|letter", "page size (default: a4)"),
    "seed": (
        whole(0, LARGEST_SEED),
        "N",
        f"seed of the subscribers and the splits (default: {DEFAULT_SEED})",
    ),
    "depth": (whole(1, 30), "N", f"the tree's depth (default: {DEFAULT_DEPTH})"),
    "solver": (
        one_of("power", "exact"),
        "power|exact",
        "how directions are found (default: power; with --data, exact)",
    ),
    "repeats": (
        whole(0, 10_000),
        "R",
        "re-splits; 0 leaves them out (default: 200, fewer for a large table)",
    ),
    "data": (PATH, "FILE", "your own table: CSV, TSV, xlsx, xls or ods"),
    "target": (NAME, "COL", "its label column; a position with --no-header"),
    "drop": (NAMES, "A,B", "columns to leave out"),
    "keep": (NAMES, "A,B", "columns to use although they look unusable"),
    "sheet": (NAME, "NAME", "a workbook's sheet (default: the first)"),
    "no_header": (SWITCH, None, "the first row is data"),
    "encoding": (NAME, "NAME", "a text file's encoding, if not UTF-8, UTF-16 or Turkish Windows"),
    "decimal": (
        one_of("comma", "point"),
        "comma|point",
        "the decimal mark of values such as 1.234 that read both ways",
    ),
    "gaps": (Kind("spellings", items), "A,B", "further spellings of an empty cell, as in --gaps=-999"),
    "as_text": (NAMES, "A,B", "columns, or the label, to read as categories exactly as written"),
    "keep_rows": (SWITCH, None, "skip no row below the header"),
    "models": (some_of(*MODELS), "A,B", f"models to compare, of {','.join(MODELS)}"),
    "metric": (one_of("accuracy", "balanced"), "accuracy|balanced", "what is scored (default: accuracy)"),
    "margin": (FRACTION, "X", f"the loss that counts as nothing (default: {DEFAULT_MARGIN})"),
    "group": (NAME, "COL", "keep rows with the same value here in the same set"),
    "stratify": (SWITCH, None, "give each set the same mix of classes"),
    "no_scale": (SWITCH, None, "centre the columns, and leave their relative sizes"),
    "id_column": (NAME, "COL", "the roster's column of ids"),
    "variants": (whole(1, 10_000), "N", "questions in the Moodle bank (default: 50)"),
    "secret": (Kind("text", text), "TEXT", "mixed into each variant's seed and code, and printed nowhere"),
    "config": (PATH, "FILE", "settings in TOML; flags win"),
    "templates": (PATH, "DIR", "templates that override the built-in ones, file by file"),
    "private": (PATH, "DIR", "where the answer keys go"),
    "roster": (PATH, "FILE", "student ids: one variant each; needs --private"),
    "check": (PATH, "FILE", "write nothing; exit 1 where the figures differ from this results.json"),
    "serve": (SWITCH, None, "preview on this computer, rebuilding on every save"),
    "jobs": (whole(1, 60), "N", "worker processes (default: one a core, up to 4)"),
    "no_cache": (SWITCH, None, "neither read nor write the cache"),
    "quiet": (SWITCH, None, "show only warnings and errors"),
}


def read_value(kind: Kind, value: Any, where: str) -> Any:
    try:
        return kind.read(value)
    except ValueError:
        raise InputError(f"{where} takes {kind.allowed}, not {value!r}.") from None


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def check_together(settings: Settings) -> None:
    """Refuse settings that are each fine but do not go together."""
    reading = ("target", "keep", "sheet", "no_header", "encoding", "decimal")
    for name, needed in (*((name, "data") for name in reading), ("data", "target"), ("roster", "private")):
        if getattr(settings, name) and not getattr(settings, needed):
            raise InputError(f"{flag(name)} needs {flag(needed)} {OPTIONS[needed][1]}.")
    if settings.templates and not settings.templates.is_dir():
        raise InputError(f"--templates takes a folder, and {settings.templates} is not one.")
    for name in ("out", "private"):
        if (folder := getattr(settings, name)) and any(path.is_file() for path in (folder, *folder.parents)):
            raise InputError(f"{flag(name)} takes a folder, and {folder} is a file or lies under one.")
    if settings.private and settings.private.resolve().is_relative_to(settings.out.resolve()):
        raise InputError(
            f"--private {settings.private} is inside the site ({settings.out}), "
            "which would publish the keys. Choose a folder outside it."
        )
    if settings.private and settings.format == ("json",):
        raise InputError("--format json writes results.json alone, so it cannot go with --private.")
    if settings.serve and settings.check:
        raise InputError("--serve and --check do not go together. Give one of them.")
