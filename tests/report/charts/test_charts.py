"""What a reader would notice in a chart: words cut off or on top of each other, and the wrong colours."""

import re
from dataclasses import replace
from itertools import combinations, pairwise

import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

from report.charts import NARROW, PALETTE, WIDE, draw_charts
from report.charts.colours import palette
from report.charts.slides import draw_slide_charts
from report.documents.slides import shown_charts
from report.settings import Settings
from report.templating.edition import chart_inputs, make_edition
from tests.report.lessons import hashed, language, noise, save, study_of

pytestmark = pytest.mark.slow


def inputs_of(study, code="en", width=WIDE):
    return chart_inputs(make_edition(study, Settings(), language(code)), width)


def faults_of(page):
    """Words that pass the figure's edge, and pairs that overlap by more than their spacing."""
    page.draw_without_rendering()
    ticks = (
        tick
        for axes in page.axes
        for tick in (*axes.get_xticklabels(), *axes.get_yticklabels())
        if axes.axison
    )
    words = [item for item in (*page.texts, *ticks) if isinstance(item, Text) and item.get_text()]
    boxes = [(item.get_text(), item.get_window_extent().padded(-1.5)) for item in words]
    outside = [
        text for text, box in boxes if not (page.bbox.contains(*box.min) and page.bbox.contains(*box.max))
    ]
    return outside + [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)]


@pytest.fixture
def faults(monkeypatch):
    """Those of each chart that is drawn from now on."""
    found, save_figure = [], Figure.savefig

    def inspected(page, *arguments, **options):
        found.append(faults_of(page))
        save_figure(page, *arguments, **options)

    monkeypatch.setattr(Figure, "savefig", inspected)
    return found


def many_classes(folder):
    values = noise(40, 1500)
    labels = [f"species number {rank // 15}" for rank in (values[0] + values[1]).argsort().argsort()]
    columns = {f"reflectance at {400 + i} nm, corrected": column for i, column in enumerate(values)}
    return {"data": save(folder / "wide.csv", columns, labels), "target": "y", "models": ("tree", "bayes")}


def prices(folder):
    """Long names on arrows that point one way, and a label with many digits."""
    values = noise(1, 300) + noise(8, 300, seed=2) / 3
    columns = {
        f"floor area of storey {i}, in square metres": column.round(3) for i, column in enumerate(values)
    }
    labels = (4e6 + 9e5 * values[0] + 2e5 * noise(1, 300, seed=3)[0]).round()
    return {
        "data": save(folder / "prices.csv", columns, labels),
        "target": "y",
        "models": ("ridge", "pls", "knn"),
    }


def spectra(folder):
    values = noise(120, 3).cumsum(axis=0) @ noise(3, 60, seed=2) + noise(120, 60, seed=3) / 9
    columns = {str(1100 + 10 * i): column.round(3) for i, column in enumerate(values)}
    labels = (values[40] / 1000).round(6)
    return {"data": save(folder / "spectra.csv", columns, labels), "target": "y", "models": ("ridge", "pls")}


@pytest.mark.parametrize(
    "settings",
    [
        lambda _: {},
        lambda _: {"seed": hashed(1), "depth": 1, "drop": ("a_muhur",)},
        many_classes,
        prices,
        spectra,
    ],
    ids=["default", "depth 1 and no seal", "100 classes", "prices", "spectra"],
)
def test_no_word_is_cut_off_or_on_top_of_another(faults, tmp_path, settings):
    study = study_of(repeats=4, **settings(tmp_path))
    for code in ("tr", "en"):
        for width in (WIDE, NARROW):
            draw_charts(inputs_of(study, code, width))
    assert len(faults) >= (36 if study.lesson else 20)
    assert [found for found in faults if found] == []


@pytest.mark.parametrize("code", ["tr", "en"])
def test_no_word_on_a_slide_is_cut_off_or_on_top_of_another(faults, code):
    edition = make_edition(study_of(repeats=4), Settings(), language(code))
    draw_slide_charts(chart_inputs(edition, only=shown_charts(edition)))
    assert len(faults) >= 10
    assert [found for found in faults if found] == []


def test_a_word_with_a_tail_keeps_its_rows_baseline():
    words = ["ooo", "ggg", "İİİ", "Şşy"] * 4
    svg = draw_charts(replace(inputs_of(study_of()), names=words[:13], only=("loadings",)))["loadings"].svg
    rows = [float(y) for y, word in re.findall(r' y="([\d.]+)">([^<]*)<', svg) if word in words]
    steps = [below - above for above, below in pairwise(rows)]
    assert len(rows) == 13 and max(steps) - min(steps) < 0.05


def test_the_check_finds_both_faults():
    page = Figure(figsize=(1, 1), dpi=72)
    for x, text in ((0.1, "one"), (0.15, "two"), (0.9, "edge")):
        page.text(x, 0.5, text)
    assert faults_of(page) == ["edge", ("one", "two")]


@pytest.mark.parametrize("width", [WIDE, NARROW])
def test_the_accent_reaches_both_widths_and_leaves_a_name_alone(width):
    inputs = inputs_of(study_of(), width=width)
    blue, green = PALETTE["components"], palette("#00664f")["components"]
    chart = draw_charts(replace(inputs, accent="#00664f", names=[blue] * 13, only=("loadings",)))["loadings"]
    assert f"fill: {green}" in chart.svg and f"fill: {blue}" not in chart.svg and f">{blue}<" in chart.svg
