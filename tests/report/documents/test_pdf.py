"""The PDFs: their standard, and the faults that a reader would notice."""

import re
import subprocess
from functools import cache
from pathlib import Path

import pdfplumber
import pytest

from core.errors import BuildError
from report.documents.pagination import PLACE
from report.documents.pdf import render_pdf
from tests.report.lessons import ODD_NAMES, hashed

MM = 72 / 25.4
HEAD, FOOT = 19 * MM, 15 * MM  # the margins above and below a one-language page
CAPTION = re.compile(r"(Table|Tablo|Figure|Şekil|Listing|Kod)\s?\d+\.")

pytestmark = pytest.mark.slow


def pdfs(folder):
    found = sorted(folder.glob("*/*.pdf"))
    assert len(found) == 5
    return found


@cache
def pages(path):
    """Each page's size, its marks other than text, and its words without the running head and foot."""
    with pdfplumber.open(path) as pdf:
        return [
            (
                page.width,
                page.height,
                page.rects + page.curves + page.lines,
                [
                    word
                    for word in page.extract_words(extra_attrs=["fontname", "size"], keep_blank_chars=True)
                    if word["text"].strip() and 15 * MM < word["top"] < page.height - 13 * MM
                    if abs(word["size"] - 8.5) > 0.01
                ],
            )
            for page in pdf.pages
        ]


def outside_margins(path):
    return [
        word["text"]
        for width, _, _, words in pages(path)
        for word in words
        if not (margin := (12 if width == 792 else 19) * MM - 1)
        < word["x0"]
        < word["x1"]
        < width - margin + 3
    ]


def stranded_headings(path):
    """Headings are the only semibold text of ten points or more in the sans face."""
    stranded = []
    for _, _, _, words in pages(path):
        lowest = max(word["top"] for word in words)
        heads = (word for word in words if "Sans-Pro-Semi" in word["fontname"] and word["size"] > 10.35)
        stranded += [word["text"] for word in heads if word["top"] > lowest - 3]
    return stranded


def lonely_captions(path):
    """Every exhibit has a rule or a drawing that starts level with its caption, or just under it."""
    return [
        word["text"]
        for _, _, marks, words in pages(path)
        for word in words
        if "Semi" in word["fontname"] and CAPTION.match(word["text"])
        if not any(-6 < mark["top"] - word["top"] < 70 for mark in marks)
    ]


def test_verapdf_passes_every_handout_and_key(either, tool):
    command = [tool("verapdf"), "--flavour", "ua1", "--format", "text", "--verbose", *pdfs(either)]
    report = subprocess.run(command, capture_output=True, text=True).stdout
    assert [line.split()[0] for line in report.splitlines()] == ["PASS"] * 5, report


@pytest.mark.parametrize("faults", [outside_margins, stranded_headings, lonely_captions])
def test_no_page_has_a_fault_of_layout(either, faults):
    assert {path.name: faults(path) for path in pdfs(either) if faults(path)} == {}


def test_the_layout_checks_catch_their_faults(tmp_path):
    path = tmp_path / "faulty.pdf"
    rules = "@page {margin: 25mm} html {font: 10pt 'Source Sans Pro'} * {font-weight: 600}"
    style = f"<style>/* fonts */ {rules}</style>"
    body = "<p style='margin-left: -15mm'>astray</p><p>Table 1.</p><h2>Last</h2>"
    path.write_bytes(render_pdf(f"<html lang=en><title>t</title>{style}{body}"))
    assert outside_margins(path) == ["astray"]
    assert lonely_captions(path) == ["Table 1."]
    assert stranded_headings(path) == ["Last"]


def holes(path):
    """The pages, but for the last, that leave over a sixth of their text area empty."""
    return [
        number
        for number, (_, height, marks, words) in enumerate(pages(path)[:-1], 1)
        if height - FOOT - max(item["bottom"] for item in words + marks) > (height - HEAD - FOOT) / 6
    ]


def unmentioned(path):
    """The exhibits that the prose of their own page does not name."""
    found = []
    for _, _, _, words in pages(path):
        prose = "".join("".join(word["text"].split()) for word in words if "Serif" in word["fontname"])
        captions = (CAPTION.match(word["text"]) for word in words if "Semi" in word["fontname"])
        found += [name[0] for name in captions if name and "".join(name[0][:-1].split()) not in prose]
    return found


@pytest.mark.parametrize("code", ["tr", "en"])
def test_a_handout_has_no_hole_and_keeps_each_figure_with_its_mention(lesson, code):
    path = lesson / "site" / f"lesson-{code}.pdf"
    assert (holes(path), unmentioned(path)) == ([], [])


