"""The training rows on c0 and c1: subscribers one by one, and a user's rows counted on a grid."""

from collections.abc import Sequence
from math import ceil, sqrt

import numpy as np
from matplotlib.axes import Axes

from core.lesson.results import Scatter
from report.charts import Chart, ChartInputs
from report.charts.canvas import (
    COMPONENTS,
    INK,
    MUTED,
    PAPER,
    dots,
    figure,
    fit,
    footing,
    panel,
    scale,
    stroke,
    text_width,
    to_svg,
    write,
)
from report.charts.clouds import FAINT, two_classes
from report.charts.curves import LEFT
from report.typesetting.numbers import Numbers

DOT_SIZES = 6


def subscribers(inputs: ChartInputs) -> Chart:
    pictures, numbers = inputs.pictures, Numbers(inputs.language)
    assert pictures
    points = np.array(pictures.scores)
    page = figure(inputs, 150)
    axes = panel(page, LEFT, 31, inputs.width - LEFT - 4, 103)
    two_classes(axes, pictures.scores, pictures.labels)
    for axis, values in zip((axes.xaxis, axes.yaxis), points.T, strict=True):
        scale(axis, values.min() - 0.2, values.max() + 0.2, numbers.fixed, steps=6)
    axes.grid()
    footing(axes, "c0")
    write(axes, 0, axes.bbox.y0 + axes.bbox.height / 2, "c1", color=MUTED)
    x, y = LEFT + 2.0, axes.bbox.y1 + 9
    for name, style in (
        (inputs.classes[1], {"color": INK}),
        (inputs.classes[0], {"color": MUTED, "alpha": FAINT}),
    ):
        stroke(axes, [(x, y), (x + 0.1, y)], linewidth=4, solid_capstyle="round", **style)
        write(axes, x + 5, y, name := fit(name, inputs.width / 2 - LEFT, lines=1))
        x += text_width(name) + 20
    return Chart(to_svg(page))


def cell_dots(axes: Axes, grid: Scatter, cells: Sequence[tuple[int, int, int]]) -> None:
    """A dot a cell, larger with its rows."""
    columns, rows, counts = np.array(cells).T
    x = grid.x.low + (columns + 0.5) * (grid.x.high - grid.x.low) / grid.bins
    y = grid.y.low + (rows + 0.5) * (grid.y.high - grid.y.low) / grid.bins
    sizes = np.ceil(DOT_SIZES * counts / max(counts.max(), DOT_SIZES))
    for size in np.unique(sizes):
        width = 1.15 * min(axes.bbox.size) / grid.bins * sqrt(size / DOT_SIZES)
        dots(axes, np.column_stack([x, y])[sizes == size], COMPONENTS, width)


def panel_title(group: Sequence[int], inputs: ChartInputs) -> str:
    if len(group) > 1:
        return inputs.words["other_classes"]
    return inputs.words["class"].replace("{name}", inputs.classes[group[0]])


def counts(inputs: ChartInputs) -> Chart:
    grid, numbers = inputs.results.scatter, Numbers(inputs.language)
    assert grid
    across = 2 if inputs.is_narrow or len(grid.groups) in (1, 2, 4) else 3
    down, width = ceil(len(grid.groups) / across), (inputs.width - LEFT) / across - 10
    titles = [fit(panel_title(group, inputs), width) for group in grid.groups]
    height = 104 if down == 1 else 78
    pitch = height + 8 + 10 * max(title.count("\n") + 1 for title in titles)
    note = fit(inputs.words["grid_note"], inputs.width)
    foot = 45 + 10 * note.count("\n")
    page = figure(inputs, foot + down * pitch)
    write(page, 0, 1, note, va="bottom", color=MUTED)
    for i, (title, cells, mean) in enumerate(zip(titles, grid.cells, grid.means, strict=True)):
        row, column = divmod(i, across)
        axes = panel(page, LEFT + column * (width + 10), foot + (down - 1 - row) * pitch, width, height)
        cell_dots(axes, grid, cells)
        if mean:
            axes.plot(*mean, "P", color=INK, markersize=9, markeredgecolor=PAPER, markeredgewidth=1.1)
        scale(axes.xaxis, grid.x.low, grid.x.high, numbers.fixed)
        scale(axes.yaxis, grid.y.low, grid.y.high, numbers.fixed)
        axes.grid()
        axes.tick_params(labelleft=column == 0, labelbottom=row == down - 1)
        write(axes, axes.bbox.x0, axes.bbox.y1 + 3, title, va="bottom")
        if row == down - 1:
            footing(axes, "c0")
        if column == 0:
            write(axes, 0, axes.bbox.y0 + height / 2, "c1", color=MUTED)
    return Chart(to_svg(page))
