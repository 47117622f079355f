"""Markdown templates to sections of HTML, with their exhibits numbered and in place."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from markupsafe import Markup

from core.errors import BuildError
from report.templating.edition import Edition
from report.templating.exercises import Exercises
from report.templating.markdown import to_html
from report.templating.outline import sections_of
from report.templating.own_picture import check_own_picture, own_picture
from report.templating.plan import Medium, Plan
from report.templating.templates import BUILT_IN, locate_errors, read_text, render
from report.templating.unclosed import open_in_html, refuse
from report.typesetting.formulas import BadFormula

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
    """One pass through a document's sections, with the functions that prose calls.

    The first pass notes who shows and who refers to each exhibit. The second is given `places`, the section
    in which each one stands, in order, so that a reference may look ahead.
    """

    edition: Edition
    plan: Plan
    exercises: Exercises
    places: dict[str, str] | None = None
    section: str = ""
    shown: list[tuple[str, str]] = field(default_factory=list)  # (exhibit, section)
    referred: list[tuple[str, str]] = field(default_factory=list)

    def check_exhibit(self, name: str) -> None:
        check_own_picture(name, self.edition.language)
        if kind_of(name) is None or f"caption.{name}" not in self.edition.language.labels.entries:
            raise ValueError(f"there is no exhibit named {name}")

    def show(self, name: str) -> Markup:
        self.check_exhibit(name)
        if (name, self.section) in self.shown:
            raise ValueError(f"{name} is shown twice")
        self.shown.append((name, self.section))
        here = self.places is None or self.places.get(name) == self.section
        return Markup(f"\n\n<!--block:{name}-->\n\n" if here else "\n\n")

    def ref(self, name: str) -> Markup:
        self.check_exhibit(name)
        self.referred.append((name, self.section))
        if self.places is None:
            return Markup()
        return Markup(f'<a href="#{self.edition.code}-{name}">{self.number(name)}</a>')

    def number(self, name: str) -> str:
        alike = [other for other in self.places or () if kind_of(other) == kind_of(name)]
        return f"{self.edition.label(f'word.{kind_of(name)}')}\N{NO-BREAK SPACE}{alike.index(name) + 1}"

    def write(self, section: str) -> str:
        self.section = self.exercises.section = section
        calls = {
            "show": self.show,
            "ref": self.ref,
            "has": lambda name: name in self.plan.outline,
            "web": self.plan.medium is Medium.WEB,
        }
        context = self.edition.context | calls | self.exercises.calls()
        text = render(self.edition.language.markdown, f"{self.edition.code}/{section}.md", context)
        if self.exercises.all_left_out(section):
            return ""
        left_over = [pair for pair in (self.places or {}).items() if pair not in self.shown]
        return text + "".join(self.show(name) for name, place in left_over if place == section)

    def find_places(self) -> dict[str, str]:
        """A user's section has first claim. An exhibit that none shows ends the first to refer to it."""
        claims = sorted(
            self.shown, key=lambda pair: source_of(pair[1], self.edition).is_relative_to(BUILT_IN)
        )
        wanted = [*self.shown, *self.referred]
        owner = dict(reversed([*claims, *self.referred]))
        kept = [(name, section) for name, section in wanted if owner[name] == section]
        return dict(sorted(kept, key=lambda pair: self.plan.outline.index(pair[1])))


def kind_of(exhibit: str) -> str | None:
    return KINDS.get(exhibit.rpartition("_")[2])


def source_of(section: str, edition: Edition) -> Path:
    return edition.language.folders.find(f"{edition.code}/{section}.md")[0]


def outline(edition: Edition, homework: bool = False) -> tuple[str, ...]:
    has_table = not edition.context["lesson"]
    return sections_of(
        edition.language.folders, "report" if homework and has_table else edition.outline, has_table
    )


def line_of(formula: str, path: Path) -> int:
    """The line that holds most of a formula, part of which may have been printed into it."""
    source, wanted = read_text(path), f"${formula}$"
    start = SequenceMatcher(None, source, wanted, autojunk=False).find_longest_match().a
    return source.count("\n", 0, start) + 1


def make_section(
    name: str, markdown: str, edition: Edition, medium: Medium, exhibit: Callable[[str], Markup]
) -> Section:
    path = source_of(name, edition)
    with locate_errors(lambda: str(path)):
        try:
            html = to_html(markdown, path, edition.language.folders, medium)
        except BadFormula as error:
            raise BuildError(f"{path}, line {line_of(error.tex, path)}: {error}.") from error
    for prose in BREAK.split(html)[::2]:
        refuse(open_in_html(prose), [path, *edition.language.folders.own_markup])
    heading = re.match(r"\s*<h2>(.*?)</h2>", html)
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


def first_pass(edition: Edition, plan: Plan) -> tuple[Writer, dict[str, str]]:
    """The sections' Markdown, and the writer that has noted their exhibits and exercises."""
    writer = Writer(edition, plan, Exercises(edition, plan))
    texts = {name: writer.write(name) for name in plan.outline}
    if writer.exercises.is_misnumbered:
        writer = Writer(edition, plan, writer.exercises.again())
        texts = {name: writer.write(name) for name in plan.outline}
    return writer, texts


def write_sections(edition: Edition, plan: Plan, exhibits: dict[str, Any]) -> tuple[list[Section], Exercises]:
    """`exhibits` holds what the exhibits need beyond the edition's own variables."""
    writer, texts = first_pass(edition, plan)
    if places := writer.find_places():
        writer = Writer(edition, plan, writer.exercises.again(), places)
        texts = {name: writer.write(name) for name in texts}
    # A section with nothing to say about these results is left out.
    texts = {name: text for name, text in texts.items() if text.strip()}

    def exhibit(name: str) -> Markup:
        context = (
            edition.context
            | exhibits
            | {"name": name, "number": writer.number(name), "web": plan.medium is Medium.WEB}
        )
        file = "chart" if name.endswith("_chart") else name
        if source := own_picture(name, edition.language):
            file, context["source"] = "own_picture", source
        return Markup(render(edition.language.html, f"exhibits/{file}.html", context))

    sections = [make_section(name, text, edition, plan.medium, exhibit) for name, text in texts.items()]
    return sections, writer.exercises
