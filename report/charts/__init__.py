"""The charts. This module is light; matplotlib loads only when one has to be drawn."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from core.evidence.pictures import Pictures
from core.evidence.results import Results
from report.settings import Settings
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


# In points. The first serves the handout, a column of the parallel PDF and a wide screen.
WIDE, NARROW = 336, 240


@dataclass(frozen=True)
class Chart:
    svg: str
    marks: tuple[tuple[tuple[float, float], ...], ...] = ()  # for the slider: each k's points, in SVG units
    narrow: "Chart | None" = None  # the same, laid out for a phone


@dataclass(frozen=True)
class ChartInputs:
    """All that a language's charts depend on, and so their key in the cache."""

    results: Results
    pictures: Pictures | None
    language: str
    words: dict[str, str]
    names: list[str]
    classes: list[str]
    cloud_names: list[str]
    accent: str | None = None
    for_phones: bool = False  # draw each chart narrow too
    width: int = WIDE

    @property
    def is_narrow(self) -> bool:
        return self.width < WIDE


def chart_inputs(edition: Edition, settings: Settings | None = None) -> ChartInputs:
    context, labels = edition.context, edition.language.labels
    pictures, display = context.get("p"), labels.group("column") | context["display"]
    return ChartInputs(
        edition.results,
        pictures,
        edition.code,
        labels.group("chart"),
        context["names"],
        context["classes"],
        [display[name] for name in pictures.cloud.columns] if pictures else [],
        settings.accent if settings else None,
        for_phones=settings is not None and "html" in settings.format,
    )


def draw_charts(inputs: ChartInputs) -> dict[str, Chart]:
    """Every chart that these results have the figures for."""
    from report.charts import bars, canvas, clouds, curves, intervals, scatter

    results, pictures = inputs.results, inputs.pictures
    drawings = {
        "cloud": (clouds.cloud, pictures),
        "share_accuracy": (curves.share_accuracy, True),
        "turn": (clouds.turn, pictures),
        "alone": (intervals.alone, True),
        "scatter": (scatter.subscribers if pictures else scatter.counts, results.scatter),
        "split_usage": (bars.split_usage, True),
        "loadings": (bars.loadings, True),
        "steps": (intervals.steps, results.verdict),
        "copies": (curves.copies, results.copies),
        "resplits": (curves.resplits, results.resplits),
        "logistic": (curves.logistic, results.logistic),
    }

    def both_widths(draw: Callable[[ChartInputs], Chart]) -> Chart:
        narrow = draw(replace(inputs, width=NARROW)) if inputs.for_phones else None
        return replace(draw(inputs), narrow=narrow)

    with canvas.house_style():
        return {name: both_widths(draw) for name, (draw, figures) in drawings.items() if figures}


def standalone(svg: str, font_rule: str) -> bytes:
    """A chart for slides, which carries its typeface."""
    return svg.replace("</style>", font_rule + "</style>", 1).encode()
