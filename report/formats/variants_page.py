"""variants/index.html, where a student goes from their code to their files."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from report.classroom.variants import CODE_LENGTH
from report.documents.links import Link, file_links, variant_downloads
from report.documents.pages import frame
from report.formats import Course, Made
from report.publishing.manifest import listed_files, unchanged
from report.templating.edition import Edition

INDEX = "variants/index.html"


def files_by_code(names: Iterable[str]) -> dict[str, list[str]]:
    """The variants' files among a site's, as they are named within variants/."""
    own = sorted(name.removeprefix("variants/") for name in names if name.startswith("variants/V"))
    return {code: list(files) for code, files in groupby(own, lambda name: name[:CODE_LENGTH])}


def links_in(
    edition: Edition, editions: Sequence[Edition], files: list[str]
) -> tuple[list[Link], list[Link]]:
    """A language lists its own files and those of no language. The first also lists what none would."""
    others = {other.code for other in editions} - {edition.code}
    return file_links(
        edition,
        (
            item
            for item in variant_downloads(files)
            if item.languages in ((), (edition.code,))
            or (edition is editions[0] and others.isdisjoint(item.languages))
        ),
    )


def index_page(course: Course, names: Iterable[str]) -> bytes:
    """Its order tells nothing of whose each code is."""
    settings, editions = course.settings, course.editions
    links = {
        code: [(edition, *links_in(edition, editions, files)) for edition in editions]
        for code, files in files_by_code(names).items()
    }
    has_lesson = "html" in settings.format or (settings.out / "index.html").is_file()
    page = frame(editions[0], "variants", editions=editions, links=links, has_lesson=has_lesson, web=True)
    return page.encode()


def refresh(course: Course) -> Made:
    """With the lesson's pages, it takes their languages and links back to them. An edited page stays."""
    site = course.settings.out
    if INDEX in course.held and unchanged(site, (pair for pair in listed_files(site) if pair[0] == INDEX)):
        return Made({INDEX: index_page(course, course.held)})
    return Made()
