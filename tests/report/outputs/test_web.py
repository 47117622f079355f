"""The web pages in Chromium, and before axe-core and the Nu validator."""

import json
import os
import subprocess
from pathlib import Path

import pytest

PAGES = ["index.html", "tr.html", "en.html"]


@pytest.fixture
def visit(browser):
    contexts = []

    def open_page(path, width=1440, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 900}, **options))
        page = contexts[-1].new_page()
        page.complaints, page.requests_made = [], []
        page.on("console", lambda message: page.complaints.append(message.text))
        page.on("pageerror", lambda error: page.complaints.append(str(error)))
        page.on("request", lambda request: page.requests_made.append(request.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("width", [360, 1440])
@pytest.mark.parametrize("name", PAGES)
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


def test_the_nu_validator_accepts_every_page(either, tool):
    pages = [either / "site" / name for name in PAGES]
    done = subprocess.run([tool("vnu"), "--errors-only", *pages], capture_output=True, text=True)
    assert (done.returncode, done.stdout + done.stderr) == (0, "")


@pytest.mark.parametrize("name", PAGES)
def test_every_link_is_relative_and_leads_somewhere(either, visit, name):
    page = visit(either / "site" / name)
    links = page.evaluate("[...document.querySelectorAll('a, [hreflang]')].map(a => a.getAttribute('href'))")
    assert {"lesson-tr.pdf", "lesson-en.pdf", "lesson-tr-en.pdf", *PAGES} <= set(links)
    for link in links:
        if link.startswith("#"):
            assert page.locator(link).count() == 1, link
        else:
            assert "/" not in link and (either / "site" / link).is_file(), link


def test_no_table_of_the_lesson_scrolls_on_a_phone(lesson, visit):
    for name in ("tr.html", "en.html"):
        boxes = visit(lesson / "site" / name, 360).locator("div.scroll")
        assert boxes.evaluate_all("boxes => boxes.map(box => box.scrollWidth - box.clientWidth)") == [0] * 5


def test_the_slider_follows_the_keyboard_through_every_k(lesson, visit):
    results = json.loads((lesson / "site" / "results.json").read_bytes())
    page = visit(lesson / "site" / "en.html")
    page.locator(".slider input").focus()
    page.keyboard.press("Home")
    points = page.locator("#en-share_accuracy_chart use[style*='--components']").evaluate_all(
        "points => points.map(point => [point.x.baseVal.value, point.y.baseVal.value])"
    )
    for i, row in enumerate(results["first_k"]):
        ahead = row["right"] - results["raw"]["right"]
        assert page.locator(".slider dd").all_inner_texts() == [
            str(row["k"]),
            f"{row['share']:.1%}",
            f"{row['test']:.4f}",
            f"{row['interval']['low']:.3f}–{row['interval']['high']:.3f}",
            f"{-ahead} rows behind",
        ]
        for marker, point in zip(page.locator(".marker").all(), points[i::13], strict=True):
            assert [float(marker.get_attribute(axis)) for axis in ("cx", "cy")] == pytest.approx(
                point, abs=0.1
            )
        page.keyboard.press("ArrowRight")


def test_the_picker_shows_one_component_by_keyboard(lesson, visit):
    loadings = json.loads((lesson / "site" / "results.json").read_bytes())["components"][3]["loadings"]
    page = visit(lesson / "site" / "tr.html")
    page.locator(".picker summary").focus()
    for key in ("Enter", "Tab", "ArrowDown"):
        page.keyboard.press(key)
    table = page.locator(".picker table:visible")
    assert table.locator("caption").inner_text().startswith("c3")
    figures = [cell.replace(",", ".").replace("−", "-") for cell in table.locator("td").all_inner_texts()]
    assert list(map(float, figures)) == pytest.approx(loadings, abs=0.005)
    widths = [bar.bounding_box()["width"] for bar in table.locator(".bar").all()]
    largest = max(map(abs, loadings))
    assert [width / max(widths) for width in widths] == pytest.approx(
        [abs(value) / largest for value in loadings], abs=0.01
    )


def test_without_javascript_the_charts_stand_and_the_switch_works(lesson, visit):
    page = visit(lesson / "site" / "index.html", java_script_enabled=False)
    assert page.locator("svg:visible").count() == 14
    assert page.locator(".slider:visible").count() == 0
    page.check("#only-en")
    assert page.locator("h1:visible").all_inner_texts() == ["Dimensionality Reduction as Features"]


def test_on_a_phone_the_keyboard_reaches_the_other_language(lesson, visit):
    page = visit(lesson / "site" / "index.html", 360)
    assert page.locator("h1:visible").all_inner_texts() == ["Boyut Azaltmanın Öznitelik Rolü"]
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    assert page.locator("h1:visible").all_inner_texts() == ["Dimensionality Reduction as Features"]


def test_side_by_side_each_section_starts_level(lesson, visit):
    tops = [
        heading.bounding_box()["y"] for heading in visit(lesson / "site" / "index.html").locator("h2").all()
    ]
    assert len(tops) == 20
    assert tops[::2] == tops[1::2]


def test_a_printed_page_leaves_out_its_controls(lesson, visit):
    page = visit(lesson / "site" / "en.html")
    page.emulate_media(media="print")
    assert page.locator("nav:visible, input:visible, summary:visible").count() == 0