def test_so_does_that_of_another_seed_without_re_splits(run_main):
    assert run_main("--format", "pdf", "--lang", "tr", "--seed", hashed(3)).returncode == 0
    path = Path("site/lesson-tr.pdf").resolve()
    assert (holes(path), unmentioned(path)) == ([], [])


def test_no_page_of_two_languages_but_the_last_is_half_empty(lesson):
    for number, (_, height, marks, words) in enumerate(pages(lesson / "site" / "lesson-tr-en.pdf")[:-1], 1):
        assert max(item["bottom"] for item in words + marks) > height / 2, number


def test_breaks_are_chosen_together_and_the_head_names_the_section_that_fills_the_page(tmp_path):
    """Filled in turn, the second page has no room for the second figure, and keeps only its mention."""
    prose = "<p>Words</p>"
    figure = '<p><a href="#{0}">Figure {0}</a></p><figure id="{0}"><b>Figure {0}.</b><div></div></figure>'
    first, second = (f'<h2><span class="title">{title}</span></h2>' for title in ("One", "Tw&quot;o"))
    body = first + prose * 16 + figure.format(1) + second + prose + figure.format(2) + prose * 2
    style = f"""/* fonts */
    @page {{ size: A4; margin: {HEAD}pt 25mm {FOOT}pt; @top-right {{ content: "none" }} }}
    * {{ margin: 0; font: 10pt/44pt "Source Serif Pro" }} b {{ font: 600 10pt/44pt "Source Sans Pro" }}
    p {{ line-height: 43pt; border-bottom: 1pt solid }}
    figure {{ break-inside: avoid }} figure div {{ height: 340pt; border: 1pt solid }}"""
    plain, chosen = tmp_path / "plain.pdf", tmp_path / "chosen.pdf"
    for path, rule in ((plain, ""), (chosen, PLACE)):
        head = f"<html lang=en><title>t</title><style>{style}{rule}</style>"
        path.write_bytes(render_pdf(f'{head}<main><div class="cell">{body}</div></main>'))
    assert holes(plain) and unmentioned(plain)
    assert (holes(chosen), unmentioned(chosen)) == ([], [])
    with pdfplumber.open(chosen) as pdf:
        assert [page.extract_text().split()[0] for page in pdf.pages[1:]] == ["One", 'Tw"o']


@pytest.mark.parametrize(("code", "exercises"), [("tr", "Alıştırmalar"), ("en", "Exercises")])
def test_a_handout_is_thirteen_a4_pages_at_most_with_bookmarks_and_numbers(lesson, code, exercises):
    with pdfplumber.open(lesson / "site" / f"lesson-{code}.pdf") as pdf:
        texts = [page.extract_text() for page in pdf.pages]
        assert len(texts) <= 13
        assert (round(pdf.pages[0].width), round(pdf.pages[0].height)) == (595, 842)
        assert f"14 {exercises}" in [title for _, title, *_ in pdf.doc.get_outlines()]
        assert all(text.endswith(f"\n{number}") for number, text in enumerate(texts, 1))
        assert re.search(r"(Figure|Şekil)\s1\.", texts[0])


def test_text_is_selectable_as_typed(lesson, awkward):
    def text(path):
        return " ".join(word["text"] for page in pages(path) for word in page[3])

    assert "Boyut Azaltmanın Öznitelik Rolü" in text(lesson / "site" / "lesson-tr.pdf")
    assert "Ötekiler" in text(lesson / "site" / "lesson-tr.pdf")  # in a chart
    assert pages(awkward / "site" / "lesson-en.pdf")[0][:2] == (612, 792)
    for name in ODD_NAMES:
        assert name in text(awkward / "site" / "lesson-en.pdf")


def test_no_line_ends_early_before_a_link_at_any_width(tmp_path):
    path, text = (
        tmp_path / "widths.pdf",
        "The tree finds fewer than half of the suspects, as <a>Table 4</a> shows.",
    )
    style = "<style>/* fonts */ p {font: 10pt 'Source Serif Pro'; margin: 0}</style>"
    body = "".join(f"<p style='width: {width}px'>{text}</p>" for width in range(260, 340))
    path.write_bytes(render_pdf(f"<html lang=en><title>t</title>{style}{body}"))
    with pdfplumber.open(path) as pdf:
        lines = [line for page in pdf.pages for line in page.extract_text().splitlines()]
    assert [line.startswith("The tree finds") for line in lines] == [True, False] * 80


def test_rendering_reads_no_file_of_the_users(tmp_path):
    secret = tmp_path / "private.css"
    secret.write_text("p {color: red}")
    for address in (secret.as_uri(), secret.as_posix()):
        with pytest.raises(BuildError, match="outside the templates"):
            render_pdf(f"<html lang=en><title>t</title><link rel=stylesheet href='{address}'><p>a")
