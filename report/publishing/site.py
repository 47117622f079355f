"""What a build may replace in a site: the parts that it makes, and no other."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from core.errors import InputError
from report.documents.results_file import moved
from report.publishing.basis import basis_of, out_of_date
from report.publishing.manifest import CHECKSUMS, Basis, listed_files, read_manifest
from report.publishing.publish import Delivery, Files
from report.settings import Settings
from report.settings.formats import LESSON, STUDENTS, WORKSHEETS, part_of

SCRIPT, DATA, RESULTS = "experiment.py", "data.csv", "results.json"


@dataclass(frozen=True)
class Site:
    """A site as the build finds it."""

    folder: Path
    names: frozenset[str]
    bases: Mapping[str, Basis]  # by part

    @property
    def has_lesson(self) -> bool:
        return any(re.fullmatch(r"index\.html|lesson-.+\.pdf", name) for name in self.names)

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes() if name in self.names else b""

    def outside(self, parts: Collection[str]) -> frozenset[str]:
        """The files of the other parts than the lesson and these."""
        return frozenset(name for name in self.names if part_of(name) not in (LESSON, *parts))


def read_site(folder: Path) -> Site:
    """Other parts than the lesson are known by their names, so they may have come by way of git."""
    paths = (path for pattern in ("*", "variants/*") for path in folder.glob(pattern) if path.is_file())
    there, ours = {path.relative_to(folder).as_posix() for path in paths}, dict(listed_files(folder))
    names = frozenset(name for name in there if name in ours or part_of(name) != LESSON)
    bases, parts = read_manifest(folder).bases, set(map(part_of, names))
    if not bases:  # the lesson's results then speak for every part
        with suppress(OSError, ValueError, LookupError, TypeError):
            results = json.loads((folder / RESULTS).read_bytes())
            bases = {part: {f"--{key}": results[key] for key in ("seed", "depth")} for part in parts}
    return Site(folder, names, {part: bases[part] for part in parts & bases.keys()})


def refuse_other_figures(site: Site, results: Any) -> None:
    with suppress(ValueError):  # an edited file is refused as any other is
        if any(moved(json.loads(site.read(RESULTS)), json.loads(results), {})):
            raise InputError(
                f"--format json would leave the lesson in {site.folder} beside other figures than its own. "
                "Build the lesson too, or choose another --out."
            )


def still_needed(site: Site, files: Files, staying: Collection[str], keeps_lesson: bool) -> Iterator[str]:
    """The files that stay as they are, because a part that stays sends its readers to them."""
    if keeps_lesson:
        yield from (name for name in site.names if part_of(name) == LESSON)
        page = site.read("index.html")
        yield from (name for name in site.names - files.keys() if b'href="%s"' % name.encode() in page)
    if any(part_of(name) == WORKSHEETS for name in staying):
        yield from {SCRIPT, DATA} - files.keys()
    if any(part_of(name) == STUDENTS and name.endswith(".csv") for name in staying):
        yield from {SCRIPT} - files.keys()


def deliver_site(
    site: Site,
    files: Files,
    parts: Collection[str],
    set_aside: frozenset[str],
    settings: Settings,
    templates: Collection[tuple[str, str]],
) -> tuple[Delivery, list[str]]:
    """The delivery and its warnings. It replaces the `parts`, and only adds to the students' files.

    `templates` pairs each part with those that it was made from.
    """
    staying, keeps_lesson = site.outside(parts) - set_aside, site.has_lesson and LESSON not in parts
    if keeps_lesson and RESULTS in files:
        refuse_other_figures(site, files[RESULTS])
    needed = site.names & set(still_needed(site, files, staying, keeps_lesson))
    made = {*parts, *({STUDENTS} & set(map(part_of, files.keys() - {"variants/index.html"})))}
    bases = {part: site.bases[part] for part in site.bases if part != LESSON or keeps_lesson}
    for part in made:
        bases[part] = basis_of(part, settings, [name for user, name in templates if user == part])
    delivery = Delivery(
        site.folder,
        {name: content for name, content in files.items() if name not in needed},
        removes=lambda name: part_of(name) in parts and name not in needed,
        set_aside=set_aside,
        checksums=bool(made) or CHECKSUMS in dict(listed_files(site.folder)),
        bases=bases,
    )
    warnings = list(out_of_date(bases, made, settings)) if made else []
    if keeps_lesson and (page := site.read("index.html")):
        linked = (name for name in files if re.fullmatch(r"[^/]+\.(pdf|ipynb)|variants/index\.html", name))
        if any(b'href="%s"' % name.encode() not in page for name in linked):
            warnings.append("the lesson's pages will link to the new files once you build it again.")
    return delivery, warnings
