"""A page's links to its other languages and to the files beside it, in words."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from babel.lists import format_list
from markupsafe import Markup

from report.templating.edition import Edition
from report.templating.labels import read_labels
from report.templating.templates import built_in_languages
from report.typesetting.numbers import is_language, locale_of

Versions = Sequence[tuple[tuple[str, ...], str]]  # of one page: (its languages, its address)

# The label in [file] for each name, in the order of the links. A group holds the file's language.
TO_OPEN = {
    "page": r"V\w{7}-(?!worksheet-)(.+)\.html",
    "handout": r"V\w{7}-(?!worksheet-)(.+)\.pdf",
    "worksheet": r"(?:V\w{7}-)?worksheet-(.+)\.pdf",
    "slides": r"slides-(.+)\.pdf",
    "variants": r"variants/index\.html",
}
TO_SAVE = {
    "notebook": r"lesson-(.+)\.ipynb",
    "variant_data": r"V\w{7}\.csv",
    "script": r"(?:\.\./)?experiment\.py",
    "data": r"data\.csv",
    "pipeline": r"pipeline\.py",
    "loadings": r"loadings\.csv",
    "results": r"results\.json",
}


@dataclass(frozen=True)
class Download:
    kind: str
    href: str
    languages: tuple[str, ...] = ()


@dataclass(frozen=True)
class Link:
    text: Markup | str
    href: str
    language: str | None = None  # of what it leads to, if that is in one


def downloads_among(names: Iterable[str]) -> Iterator[Download]:
    for name in sorted(names):
        for kind, pattern in (TO_OPEN | TO_SAVE).items():
            if (found := re.fullmatch(pattern, name)) and all(map(is_language, found.groups())):
                yield Download(kind, name, found.groups())


def variant_downloads(names: Collection[str]) -> list[Download]:
    """One variant's files. Its data is for the script, which lies a folder above."""
    script = ["../experiment.py"] if any(name.endswith(".csv") for name in names) else []
    return list(downloads_among([*names, *script]))


def switch_links(edition: Edition, pages: Versions) -> list[Link]:
    """The page in each language alone, named in that language."""
    alone = {codes[0]: href for codes, href in pages if len(codes) == 1}

    def name(code: str) -> Markup:
        if code == edition.code:
            return edition.label("page.language")
        if sorted(alone) == built_in_languages():
            return edition.label("page.other_language")
        return Markup(read_labels(edition.language.folders, code)["page.language"].text)

    return [Link(name(code), href, code) for code, href in alone.items()]


def file_links(edition: Edition, downloads: Iterable[Download]) -> tuple[list[Link], list[Link]]:
    """What there is to open or print, and what there is to save. The reader's own language comes first."""
    ordered = sorted(downloads, key=lambda item: (len(item.languages), item.languages != (edition.code,)))

    def link(item: Download) -> Link:
        names = [locale_of(code).get_display_name(edition.locale) or code for code in item.languages]
        text = edition.label(f"file.{item.kind}", languages=format_list(names, locale=edition.locale))
        return Link(text, item.href, item.languages[0] if len(names) == 1 else None)

    to_open, to_save = (
        [link(item) for kind in kinds for item in ordered if item.kind == kind]
        for kinds in (["report", *TO_OPEN], TO_SAVE)
    )
    return to_open, to_save
