"""What each part of a site was made from, and which parts are out of date.

A part's basis is published with the site. It holds the program's version, the settings, and the templates
that were looked for while the part was made. Every setting counts unless it is named here.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import Any

from core.data.design import FULL_REPEATS, Design
from core.data.source import Request
from report import __version__
from report.publishing.manifest import Basis, checksum
from report.settings import OPTIONS, Settings, flag
from report.settings.formats import FORMATS, LESSON, STUDENTS
from report.templating.templates import Folders

HOW_IT_RUNS = ("format", "out", "config", "templates", "check", "serve", "jobs", "no_cache", "quiet")
OF_THE_CLASS = ("private", "roster", "id_column", "secret", "reissue", "mark")
EACH_PARTS_OWN = ("lang", "outline", "publish_solutions")  # in which two parts may well differ
OF_THE_FIGURES = {"data", "no_header", "no_scale", *(item.name for item in fields(Design) + fields(Request))}
VERSION, TEMPLATES, DIGEST = "version", "templates", "templates' digest"
KEYS = {"data": "the table"}  # in a site of 2.0.0, "--data" is another kind of digest


def digest(value: object) -> str:
    return checksum(ascii(value).encode())[:12]


def content_of(path: Path) -> str:
    """Git may have changed a file's line ends."""
    with path.open(encoding="latin-1") as file:  # which reads any bytes, and any line end as one
        pieces = iter(partial(file.read, 2**20), "")
        return digest([checksum(piece.encode("latin-1")) for piece in pieces])


def recorded(value: Any) -> Any:
    """As JSON. A file, or a table of the config, is only a digest."""
    if isinstance(value, Path):
        return content_of(value) if value.is_file() else None
    if isinstance(value, Mapping):
        return digest(sorted((key, sorted(words.items())) for key, words in value.items()))
    return sorted(value) if isinstance(value, tuple) else value


def formats_of(part: str) -> tuple[str, ...]:
    return tuple(name for name, row in FORMATS.items() if row.part == part)


def settings_of(part: str, settings: Settings) -> Iterator[tuple[str, Any]]:
    """Those that do something for this part. Issued homework is held only to what decides its figures."""
    made = tuple(name for name in formats_of(part) if name in settings.format)
    alone = replace(settings, format=made, private=None, roster=None)
    values = vars(settings) | {
        name: value for name, value in vars(settings.design).items() if name in OPTIONS
    }
    if not alone.makes("whole_study"):
        alone = replace(alone, repeats=0)  # as its study is made
        del values["repeats"]
    elif settings.repeats is None and not settings.data:
        values["repeats"] = FULL_REPEATS
    if not settings.site_url:  # it is often given for the worksheets alone
        del values["site_url"]
    counting = (
        OF_THE_FIGURES if part == STUDENTS else values.keys() - {*HOW_IT_RUNS, *OF_THE_CLASS, *EACH_PARTS_OWN}
    )
    for name, value in values.items():
        option = OPTIONS.get(name)
        if name in counting and not (option and any(not need.is_met(alone) for need in option.needs)):
            yield KEYS.get(name, flag(name) if option and option.help else name), recorded(value)


def templates_digest(names: Iterable[str], settings: Settings) -> str:
    folders = Folders(settings.templates)
    return digest([(name, sorted(set(map(content_of, folders.versions(name))))) for name in names])


def basis_of(part: str, settings: Settings, templates: Collection[str]) -> Basis:
    names = sorted(templates)
    sources = {VERSION: __version__, TEMPLATES: names, DIGEST: templates_digest(names, settings)}
    return dict(settings_of(part, settings)) | (sources if part != STUDENTS else {})


def other_settings(basis: Basis, other: Basis) -> list[str]:
    keys = [key for key in basis if key in other and key not in (VERSION, TEMPLATES, DIGEST)]
    return [key for key in keys if basis[key] != other[key]]


def other_sources(basis: Basis, settings: Settings) -> str | None:
    if basis.get(VERSION) != __version__:
        return "by another version of pca-lesson"
    names = basis.get(TEMPLATES)
    if not isinstance(names, list) or basis.get(DIGEST) != templates_digest(map(str, names), settings):
        return "from other templates than this build's"
    return None


def out_of_date(bases: Mapping[str, Basis], made: Collection[str], settings: Settings) -> Iterator[str]:
    """A warning for each such part. Settings are held against the lesson's, or else against this build's."""
    model = LESSON if LESSON in bases else min(made)
    for part, basis in sorted(bases.items()):
        if flags := other_settings(basis, bases[model]):
            whose = "the lesson's" if model == LESSON else "this build's"
            cause: str | None = f"from other settings than {whose} ({', '.join(flags)})"
        else:
            cause = None if part in (*made, STUDENTS) else other_sources(basis, settings)
        if cause:
            verb, them = ("was", "it") if part == LESSON else ("were", "them")
            again = f" Build {them} again with --format {','.join(formats_of(part))}."
            remedy = "" if part in (*made, STUDENTS) else again
            yield f"the {part} in {settings.out} {verb} made {cause}, and may not match the rest.{remedy}"
