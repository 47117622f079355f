"""The brief report stays brief: on paper, and on a phone's first screen."""

import numpy as np
import pdfplumber
import pytest

from build import main
from tests.report.lessons import noise, save

LONG = "Müşteri memnuniyeti değerlendirme anketinin puanı"


def many_classes(folder):
    labels = np.arange(600) % 100
    values = noise(6, 100)[:, labels] + noise(6, 600, seed=2) / 2
    columns = {f"{at} {LONG}": column.round(3) for at, column in enumerate(values)}
    save(folder / "table.csv", columns, [f"{label} {LONG}" for label in labels])


def wide_and_untidy(folder):
    """The longest sections at once: 12 long-named classes, 600 columns, and warnings in and under the box."""
    labels = np.arange(120) % 12
    causes = noise(4, 12)[:, labels] + noise(4, 120, seed=2) / 2
    values = noise(600, 4, seed=3) @ causes + noise(600, 120, seed=4)
    columns = {f"{at} {LONG}": column.round(3) for at, column in enumerate(values)}
    columns |= {"id": range(120), "same": [1] * 120, "copy": labels, "weight": ["n/k", *values[0, 1:]]}
    save(folder / "table.csv", columns, [f"{label} {LONG}" for label in labels])


@pytest.fixture(scope="module", params=[many_classes, wide_and_untidy])
def site(request, once):
    def fill(folder):
        request.param(folder)
        table = "--data", str(folder / "table.csv"), "--target", "y", "--out", str(folder / "site")
        assert main([*table, "--repeats=3", "--models=bayes,lda", "--lang=tr", "--jobs=1", "--quiet"]) == 0

    return once(request.param.__name__, fill) / "site"


def test_it_takes_at_most_six_pages_and_nothing_leaves_them(site):
    with pdfplumber.open(site / "lesson-tr.pdf") as pdf:
        assert len(pdf.pages) <= 6
        assert all(page.extract_words()[-2]["bottom"] > page.height / 2 for page in pdf.pages[:-1])
        assert "Alıştırma" not in "".join(page.extract_text() for page in pdf.pages)
        assert all(letter["x1"] < page.width - 50 for page in pdf.pages for letter in page.chars)


def test_a_phone_shows_the_verdict_and_the_worst_warning_at_once(site, browser):
    with browser.new_context(viewport={"width": 390, "height": 720}) as context:
        page = context.new_page()
        page.goto((site / "tr.html").as_uri())
        worst = page.locator(".caveat, .warnings li").first.bounding_box()
        assert worst["y"] + worst["height"] <= 720
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
