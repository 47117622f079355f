"""The web pages on a phone and on paper, and before axe-core and the Nu validator."""

import html
import os
import re
import subprocess
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from report.documents.downloads import listing
from tests.report.documents.web.waiting import soon

pytestmark = pytest.mark.slow
PAGES = ["index.html", "tr.html", "en.html"]


# Each page, and each width in each scheme. Side by side, index.html shows all that the other two do.
@pytest.mark.parametrize(
    ("name", "width", "scheme"),
    [
        ("index.html", 1440, "light"),
        ("index.html", 360, "dark"),
        ("tr.html", 360, "light"),
        ("en.html", 1440, "dark"),
    ],
)
def test_a_page_is_accessible_and_stands_alone(either, visit, name, width, scheme):
    axe = os.environ.get("AXE_JS") or pytest.skip("AXE_JS does not name axe.min.js; .ci/run installs it")
    path = either / "site" / name
    page = visit(path, width, color_scheme=scheme)
    page.evaluate("document.querySelectorAll('details').forEach(box => box.open = true)")
    page.evaluate(Path(axe).read_text(encoding="utf-8"))
    violations = page.evaluate("axe.run({resultTypes: ['violations']}).then(found => found.violations)")
    assert [(item["id"], item["nodes"][0]["html"]) for item in violations] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(element => element.id)")
    assert len(ids) == len(set(ids))
    assert page.complaints == []
    assert [url for url in page.requests_made if not url.startswith("data:")] == [path.as_uri()]


def test_the_nu_validator_accepts_every_page(lesson, awkward, tool):
    pages = [folder / "site" / name for folder in (lesson, awkward) for name in PAGES]
    done = subprocess.run([tool("vnu"), "--errors-only", *pages], capture_output=True, text=True)
    assert (done.returncode, done.stdout + done.stderr) == (0, "")


@pytest.mark.parametrize("name", PAGES)
def test_every_link_is_relative_and_leads_somewhere(either, name):
    page = BeautifulSoup((either / "site" / name).read_text(encoding="utf-8"), "html.parser")
    links = [link["href"] for link in page.select("a, [hreflang]")]
    assert {"lesson-tr.pdf", "lesson-en.pdf", "lesson-tr-en.pdf", *PAGES} <= set(links)
    ids = {element["id"] for element in page.select("[id]")}
    for link in links:
        if link.startswith("#"):
            assert link[1:] in ids
        else:
            assert not link.startswith("/") and (either / "site" / link.partition("#")[0]).is_file(), link


def test_links_say_what_they_lead_to(lesson):
    page = BeautifulSoup((lesson / "site" / "index.html").read_text(encoding="utf-8"), "html.parser")
    links = {link.text: link["href"] for link in page.select("footer a")}
    assert links["Handout (PDF, Turkish)"] == links["Ders notu (PDF, Türkçe)"] == "lesson-tr.pdf"
    assert links["Handout (PDF, Turkish and English)"] == "lesson-tr-en.pdf"
    assert links["The data (CSV)"] == "data.csv"
    assert [text for text, href in links.items() if href in text] == []


def test_a_page_is_light(lesson):
    sizes = {name: (lesson / "site" / name).stat().st_size for name in PAGES}
    assert max(sizes["tr.html"], sizes["en.html"]) < 1_000_000 and sizes["index.html"] < 1_500_000


@pytest.mark.parametrize("name", ["tr.html", "en.html"])
def test_on_a_phone_no_table_or_listing_of_the_lesson_is_cut(reader, name):
    reader.open(name, 360)
    overflows = reader.each(".scroll, pre, .equation, html", "item.scrollWidth - item.clientWidth")
    assert len(overflows) > 5 and max(overflows) == 0
    lines = reader.each(".code-line", "item.textContent")
    assert "".join(lines).strip() == html.unescape(re.sub("<[^>]*>", "", listing())).strip()
    assert min(reader.each("pre", "parseFloat(getComputedStyle(item).fontSize)")) >= 12


def test_every_label_of_a_chart_or_toy_reaches_12_px(reader, either):
    reader.site = either / "site"
    reader.open("index.html")
    size = "parseFloat(getComputedStyle(item).fontSize)"
    scale = "Math.hypot(item.getScreenCTM().a, item.getScreenCTM().b)"
    shown = "[...item.children].filter(svg => svg.checkVisibility()).length"
    for width in (1440, 1000, 500, 480, 360):
        reader.resize(width, 800)
        assert reader.value("innerWidth") == width
        assert set(reader.each(".picture", shown)) == {1}, width
        sizes = reader.each(".picture text", f"{size} * {scale}") + reader.each(".slider *", size)
        assert min(sizes) >= 11.99, width


def test_the_answer_is_on_a_phones_first_screen(reader, either):
    reader.site = either / "site"
    reader.open("index.html", 360, 640)
    for code in ("tr", "en"):
        reader.choose(code)
        assert reader.shows(".toolbar .contents", "1") == []
        assert reader.top_of("main blockquote") < 640 - 6 * 24, code  # six lines of it


def test_no_flag_breaks_across_lines(lesson, visit):
    page = visit(lesson / "site" / "en.html")
    lines = """codes => codes.flatMap(code => Array.from({length: 60}, (_, step) => {
        const line = code.closest("p, li"), text = new Range();
        line.style.width = `${260 + 5 * step}px`;
        text.selectNodeContents(code);
        return text.getClientRects().length;
    }))"""
    assert set(page.locator("p code").get_by_text(re.compile("^--")).evaluate_all(lines)) == {1}


def test_side_by_side_each_section_starts_level(lesson, visit):
    headings = visit(lesson / "site" / "index.html").locator("h2")
    tops = headings.evaluate_all("all => all.map(heading => heading.getBoundingClientRect().top)")
    assert len(tops) >= 20
    assert tops[::2] == tops[1::2]


def test_a_printed_page_leaves_out_its_controls(lesson, visit):
    page = visit(lesson / "site" / "en.html")
    page.emulate_media(media="print")
    assert soon(page.locator("nav:visible, footer:visible, input:visible, summary:visible").count) == 0
    assert soon(page.locator(".narrow:visible").count) == 0 < page.locator(".wide:visible").count()
