"""slides.md to slides that are laid out, for the PDF and PowerPoint alike. Lengths are in points."""

import re
import textwrap
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from math import ceil

from bs4 import BeautifulSoup, Tag
from markupsafe import Markup
from PIL import ImageFont

from report.charts.typefaces import FALLBACK
from report.documents.pages import Charts, with_files
from report.templating.edition import Edition
from report.templating.plan import Medium
from report.templating.prose import make_section, source_of
from report.templating.templates import data_url, locate_errors, render

SLIDE = 960, 540
LEFT, WIDTH, TOP, FOOT, SMALLEST, INDENT, PADDING = 48, 864, 106, 500, 18, 36, 10
LINE, GAP = 1.22, 0.7  # in the type's size
# PowerPoint's typeface is not on every machine, so room is left for the widest that may stand in.
WIDEST = ImageFont.truetype(FALLBACK.path, 100, layout_engine=ImageFont.Layout.BASIC)


@dataclass(frozen=True)
class Part:
    html: Markup
    box: tuple[float, float, float, float]  # left, top, width and height
    size: int  # of its type
    fits: bool


@dataclass(frozen=True)
class Slide:
    kind: str  # "cover", "question" or "claim"
    parts: tuple[Part, Part, Part]  # the title, the picture or table, and the text; each may be empty
    notes: str  # HTML


def parse(html: object) -> Tag:
    return BeautifulSoup(str(html), "html.parser")


def paragraphs(html: object) -> list[list[tuple[str, list[str]]]]:
    """Each one's runs of text, with the tags around them. A formula is its text, and a newline a break."""
    root = parse(html)
    for text in list(root.strings):
        text.replace_with(str(text) if text.find_parent("pre") else re.sub(r"[\0- ]+", " ", text))
    for tag in root.select("br, .formula"):
        tag.string = str(tag.get("alt", "\n"))
    blocks = groupby(root.strings, lambda text: id(text.find_parent(["p", "li", "pre", "div"])))
    found = ([(str(text), [tag.name for tag in text.parents]) for text in block] for _, block in blocks)
    return [runs for runs in found if any(text.strip() for text, _ in runs)]


def height_of(html: Tag, size: int, width: float = WIDTH) -> float:
    """A table's columns are equally wide, and its rows equally high."""
    if rows := html.select("tr"):
        width = width / len(rows[0].select("th, td")) - 2 * PADDING
        return len(rows) * (max(height_of(cell, size, width) for cell in html.select("th, td")) + PADDING)
    lines, found = 0, paragraphs(html)
    for runs in found:
        text, room = "".join(text for text, _ in runs), width - INDENT * runs[0][1].count("li")
        letters = 95 * room / size * len(text) / (WIDEST.getlength(text) + 1)
        lines += sum(len(textwrap.wrap(line, max(int(letters), 1))) for line in text.split("\n"))
    return size * (LINE * lines + GAP * max(len(found) - 1, 0))


def place(html: Tag, top: float, height: float, largest: int) -> Part:
    """In the largest type that fits."""
    size = next((size for size in range(largest, SMALLEST - 1, -2) if height_of(html, size) <= height), None)
    return Part(Markup(html.decode_contents()), (LEFT, top, WIDTH, height), size or SMALLEST, bool(size))


def lay_out(html: str) -> Slide:
    text = parse(html)
    notes = "".join(str(tag.extract()) for tag in text.select("aside"))
    title, *exhibits = (tag.extract() for tag in text.select("h1, h2, table, img:not(.formula)"))
    if exhibits[1:]:
        raise ValueError(f'the slide "{title.text}" has more than one picture or table')
    exhibit = parse(exhibits[0] if exhibits else "")
    if title.name == "h1":
        parts = place(title, 130, 170, 48), place(exhibit, 36, 90, 24), place(text, 324, FOOT - 324, 26)
        return Slide("cover", parts, notes)
    # The exhibit takes what its text leaves, and a table no more than 100 for each row.
    room = FOOT - TOP - PADDING - min(ceil(height_of(text, 22)), 120) if exhibits else 0
    room = min(room, 100 * len(exhibit.select("tr")) or room)
    top = TOP + room + (PADDING if exhibits else 0)
    under = place(text, top, FOOT - top, 22 if exhibits else 30)
    parts = place(title, 16, 84, 32), place(exhibit, TOP, room, 26), under
    return Slide("question" if title.text.endswith("?") else "claim", parts, notes)


def markdown_of(edition: Edition, show: Callable[[str], Markup]) -> str:
    clock = [0.0]

    def notes(
        minutes: float, caller: Callable[[], str], until: float = 0, start: float | None = None
    ) -> Markup:
        if start is not None:
            clock.append(start)
        clock.append(max(clock[-1] + minutes, until))
        time = edition.label("slides.time", minutes=clock[-1] - clock[-2], start=clock[-2], end=clock[-1])
        return Markup(f"\n\n<aside>\n\n{time}\n\n{caller()}\n\n</aside>\n\n")

    context = edition.context | {
        "show": show,
        "notes": notes,
        "logo": edition.logo and data_url(edition.logo),
    }
    del context["a"]  # so that no slide can print an exercise's answer
    return render(edition.language.markdown, f"{edition.code}/slides.md", context)


def shown_charts(edition: Edition) -> tuple[str, ...]:
    names = []

    def record(name: str) -> Markup:
        names.append(str(name))
        return Markup()

    markdown_of(edition, record)
    return tuple(names)


def write_slides(edition: Edition, charts: Charts) -> list[Slide]:
    def show(name: str) -> Markup:
        if name not in charts:
            raise ValueError(f"{name} is not among these results' charts for slides; see docs/slides.md")
        svg, alt = b64encode(charts[name].svg.encode()).decode(), edition.label(f"alt.{name}").striptags()
        return Markup('\n\n<img src="data:image/svg+xml;base64,%s" alt="%s">\n\n') % (svg, alt)

    text = markdown_of(edition, show)
    # As one untitled section, the deck gets a section's formulas, pictures and messages.
    section = with_files(make_section("slides", f"##\n{text}", edition, Medium.PRINT, show), edition)
    before, *slides = re.split("(?=<h[12]>)", "".join(block.html for block in section.blocks))
    with locate_errors(lambda: str(source_of("slides", edition))):
        if paragraphs(before) or not slides:
            raise ValueError("a slide starts with its title, as in '## Title'")
        return list(map(lay_out, slides))
