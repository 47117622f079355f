"""The charts. This module is light; matplotlib loads only when one has to be drawn."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from core.analysis.results import Analysis
from core.lesson.pictures import Pictures
from core.lesson.results import Results
from report.charts.colours import palette
from report.conclusions.decision import gather_decision
from report.conclusions.shape import gather_shape

# Charts are drawn in these colours, and then given the accent's.
PALETTE = palette(None)
# In points. The first serves the handout, a column of the parallel PDF and a wide screen.
WIDE, NARROW = 336, 240


@dataclass(frozen=True)
class Chart:
    svg: str
    points_by_k: tuple[tuple[tuple[float, float], ...], ...] = ()  # for the slider to ring, in SVG units
    narrow: "Chart | None" = None  # the same, laid out for a phone


@dataclass(frozen=True)
class ChartInputs:
    """All that a language's charts depend on, and so their key in the cache."""

    tree: Results | None
    pictures: Pictures | None
    language: str  # as Numbers takes it
    words: dict[str, str]
    names: list[str]
    classes: list[str]
    display: dict[str, str]  # what to call a column, by its name in the file
    accent: str | None = None
    width: int = WIDE
    only: tuple[str, ...] | None = None  # the charts to draw; None for all
    analysis: Analysis | None = None
    features: list[str] = field(default_factory=list)  # as `names`, for the analysis's columns

    @property
    def results(self) -> Results:
        """For a chart that is known to be of the tree."""
        assert self.tree
        return self.tree

    @property
    def analysed(self) -> Analysis:
        """For a chart that is known to be of the analysis."""
        assert self.analysis
        return self.analysis

    @property
    def is_narrow(self) -> bool:
        return self.width < WIDE


# By a chart's name: what draws it, and the figures that it needs. Without them it is not drawn.
Drawings = dict[str, tuple[Callable[[ChartInputs], Chart], object]]


def with_accent(chart: Chart, accent: str | None) -> Chart:
    colours = dict(zip(PALETTE.values(), palette(accent).values(), strict=True))

    def recolour(style: re.Match[str]) -> str:
        return re.sub(r"#[0-9a-f]{6}", lambda colour: colours.get(colour[0], colour[0]), style[0])

    # Only tags change: the text between them may be a user's.
    return replace(chart, svg=re.sub(r"<[^>]* style=[^>]*>", recolour, chart.svg)) if accent else chart


def load_matplotlib() -> None:
    import report.charts.canvas  # noqa: F401


def of_the_lesson(results: Results, pictures: Pictures | None) -> Drawings:
    from report.charts import bars, clouds, curves, diagrams, intervals, real, scatter

    return {
        "choice": (diagrams.choice, pictures),
        "tree": (diagrams.tree, pictures),
        "rebuilt": (bars.rebuilt, pictures and pictures.rebuilt),
        "keep": (curves.keep, results.rivals),
        "cloud": (clouds.cloud, pictures),
        "share_accuracy": (curves.share_accuracy, True),
        "turn": (clouds.turn, pictures),
        "alone": (intervals.alone, True),
        "scatter": (scatter.subscribers if pictures else scatter.counts, results.scatter),
        "split_usage": (bars.split_usage, True),
        "loadings": (bars.loadings, True),
        "steps": (intervals.steps, results.verdict),
        "copies": (curves.copies, results.copies),
        "biplot": (real.biplot, pictures),
        "contest": (real.contest, results.real),
        "digits": (real.digits, pictures),
        "resplits": (curves.resplits, results.resplits),
        "logistic": (curves.logistic, results.logistic),
    }


def of_the_analysis(analysis: Analysis) -> Drawings:
    from report.charts import errors, models, scores, shape

    found, table = gather_decision(analysis), gather_shape(analysis)
    return {
        "table_scree": (shape.scree, table.bars > 1),
        "table_scores": (scores.counted, analysis.structure.scores),
        "series": (shape.series, table.series and table.parts),
        "against_k": (models.against_k, found and found.curves),
        "models": (models.models, found and found.best.ks),
        "fewer": (models.fewer, found and found.ks[1:]),
        "errors": (errors.errors, analysis.winner and analysis.winner.errors),
    }


def draw_charts(inputs: ChartInputs) -> dict[str, Chart]:
    """Every chart that these results have the figures for."""
    from report.charts import canvas

    drawings = of_the_lesson(inputs.tree, inputs.pictures) if inputs.tree else {}
    drawings |= of_the_analysis(inputs.analysis) if inputs.analysis else {}
    wanted = drawings if inputs.only is None else inputs.only
    with canvas.house_style():
        drawn = {
            name: draw(inputs) for name, (draw, figures) in drawings.items() if figures and name in wanted
        }
    return {name: with_accent(chart, inputs.accent) for name, chart in drawn.items()}


def both_widths(wide: Mapping[str, Chart], narrow: Mapping[str, Chart]) -> dict[str, Chart]:
    return {name: replace(chart, narrow=narrow[name]) for name, chart in wide.items()}


def standalone(svg: str, font_rule: str) -> bytes:
    """A chart as a file of its own, which carries its typeface."""
    return svg.replace("</style>", font_rule + "</style>", 1).encode()
