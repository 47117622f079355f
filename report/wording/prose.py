"""Markdown templates to sections of HTML, with their exhibits numbered and in place."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markupsafe import Markup

from core.errors import BuildError
from report.wording.edition import Edition
from report.wording.exercises import Exercises
from report.wording.plan import Medium, Plan
from report.wording.templates import Folders, locate_errors, render

BREAK = re.compile(r"<!--block:(\w*)-->")
KINDS = {"chart": "figure", "figure": "figure", "table": "table", "listing": "listing"}


@dataclass(frozen=True)
class Block:
    """A run of prose, or one exhibit. Parallel pages set blocks side by side."""

    exhibit: str | None
    html: Markup


@dataclass(frozen=True)
class Section:
    name: str
    title: Markup
    blocks: tuple[Block, ...]


@dataclass
class Writer:
    """The functions that prose calls. `numbers` comes from an earlier pass, so a reference may look ahead."""

    edition: Edition
    plan: Plan
    exercises: Exercises
    numbers: dict[str, str] | None = None
    shown: list[str] = field(default_factory=list)

    def show(self, name: str) -> Markup:
        if (
            name.rpartition("_")[2] not in KINDS
            or f"caption.{name}" not in self.edition.language.labels.entries
        ):
            raise ValueError(f"there is no exhibit named {name}")
        if name in self.shown:
            raise ValueError(f"{name} is shown twice")
        self.shown.append(name)
        return Markup(f"\n\n<!--block:{name}-->\n\n")

    def ref(self, name: str) -> Markup:
        if self.numbers is None:
            return Markup()
        if name not in self.numbers:
            raise ValueError(f"{name} is referred to, and never shown")
        return Markup(f'<a href="#{self.edition.code}-{name}">{self.numbers[name]}</a>')

    def write(self, name: str) -> str:
        calls = {"show": self.show, "ref": self.ref, "web": self.plan.medium is Medium.WEB}
        context = self.edition.context | calls | self.exercises.calls()
        return render(self.edition.language.markdown, f"{self.edition.code}/{name}.md", context)

    def numbering(self) -> dict[str, str]:
        kinds = [KINDS[name.rpartition("_")[2]] for name in self.shown]
        return {
            name: f"{self.edition.label(f'word.{kind}')}\N{NO-BREAK SPACE}{kinds[: i + 1].count(kind)}"
            for i, (name, kind) in enumerate(zip(self.shown, kinds, strict=True))
        }


def outline(edition: Edition) -> tuple[str, ...]:
    key = "report" if edition.results.source else "lesson"
    versions = edition.language.folders.toml("outline.toml")
    path, names = [(path, document[key]) for path, document in versions if key in document][-1]
    if not (isinstance(names, list) and all(isinstance(name, str) for name in names)):
        raise BuildError(f"{path}: {key} must be a list of section names.")
    return tuple(names)


def to_html(markdown: str, folders: Folders) -> str:
    """Pictures are taken from the templates and embedded, as a page must stand alone."""
    parser = MarkdownIt("commonmark", {"xhtmlOut": False, "typographer": True}).enable(
        ["table", "smartquotes"]
    )
    tokens = parser.parse(markdown)
    for image in (child for token in tokens for child in token.children or () if child.type == "image"):
        if not (source := str(image.attrs["src"])).startswith("data:"):
            image.attrs["src"] = folders.data_url(unquote(source))
    return str(parser.renderer.render(tokens, parser.options, {}))


def make_section(name: str, markdown: str, edition: Edition, exhibit: Callable[[str], Markup]) -> Section:
    folders = edition.language.folders
    path = folders.find(f"{edition.code}/{name}.md")[0]
    with locate_errors(lambda: str(path)):
        heading = re.match(r"\s*<h2>(.*?)</h2>", html := to_html(markdown, folders))
    if not heading:
        raise BuildError(f"{path}, line 1: a section starts with its title, as in '## Title'.")
    first, *rest = BREAK.split(html[heading.end() :])
    blocks = [Block(None, Markup(first))]
    for shown, prose in zip(rest[::2], rest[1::2], strict=True):
        if shown:
            blocks.append(Block(shown, exhibit(shown)))
        if prose.strip():
            blocks.append(Block(None, Markup(prose)))
    return Section(name, Markup(heading[1]), tuple(blocks))


def write_sections(edition: Edition, plan: Plan, exhibits: dict[str, Any]) -> tuple[list[Section], Exercises]:
    """`exhibits` holds what the exhibits need beyond the edition's own variables."""
    first_pass = Writer(edition, plan, Exercises(edition, plan))
    for name in plan.outline:
        first_pass.write(name)
    numbers = first_pass.numbering()
    writer = Writer(edition, plan, Exercises(edition, plan), numbers)

    def exhibit(name: str) -> Markup:
        context = edition.context | exhibits | {"name": name, "number": numbers[name], "medium": plan.medium}
        file = "chart" if name.endswith("_chart") else name
        return Markup(render(edition.language.html, f"exhibits/{file}.html", context))

    return [
        make_section(name, writer.write(name), edition, exhibit) for name in plan.outline
    ], writer.exercises
