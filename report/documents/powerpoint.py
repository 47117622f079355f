"""Slides as a PowerPoint file, on the master and layouts of templates/layout/slides.pptx."""

import io
from copy import deepcopy
from dataclasses import dataclass
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from bs4 import Tag
from pptx import Presentation
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.util import Pt
from pypdfium2 import PdfDocument, PdfPage

from report.charts.colours import schemes
from report.documents.slides import SLIDE, Part, Slide, paragraphs, parse

LAYOUTS = ["cover", "claim", "question"]  # in the master's order
DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
PIXELS = 2  # to a point, which fills a 1080p screen


@dataclass(frozen=True)
class Fit:
    """How much larger the master's slides are than ours. An author's may have any shape."""

    across: float
    down: float

    @property
    def zoom(self) -> float:
        """Of type and pictures, which keep their shape."""
        return min(self.across, self.down)

    def box(self, part: Part) -> tuple[Pt, Pt, Pt, Pt]:
        left, top, width, height = part.box
        return Pt(left * self.across), Pt(top * self.down), Pt(width * self.across), Pt(height * self.down)


def write(frame: Any, html: object, language: str, size: float | None = None) -> None:
    for i, runs in enumerate(paragraphs(html)):
        paragraph = frame.add_paragraph() if i else frame.paragraphs[0]
        lists = [name for name in runs[0][1] if name in ("ul", "ol")]
        paragraph.level = max(len(lists) - 1, 0)
        style = paragraph._p.pPr  # the library has no call for bullets
        if not lists:
            style.attrib.update({"marL": "0", "indent": "0"})
            style.append(style.makeelement(f"{DRAWING}buNone"))
        elif lists[0] == "ol":
            style.append(style.makeelement(f"{DRAWING}buAutoNum", type="arabicPeriod"))
        for text, tags in runs:
            for j, line in enumerate(text.split("\n")):
                if j:
                    paragraph.add_line_break()
                (run := paragraph.add_run()).text = line
                run.font.bold = bool({"b", "strong"} & set(tags)) or None
                run.font.italic = bool({"i", "em"} & set(tags)) or None
                run.font.size = size and Pt(size)
                run._r.rPr.set("lang", language)


def add_table(page: Any, part: Part, rows: list[Tag], language: str, fit: Fit) -> None:
    table = page.shapes.add_table(len(rows), len(rows[0].select("th, td")), *fit.box(part)).table
    for row, source in zip(table.rows, rows, strict=True):
        for cell, html in zip(row.cells, source.select("th, td"), strict=False):
            write(cell.text_frame, html, language, part.size * fit.zoom)
            cell.vertical_anchor = MSO_ANCHOR.MIDDLE
            if "right" in str(html.get("style")):
                cell.text_frame.paragraphs[0].alignment = PP_ALIGN.RIGHT


def add_picture(page: Any, part: Part, alt: str, printed: PdfPage, fit: Fit) -> None:
    """PowerPoint takes no SVG or WebP. So every picture is cut out of the PDF's page, as a PNG."""
    left, top, width, height = part.box
    margins = left, printed.get_height() - top - height, printed.get_width() - left - width, top
    drawn = printed.render(PIXELS, crop=margins, fill_color=(255, 255, 255, 0)).to_pil()
    drawn.crop(ink := drawn.getbbox() or (0, 0, 1, 1)).save(png := io.BytesIO(), "png")
    x, y, right, _ = (pixels / PIXELS for pixels in ink)
    # It keeps its place about the middle of its box.
    across = (left + width / 2) * fit.across + (x - width / 2) * fit.zoom
    down = (top + height / 2) * fit.down + (y - height / 2) * fit.zoom
    picture = page.shapes.add_picture(png, Pt(across), Pt(down), Pt((right - x) * fit.zoom))
    picture.element.nvPicPr.cNvPr.set("descr", alt)


def add_slide(deck: Any, slide: Slide, printed: PdfPage, language: str) -> None:
    layout, (title, exhibit, text) = deck.slide_layouts[LAYOUTS.index(slide.kind)], slide.parts
    page = deck.slides.add_slide(layout)
    fit = Fit(deck.slide_width.pt / SLIDE[0], deck.slide_height.pt / SLIDE[1])
    for shape, part in zip(list(page.placeholders), (title, text), strict=True):
        write(shape.text_frame, part.html, language, part.size * fit.zoom)
        if not shape.text_frame.text:
            page.shapes.element.remove(shape.element)
        elif shape.top != fit.box(part)[1] or shape.left + shape.width > deck.slide_width:
            shape.left, shape.top, shape.width, shape.height = fit.box(part)  # or else it follows the layout
    if rows := parse(exhibit.html).select("tr"):
        add_table(page, exhibit, rows, language, fit)
    elif picture := parse(exhibit.html).img:
        add_picture(page, exhibit, str(picture.get("alt", "")), printed, fit)
    page.shapes.element.extend(deepcopy(number.element) for number in list(layout.placeholders)[2:])
    write(page.notes_slide.notes_text_frame, slide.notes, language)


def render_pptx(
    pdf: bytes, slides: list[Slide], master: bytes, about: dict[str, str], accent: str | None
) -> bytes:
    deck = Presentation(io.BytesIO(master))
    for name, value in about.items():
        setattr(deck.core_properties, name, "".join(filter(str.isprintable, value))[:255])
    with PdfDocument(pdf) as pages:
        for slide, printed in zip(slides, pages, strict=False):
            add_slide(deck, slide, printed, about["language"])
    deck.save(saved := io.BytesIO())
    # Packed again, without the time of day and with the accent's colours in the theme.
    with ZipFile(saved) as source, ZipFile(packed := io.BytesIO(), "w") as target:
        for name in source.namelist():
            content = source.read(name)
            for colour in ("components", "wash") if name.startswith("ppt/theme/") else ():
                ours, theirs = (schemes(item)["light"][colour][1:].upper() for item in (None, accent))
                content = content.replace(ours.encode(), theirs.encode())
            target.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return packed.getvalue()
