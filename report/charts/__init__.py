"""The charts. This module is light; matplotlib loads only when one has to be drawn."""

from dataclasses import dataclass

from core.evidence.results import Results
from report.wording.edition import Edition

# The web page's style sheet has a variable of each name, which its dark scheme changes.
PALETTE = {
    "ink": "#1d2126",
    "muted": "#5d646d",
    "rule": "#dcdfe3",
    "paper": "#ffffff",
    "raw": "#b4530c",
    "components": "#15558d",
    "tint": "#b9d1e6",
    "band": "#dfeaf4",
}


@dataclass(frozen=True)
class Chart:
    svg: str
    marks: tuple[tuple[tuple[float, float], ...], ...] = ()  # for the slider: each k's points, in SVG units


@dataclass(frozen=True)
class ChartInputs:
    """All that a language's charts depend on, and so their key in the cache."""

    results: Results
    language: str
    words: dict[str, str]
    names: list[str]
    classes: list[str]


def chart_inputs(edition: Edition) -> ChartInputs:
    words = edition.language.labels.group("chart")
    return ChartInputs(
        edition.results, edition.code, words, edition.context["names"], edition.context["classes"]
    )


def draw_charts(inputs: ChartInputs) -> dict[str, Chart]:
    """Every chart that these results have the figures for."""
    from report.charts import bars, canvas, curves, points

    results = inputs.results
    drawings = {
        "share_accuracy": (curves.share_accuracy, True),
        "alone": (points.alone, True),
        "scatter": (points.scatter, results.scatter),
        "split_usage": (bars.split_usage, True),
        "loadings": (bars.loadings, True),
        "resplits": (curves.resplits, results.resplits),
        "logistic": (curves.logistic, results.logistic),
    }
    with canvas.house_style():
        return {name: draw(inputs) for name, (draw, figures) in drawings.items() if figures}


def standalone(svg: str, font_rule: str) -> bytes:
    """A chart for slides, which carries its typeface."""
    return svg.replace("</style>", font_rule + "</style>", 1).encode()
