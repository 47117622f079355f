"""The formats. Each is a function from a `Course` to its files, and has a row in settings/formats.py."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from report.charts import Chart, draw_charts
from report.documents.pages import shown_charts
from report.running.console import Console
from report.settings import Settings
from report.study import Study
from report.templating.edition import Edition, chart_inputs

if TYPE_CHECKING:
    from core.reading.roster import Person

Job = Callable[[], Any]


@dataclass(frozen=True, kw_only=True)
class Course:
    """What a format is given."""

    settings: Settings
    study: Study
    editions: Sequence[Edition]
    students: Mapping[str, "Person"]  # the roster's, by id
    secret: str
    scratch: Path  # a private folder, for files that would fill memory
    compiled: Path | None  # where compiled templates are kept
    held: frozenset[str]  # the site's files that stay, and those that earlier formats made
    console: Console
    run: Callable[[Sequence[Job], str], list[Any]]  # shares jobs out, under a title
    cached: Callable[[Sequence[Any], Any, str], list[Any]]  # the same through the cache, given their type
    start: Callable[[Job], Job]  # lets a job go ahead, and gives the one that waits for it
    prepare: Callable[[Job], None]  # has idle workers load a library that jobs will need


@dataclass(frozen=True)
class Student:
    """What a format is given for one variant, in one language."""

    edition: Edition
    code: str
    languages: Sequence[str]
    held: set[str]  # the names of this variant's files in the site so far
    fonts: Any  # loaded, where the build has PDFs

    @cached_property
    def charts(self) -> dict[str, Chart]:
        return draw_charts(chart_inputs(self.edition, only=shown_charts(self.edition)))


@dataclass(frozen=True)
class Made:
    """Files by name. Each is its bytes, a scratch file that holds them, or a slow job that returns them."""

    site: dict[str, Any] = field(default_factory=dict)
    private: dict[str, Any] = field(default_factory=dict)
    # The earlier files of each folder that move to earlier/N/ in the private one.
    site_set_aside: frozenset[str] = frozenset()
    private_set_aside: frozenset[str] = frozenset()
    templates: frozenset[tuple[str, str]] = frozenset()  # a part of the site, and one that it was made from

    def __or__(self, other: "Made") -> "Made":
        return Made(**{name: mine | vars(other)[name] for name, mine in vars(self).items()})

    @property
    def jobs(self) -> list[Job]:
        return list(filter(callable, [*self.site.values(), *self.private.values()]))

    def with_jobs_as(self, values: Iterable[Any]) -> "Made":
        """With a value in the place of each of the `jobs`."""
        by_job = dict(zip(self.jobs, values, strict=True))
        site, private = (
            {name: by_job[item] for name, item in folder.items() if callable(item)}
            for folder in (self.site, self.private)
        )
        return self | Made(site, private)


def maker(name: str) -> Callable[[Any], Made]:
    function: Callable[[Any], Made] = resolve_name(f"{__name__}.{name}")
    return function
