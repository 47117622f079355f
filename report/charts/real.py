"""The real tables: wine's biplot, the contest on both, and the digits' components as pictures."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from core.data.table import Floats
from report.charts import Chart, ChartInputs
from report.charts.canvas import (
    COMPONENTS,
    DASHED,
    DOTTED,
    INK,
    KEPT,
    MUTED,
    PAPER,
    RAW,
    RULE,
    dots,
    figure,
    fit,
    footing,
    heading,
    label_ends,
    panel,
    scale,
    segments,
    to_svg,
    write,
)
from report.charts.clouds import ON_PAPER, arrow, note
from report.charts.curves import LEFT, span
from report.typesetting.numbers import Numbers

STRETCH = 8.5  # of the arrows, so that their names stand clear of the points
GAP = 24  # between the two contests, which have a scale each
SHADES = 5  # of a pixel, each drawn as one path


def class_marks(axes: Axes, points: Floats, label: int, unit: float) -> None:
    """Dots, crosses or rings. `unit` is the points of print to one of the axes."""
    if label == 1:
        strokes = np.array([[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]]) * 1.3 / unit
        segments(axes, points[:, None, None] + strokes, color=MUTED, linewidth=0.6)
        return
    dots(axes, points, MUTED, 3.6 if label else 2.8)
    if label:
        dots(axes, points, PAPER, 2.4)


def biplot(inputs: ChartInputs) -> Chart:
    assert inputs.pictures
    wine, words, numbers = inputs.pictures.wine, inputs.words, Numbers(inputs.language)
    (left, right), (bottom, top) = (-4.6, 7) if inputs.is_narrow else (-7.4, 7.9), (-4.1, 5)
    unit = (inputs.width - 20) / (right - left)
    page = figure(inputs, unit * (top - bottom) + 45)
    axes = panel(page, 18, 29, unit * (right - left), unit * (top - bottom))
    scale(axes.xaxis, left, right, numbers.fixed, steps=8)
    scale(axes.yaxis, bottom, top, numbers.fixed, steps=5)
    segments(axes, [((left, 0), (right, 0)), ((0, bottom), (0, top))], color=RULE, linewidth=0.6)
    shares = (words["of_variance"].replace("{share}", numbers.percent(x)) for x in wine.standardised.shares)
    footing(axes, f"c0 ({next(shares)})")
    heading(axes, f"c1 ({next(shares)})", color=MUTED)
    wines_and_arrows(axes, inputs, unit)
    return Chart(to_svg(page))


def wines_and_arrows(axes: Axes, inputs: ChartInputs, unit: float) -> None:
    assert inputs.pictures
    wine, words, top = inputs.pictures.wine, inputs.words, axes.get_ylim()[1]
    data, points = wine.biplot, np.array(wine.biplot.points)
    for label in range(wine.classes):
        class_marks(axes, points[np.array(data.labels) == label], label, unit)

    for name, loadings in data.arrows.items():
        tip, text = STRETCH * np.array(loadings), words[f"wine_{name}"]
        arrow(axes, (0, 0), tip, COMPONENTS, 1.0)
        if tip[0] > 0:
            note(axes, tip, 3, 0, text, color=COMPONENTS, **ON_PAPER)
        elif tip[1] < top / 2:  # it ends among the points, and its name stands above them
            leader = np.array([-0.3, 1.1])
            segments(axes, [tip, tip + leader], color=COMPONENTS, linewidth=0.4)
            note(axes, tip + leader, 5, 5, text, ha="right", color=COMPONENTS)
        else:
            note(axes, tip, -3, 2, text, ha="right", color=COMPONENTS, **ON_PAPER)

    marked, way = points[data.marked], np.array(data.arrows["hue"])
    foot = way * (marked @ way) / (way @ way)
    segments(axes, [marked, foot], color=INK, linewidth=0.8, linestyle=DASHED)
    dots(axes, marked, INK, 5.5)
    note(axes, marked, 6, 0, "A")


def contest(inputs: ChartInputs) -> Chart:
    words, real, numbers = inputs.words, inputs.results.real, Numbers(inputs.language)
    assert real
    page, width = figure(inputs, 146), (span(inputs) - GAP) / 2
    for left, name, table in ((LEFT, "wine", real.wine), (LEFT + width + GAP, "digits", real.digits)):
        axes = panel(page, left, 31, width, 88)
        axes.axhline(table.raw_mean, color=RAW, linestyle=DASHED, linewidth=1.1)
        axes.plot(table.unscaled_mean, color=INK, linestyle=DOTTED, linewidth=1.1)
        axes.plot(table.best_k_mean, "s-", color=KEPT, markersize=3)
        axes.plot(table.first_k_mean, "o-", color=COMPONENTS)
        means = [table.raw_mean, *table.unscaled_mean, *table.best_k_mean, *table.first_k_mean]
        room = max(0.1 * (max(means) - min(means)), 0.02)
        scale(axes.yaxis, min(means) - room, max(means) + room, numbers.fixed, steps=4)
        axes.grid(axis="y")
        axes.set_xticks(range(len(table.ks)), map(numbers.whole, table.ks))
        axes.set_xlim(-0.4, len(table.ks) - 0.8)
        write(axes, left, axes.bbox.y1 + 3, words[name], va="bottom")
    write(page, 0, page.bbox.height - 6, words["mean_accuracy"])
    footing(axes, words["features"], LEFT + span(inputs) / 2)
    ends = [
        (real.digits.raw_mean, words["raw"], RAW),
        (real.digits.unscaled_mean[-1], words["unscaled"], INK),
        (real.digits.best_k_mean[-1], words["kept"], KEPT),
        (real.digits.first_k_mean[-1], words["components"], COMPONENTS),
    ]
    label_ends(axes, ends)
    return Chart(to_svg(page))


def pixels(axes: Axes, values: Sequence[float], side: int, colour: str) -> None:
    """The larger a value, the stronger its square. A negative one has the colour of raw, and a dash."""
    shades = np.rint(SHADES * np.reshape(values, (side, side)) / np.abs(values).max())
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])
    for shade in np.unique(shades[shades != 0]):
        squares = (Path(square + corner, closed=True) for corner in np.argwhere(shade == shades.T))
        style = {"facecolor": colour if shade > 0 else RAW, "alpha": abs(shade) / SHADES, "linewidth": 0}
        axes.add_artist(PathPatch(Path.make_compound_path(*squares), **style))
    if len(negative := np.argwhere(shades.T < 0)):
        dashes = negative[:, None] + np.array([(0.3, 0.5), (0.7, 0.5)])
        segments(axes, dashes, color=PAPER, linewidth=0.7)
    axes.set(xlim=(0, side), ylim=(side, 0), xticks=[], yticks=[])
    axes.spines[:].set(visible=True, color=RULE)


def digits(inputs: ChartInputs) -> Chart:
    assert inputs.pictures
    data, words = inputs.pictures.digits, inputs.words
    pitch = min((inputs.width - 8) / (len(data.examples) + len(data.loadings)), 50)
    size = pitch - 5
    page = figure(inputs, size + 16)
    for i, ink in enumerate(data.examples):
        pixels(panel(page, 1 + i * pitch, 1, size, size), ink, data.side, INK)
    write(page, 1, size + 4, fit(words["digit_rows"], len(data.examples) * pitch, lines=1), va="bottom")
    for i, loadings in enumerate(data.loadings):
        left = 11 + (len(data.examples) + i) * pitch
        pixels(panel(page, left, 1, size, size), loadings, data.side, COMPONENTS)
        write(page, left + size / 2, size + 4, f"c{i}", va="bottom", ha="center", color=COMPONENTS)
    return Chart(to_svg(page))
