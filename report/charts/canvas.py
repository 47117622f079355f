"""What the charts share: style, panels, text fitting and direct labels. Lengths are in points."""

import io
import textwrap
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path
from matplotlib.ticker import MaxNLocator

from report.charts import PALETTE, ChartInputs
from report.charts.svg import SIZE, compact
from report.charts.typefaces import FALLBACK, SANS

INK, MUTED, RULE, PAPER, RAW, COMPONENTS, KEPT, TINT, BAND = PALETTE.values()
LINE, HALF_HEIGHT, DESCENT = 9.6, 2.8, 2  # between baselines, and above and below one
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


def figure(inputs: ChartInputs, height: float) -> Figure:
    return Figure(figsize=(inputs.width / 72, height / 72), dpi=72)


def panel(page: Figure, left: float, bottom: float, width: float, height: float) -> Axes:
    across, up = page.bbox.size
    axes = page.add_axes((left / across, bottom / up, width / across, height / up))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_label_coords(0, 0)  # or matplotlib measures every tick, to place a label that is empty
    return axes


def write(page: Any, x: float, y: float, text: str, va: str = "center", **style: Any) -> None:
    """Text at a place on a figure, or on the figure of a panel.

    Each line is set on its baseline. matplotlib aligns the ink, so a "g" would lift its word.
    """
    across, up = page.figure.bbox.size
    lines = text.split("\n")
    last = y + {"baseline": 0, "bottom": DESCENT, "center": -HALF_HEIGHT - LINE * (len(lines) - 1) / 2}[va]
    for after, line in zip(reversed(range(len(lines))), lines, strict=True):
        page.figure.text(x / across, (last + after * LINE) / up, line, va="baseline", **style)


def stroke(page: Any, points: Sequence[tuple[float, float]], **style: Any) -> None:
    """A line through places on a figure, or on the figure of a panel."""
    page.figure.add_artist(Line2D(*(np.array(points) / page.figure.bbox.size).T, **style))


def segments(axes: Axes, ends: Any, **style: Any) -> None:
    """Lines given as (lines, 2 ends, x and y). As one path they keep the file small and the PDF quick."""
    ends = np.reshape(ends, (-1, 2, 2))
    style.setdefault("solid_capstyle", "round")
    path = np.concatenate([ends, np.full((len(ends), 1, 2), np.nan)], axis=1).reshape(-1, 2)
    axes.plot(*path.T, snap=False, **style)


def dots(axes: Axes, points: Any, colour: str, size: float, **style: Any) -> None:
    """A dot is a very short line with round ends."""
    points = np.reshape(points, (-1, 2))
    segments(
        axes, np.stack([points, points + np.array([1e-3, 0])], axis=1), color=colour, linewidth=size, **style
    )


def heading(axes: Axes, text: str, x: float = 0, **style: Any) -> None:
    write(axes, x, axes.bbox.y1 + 7, text, va="baseline", **style)


def footing(axes: Axes, text: str, x: float | None = None) -> None:
    """The name of the x axis: under its middle, or as near to that as the figure's edges allow."""
    half, middle = text_width(text) / 2 + 1, (axes.bbox.x0 + axes.bbox.x1) / 2 if x is None else x
    middle = min(max(middle, half), axes.figure.bbox.width - half)
    write(axes, middle, axes.bbox.y0 - 24, text, ha="center", color=MUTED)


@cache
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
    """Name lines at their right ends, given as (height, text, colour). A leader joins each to its line."""
    right, top = axes.bbox.x1, min(axes.bbox.y1 + 12, axes.figure.bbox.height)
    ends = ((axes.transData.transform((0, y))[1], text, colour) for y, text, colour in labels)
    ordered = sorted(ends, key=lambda end: round(end[0], 6))
    texts = [fit(text, axes.figure.bbox.width - right - 11) for _, text, _ in ordered]
    places, halves = [y for y, _, _ in ordered], [(text.count("\n") + 1) * 5 + 1 for text in texts]
    for _ in range(30):
        places[0] = max(places[0], axes.bbox.y0 + halves[0] - 6)
        places[-1] = min(places[-1], top - halves[-1])
        for i in range(len(places) - 1):
            push = max(0.0, halves[i] + halves[i + 1] - (places[i + 1] - places[i])) / 2
            places[i], places[i + 1] = places[i] - push, places[i + 1] + push
    for y, text, (end, _, colour) in zip(places, texts, ordered, strict=True):
        stroke(axes, [(right + 1.5, end), (right + 8, y)], color=colour, linewidth=0.5)
        write(axes, right + 10, y, text, color=colour)


def to_svg(page: Figure) -> str:
    output = io.StringIO()
    page.savefig(output, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    return compact(output.getvalue())
