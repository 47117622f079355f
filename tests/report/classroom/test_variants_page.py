"""variants/index.html, where a student goes from their code to their files."""

import os
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from tests.report.classroom.classes import rows

pytestmark = pytest.mark.slow

PAGE = Path("site/variants/index.html")


def soup(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def test_it_takes_the_lessons_language_and_each_leads_to_the_other(issue, build):
    issue(["101"], "--lang", "tr,en")
    assert "Ödev" in soup(PAGE).text and not soup(PAGE).select('a[href="../index.html"]')
    build("--format", "html")
    page = soup(PAGE)
    assert {tag["lang"] for tag in page.select("[lang]")} == {"en"}
    assert set(page.main.text).isdisjoint("çğıöşüÖ") and page.select('a[href="../index.html"]')
    assert soup(Path("site/index.html")).select('header a[href="variants/index.html"]')


def test_a_student_finds_their_code_on_a_phone(issue, browser):
    axe = os.environ.get("AXE_JS") or pytest.skip("AXE_JS does not name axe.min.js; .ci/run installs it")
    issue(["101", "102"], "--lang", "tr,en")
    own, other = (row.code for row in rows().values())
    page = browser.new_page(viewport={"width": 360, "height": 700})
    page.goto(PAGE.resolve().as_uri())
    page.evaluate(Path(axe).read_text(encoding="utf-8"))
    assert page.evaluate("axe.run().then(found => found.violations.map(item => item.id))") == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.fill("input", f" {own[:4]} {own[4:]}".lower())
    page.locator(f"#{other}").wait_for(state="hidden")
    assert page.locator(f'#{own} a[href="{own}.csv"]').first.is_visible()
    page.fill("input", "VAAAAAAA")
    page.locator("#none").wait_for()
    assert page.locator("section:visible").count() == 0
