"""Markdown templates to sections of HTML, with their exhibits numbered and in place."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markupsafe import Markup

from core.errors import BuildError
from report.wording.edition import Edition
from report.wording.templates import Folders, escape_markdown, locate_errors, render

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
    solutions: bool
    web: bool
    numbers: dict[str, str] | None = None
    shown: list[str] = field(default_factory=list)
    exercises: int = 0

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

    def exercise(self, title: str, lines: int, caller: Callable[[], str]) -> Markup:
        self.exercises += 1
        room = "" if self.web or self.solutions else '<div class="line"></div>' * lines
        heading = f"<h3>{self.edition.label('word.exercise')} {self.exercises}. {escape_markdown(title)}</h3>"
        start = "<!--block:-->\n\n" if self.exercises > 1 else ""
        return Markup(f'\n\n{start}<div class="exercise">{heading}\n\n{caller()}\n\n{room}</div>\n\n')

    def solution(self, caller: Callable[[], str]) -> Markup:
        """Unless solutions are wanted the body is never run, so no trace of it reaches the page."""
        if not self.solutions:
            return Markup()
        box, head = ("details", "summary") if self.web else ("div", "h4")
        word = self.edition.label("word.solution")
        return Markup(f'\n\n<{box} class="solution"><{head}>{word}</{head}>\n\n{caller()}\n\n</{box}>\n\n')

    def write(self, name: str) -> str:
        calls = {
            call: getattr(self, call) for call in ("show", "ref", "exercise", "solution", "web", "solutions")
        }
        return render(
            self.edition.language.markdown, f"{self.edition.code}/{name}.md", self.edition.context | calls
        )

    def numbering(self) -> dict[str, str]:
        kinds = [KINDS[name.rpartition("_")[2]] for name in self.shown]
        return {
            name: f"{self.edition.label(f'word.{kind}')}\N{NO-BREAK SPACE}{kinds[: i + 1].count(kind)}"
            for i, (name, kind) in enumerate(zip(self.shown, kinds, strict=True))
        }


def outline(edition: Edition) -> list[str]:
    key = "report" if edition.results.source else "lesson"
    versions = edition.language.folders.toml("outline.toml")
    path, names = [(path, document[key]) for path, document in versions if key in document][-1]
    if not (isinstance(names, list) and all(isinstance(name, str) for name in names)):
        raise BuildError(f"{path}: {key} must be a list of section names.")
    return names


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


def write_sections(
    edition: Edition, names: Sequence[str], exhibits: dict[str, Any], *, web: bool, solutions: bool
) -> list[Section]:
    """`exhibits` holds what the exhibits need beyond the edition's own variables."""
    first_pass = Writer(edition, solutions, web)
    for name in names:
        first_pass.write(name)
    numbers = first_pass.numbering()
    writer = Writer(edition, solutions, web, numbers)

    def exhibit(name: str) -> Markup:
        context = edition.context | exhibits | {"name": name, "number": numbers[name], "web": web}
        file = "chart" if name.endswith("_chart") else name
        return Markup(render(edition.language.html, f"exhibits/{file}.html", context))

    return [make_section(name, writer.write(name), edition, exhibit) for name in names]
