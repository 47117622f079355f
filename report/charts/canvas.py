"""What the charts share: style, panels, text fitting and direct labels. Lengths are in points."""

import io
import textwrap
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.textpath import text_to_path
from matplotlib.ticker import MaxNLocator

from report.charts import PALETTE
from report.charts.typefaces import FALLBACK, SANS

# One width serves the handout, a column of the parallel PDF and a phone.
WIDTH = 336
SIZE = 9
INK, MUTED, RULE, PAPER, RAW, COMPONENTS, TINT, BAND = PALETTE.values()
DASHED, DOTTED = (0, (4, 2)), (0, (1, 2))

STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "pca-lesson",
    "text.parse_math": False,
    "text.color": INK,
    "font.family": [SANS.family, FALLBACK.family, "sans-serif"],
    "font.size": SIZE,
    "figure.facecolor": PAPER,
    "axes.facecolor": "none",
    "axes.edgecolor": MUTED,
    "axes.linewidth": 0.6,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "grid.color": RULE,
    "grid.linewidth": 0.5,
    "lines.linewidth": 1.4,
    "lines.markersize": 3.6,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.major.size": 2.5,
    "xtick.major.width": 0.6,
    "ytick.major.size": 0,
}


@cache
def register_font() -> None:
    """Ours alone, so that another version of it on this machine cannot move the text."""
    fontManager.ttflist[:] = [font for font in fontManager.ttflist if font.name != SANS.family]
    fontManager.addfont(SANS.path)


@contextmanager
def house_style() -> Iterator[None]:
    register_font()
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()  # a user's matplotlibrc must not change the bytes
        matplotlib.rcParams.update(STYLE)
        # Text stays text in the SVG, so the reader's own fonts draw what ours lack.
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        yield


def figure(height: float) -> Figure:
    return Figure(figsize=(WIDTH / 72, height / 72), dpi=72)


def panel(page: Figure, left: float, bottom: float, width: float, height: float) -> Axes:
    return page.add_axes((left / WIDTH, bottom / page.bbox.height, width / WIDTH, height / page.bbox.height))


def write(page: Any, x: float, y: float, text: str, **style: Any) -> None:
    """Text at a place on a figure, or on the figure of a panel."""
    whole = page.figure
    whole.text(x / WIDTH, y / whole.bbox.height, text, **{"va": "center", "linespacing": 1.0} | style)


def heading(axes: Axes, text: str, x: float = 0, **style: Any) -> None:
    write(axes, x, axes.bbox.y1 + 7, text, va="baseline", **style)


def footing(axes: Axes, text: str) -> None:
    write(axes, (axes.bbox.x0 + axes.bbox.x1) / 2, axes.bbox.y0 - 24, text, ha="center", color=MUTED)


def text_width(text: str) -> float:
    font = FontProperties(size=SIZE)
    return max(text_to_path.get_text_width_height_descent(line, font, False)[0] for line in text.split("\n"))


def fit(text: str, width: float, lines: int = 3) -> str:
    """The text wrapped to a width. If too long it loses its middle, as names often differ at the end."""
    for letters in range(min(len(text), int(width / 3.6)), 1, -1):
        parts = textwrap.wrap(text, letters)
        if len(parts) > lines:
            parts = [*parts[: lines - 1], "…" + text[-letters + 1 :]]
        if text_width(wrapped := "\n".join(parts)) <= width:
            return wrapped
    return text


def scale(axis: Axis, low: float, high: float, word: Callable[[float, int], str], steps: int = 4) -> None:
    """Round ticks between the two ends, each with the places that their step needs."""
    ticks = [
        tick for tick in MaxNLocator(steps, steps=[1, 2, 5, 10]).tick_values(low, high) if low <= tick <= high
    ]
    places = next(n for n in range(9) if all(abs(round(tick, n) - tick) < 1e-10 for tick in ticks))
    axis.set_ticks(ticks, [word(tick, places) for tick in ticks])
    (axis.axes.set_xlim if axis is axis.axes.xaxis else axis.axes.set_ylim)(low, high)


def label_ends(axes: Axes, labels: Sequence[tuple[float, str, str]]) -> None:
    """Name lines at their right ends, given as (height, text, colour), parting names that would meet."""
    ordered = sorted((axes.transData.transform((0, y))[1], text, colour) for y, text, colour in labels)
    texts = [fit(text, WIDTH - axes.bbox.x1 - 6) for _, text, _ in ordered]
    places, halves = [y for y, _, _ in ordered], [(text.count("\n") + 1) * 5 + 1 for text in texts]
    for _ in range(30):
        places[0] = max(places[0], axes.bbox.y0 + halves[0] - 6)
        places[-1] = min(places[-1], axes.bbox.y1 - halves[-1] + 12)
        for i in range(len(places) - 1):
            push = max(0.0, halves[i] + halves[i + 1] - (places[i + 1] - places[i])) / 2
            places[i], places[i + 1] = places[i] - push, places[i + 1] + push
    for y, text, (_, _, colour) in zip(places, texts, ordered, strict=True):
        write(axes, axes.bbox.x1 + 5, y, text, color=colour)


def to_svg(page: Figure) -> str:
    output = io.StringIO()
    page.savefig(output, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    text = output.getvalue()
    return text[text.index("<svg") :]
