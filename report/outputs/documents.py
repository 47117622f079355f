"""Sections to whole documents, for the web and for print."""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from report.charts import Chart
from report.outputs.downloads import listing
from report.outputs.explorer import explorer
from report.outputs.inline_svg import inline
from report.settings import Settings
from report.wording.edition import Edition
from report.wording.prose import Block, Section, outline, write_sections
from report.wording.templates import render

Charts = Mapping[str, Chart]


@dataclass(frozen=True)
class Text:
    """One language's sections, written for one medium."""

    edition: Edition
    sections: list[Section]


def web_text(edition: Edition, charts: Charts, solutions: bool) -> Text:
    def picture(name: str, alt: str) -> Markup:
        return inline(charts[name].svg, f"{edition.code}-{name}", alt)

    exhibits = {"picture": picture, "listing": listing, "explorer": explorer(edition, charts)}
    return Text(edition, write_sections(edition, outline(edition), exhibits, web=True, solutions=solutions))


def print_text(edition: Edition, charts: Charts) -> Text:
    def picture(name: str, alt: str) -> Markup:
        source = base64.b64encode(charts[name].svg.encode()).decode()
        return Markup('<img src="data:image/svg+xml;base64,%s" alt="%s">') % (source, alt)

    exhibits = {"picture": picture, "listing": listing}
    return Text(edition, write_sections(edition, outline(edition), exhibits, web=False, solutions=False))


def key_text(edition: Edition) -> Text:
    return Text(edition, write_sections(edition, ["exercises"], {}, web=False, solutions=True))


def rows(sections: Sequence[Section]) -> list[tuple[Block, ...]]:
    """One section's blocks, paired across languages; as one row if an edit has put them out of step."""
    if len({tuple(block.exhibit for block in section.blocks) for section in sections}) == 1:
        return list(zip(*(section.blocks for section in sections), strict=True))
    return [tuple(Block(None, Markup().join(block.html for block in section.blocks)) for section in sections)]


def document(texts: Sequence[Text], settings: Settings, *, web: bool, **extra: Any) -> str:
    """A page in one language or several. Its fonts are added later, when its characters are known."""
    first = texts[0].edition
    sections = [(same, rows(same)) for same in zip(*(text.sections for text in texts), strict=True)]
    context = {
        "editions": [text.edition for text in texts],
        "sections": sections,
        "paper": settings.paper,
        "web": web,
        "key": False,
        "pages": [],
        "handouts": [],
        "downloads": [],
    }
    return render(first.language.html, "layout/page.html", first.context | context | extra)


def page_name(codes: Sequence[str]) -> str:
    return "index.html" if len(codes) > 1 else f"{codes[0]}.html"


def handout_name(codes: Sequence[str]) -> str:
    return "lesson-tr-en.pdf" if len(codes) > 1 else f"lesson-{codes[0]}.pdf"
