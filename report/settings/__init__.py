"""What a build was asked for."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from core.data.design import DEFAULT_DEPTH, DEFAULT_MARGIN, DEFAULT_MODELS, DEFAULT_SEED, Design
from core.data.source import Request

Text = Mapping[str, str | date]  # by language


@dataclass(frozen=True)
class Settings:
    out: Path = Path("site")
    lang: tuple[str, ...] = ("tr", "en")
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
    def writes_lesson(self) -> bool:
        return "html" in self.format or "pdf" in self.format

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
        return Request(
            self.data,
            self.target,
            drop=self.drop,
            keep=self.keep,
            sheet=self.sheet,
            header=not self.no_header,
            encoding=self.encoding,
            decimal=self.decimal,
            gaps=self.gaps,
            as_text=self.as_text,
            keep_rows=self.keep_rows,
            group=self.group,
        )
