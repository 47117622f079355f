"""Charts of points: the components alone, and the rows on c0 and c1."""

from collections.abc import Sequence
from math import ceil, sqrt

import numpy as np
from matplotlib.axes import Axes
from matplotlib.transforms import Bbox

from core.evidence.results import Scatter
from report.charts import Chart, ChartInputs
from report.charts.canvas import (
    COMPONENTS,
    INK,
    MUTED,
    PAPER,
    WIDTH,
    figure,
    fit,
    footing,
    heading,
    label_ends,
    panel,
    scale,
    text_width,
    to_svg,
    write,
)
from report.charts.curves import LEFT, SPAN, accuracy_axis, reference_lines
from report.wording.facts import gather_facts
from report.wording.numbers import Numbers

DOT_SIZES = 6


def name_points(axes: Axes, points: Sequence[tuple[str, float, float]], lines: Sequence[float]) -> None:
    """Name each point on a free side, clear of the lines if it can be. In a crowd, some go unnamed."""
    places = axes.transData.transform([point[1:] for point in points])
    heights = [axes.transData.transform((0, line))[1] for line in lines]
    taken = [Bbox.from_bounds(x - 2, y - 2, 4, 4) for x, y in places]
    for (name, _, _), (x, y) in zip(points, places, strict=True):
        width = text_width(name)
        aside = width / 2 + 4
        sides = ((0, 8), (0, -8), (aside, 0), (-aside, 0), (aside, 7), (-aside, 7), (aside, -7), (-aside, -7))
        boxes = (Bbox.from_bounds(x + dx - width / 2 - 1, y + dy - 4, width + 2, 8) for dx, dy in sides)
        free = [
            box
            for box in boxes
            if not box.count_overlaps(taken) and box.x0 > axes.bbox.x0 and box.y0 > axes.bbox.y0
        ]
        if free:
            box = min(free, key=lambda box: any(box.y0 < height < box.y1 for height in heights))
            taken.append(box)
            write(
                axes, (box.x0 + box.x1) / 2, box.y0 + 1.5, name, ha="center", va="baseline", color=COMPONENTS
            )


def alone(inputs: ChartInputs) -> Chart:
    results, facts, numbers = inputs.results, gather_facts(inputs.results), Numbers(inputs.language)
    parts = sorted(facts.alone, key=lambda part: part not in (facts.largest, facts.strongest))
    shares, accuracies = [part.share for part in parts], [part.test for part in parts]
    page = figure(156)
    axes = panel(page, LEFT, 31, SPAN, 109)
    axes.plot(shares, accuracies, "o", color=COMPONENTS, markersize=4.2, zorder=3, clip_on=False)
    accuracy_axis(axes, inputs, [*accuracies, results.raw.test, results.baseline])
    scale(
        axes.xaxis,
        0,
        1.1 * max(shares),
        lambda tick, places: numbers.percent(tick, max(0, places - 2)),
        steps=5,
    )
    heading(axes, inputs.words["accuracy_alone"])
    footing(axes, inputs.words["share"])
    label_ends(axes, reference_lines(axes, inputs))
    name_points(
        axes,
        [(f"c{part.index}", part.share, part.test) for part in parts],
        [results.raw.test, results.baseline],
    )
    return Chart(to_svg(page))


def dots(axes: Axes, grid: Scatter, cells: Sequence[tuple[int, int, int]], colour: str) -> None:
    """A dot a cell, larger with its rows. Round-ended strokes in one path keep the PDF quick."""
    columns, rows, counts = np.array(cells).T
    x = grid.x.low + (columns + 0.5) * (grid.x.high - grid.x.low) / grid.bins
    y = grid.y.low + (rows + 0.5) * (grid.y.high - grid.y.low) / grid.bins
    sizes = np.ceil(DOT_SIZES * counts / max(counts.max(), DOT_SIZES))
    for size in np.unique(sizes):
        strokes = np.column_stack([x, y, x + 1e-3, y, x * np.nan, y])[sizes == size].reshape(-1, 2)
        width = 1.15 * min(axes.bbox.size) / grid.bins * sqrt(size / DOT_SIZES)
        axes.plot(*strokes.T, color=colour, linewidth=width, solid_capstyle="round", snap=False)


def scatter(inputs: ChartInputs) -> Chart:
    grid, numbers = inputs.results.scatter, Numbers(inputs.language)
    assert grid
    across = 2 if len(grid.groups) in (1, 2, 4) else 3
    down, width = ceil(len(grid.groups) / across), (WIDTH - LEFT) / across - 10
    names = [
        inputs.classes[group[0]] if len(group) == 1 else inputs.words["other_classes"]
        for group in grid.groups
    ]
    titles = [fit(name, width) for name in names]
    height = 104 if down == 1 else 78
    pitch = height + 8 + 10 * max(title.count("\n") + 1 for title in titles)
    page = figure(31 + down * pitch)
    for i, (title, cells, mean) in enumerate(zip(titles, grid.cells, grid.means, strict=True)):
        row, column = divmod(i, across)
        axes = panel(page, LEFT + column * (width + 10), 31 + (down - 1 - row) * pitch, width, height)
        dots(axes, grid, cells, COMPONENTS)
        if mean:
            axes.plot(*mean, "P", color=INK, markersize=9, markeredgecolor=PAPER, markeredgewidth=1.1)
        scale(axes.xaxis, grid.x.low, grid.x.high, numbers.fixed, steps=5)
        scale(axes.yaxis, grid.y.low, grid.y.high, numbers.fixed)
        axes.grid()
        axes.tick_params(labelleft=column == 0, labelbottom=row == down - 1)
        write(axes, axes.bbox.x0, axes.bbox.y1 + 3, title, va="bottom")
        if row == down - 1:
            footing(axes, "c0")
        if column == 0:
            write(axes, 0, axes.bbox.y0 + height / 2, "c1", color=MUTED)
    return Chart(to_svg(page))
