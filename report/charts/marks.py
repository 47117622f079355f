"""Marks for kinds of row, which differ in greyscale too, and their key."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from core.analysis.results import Grid
from core.data.arrays import Floats
from report.charts.canvas import (
    COMPONENTS,
    INK,
    KEPT,
    MUTED,
    PAPER,
    RAW,
    dots,
    fit,
    segments,
    text_width,
    write,
)

RING = "ring"
CROSS = [((-1, -1), (1, 1)), ((-1, 1), (1, -1))]
PLUS = [((-1.2, 0), (1.2, 0)), ((0, -1.2), (0, 1.2))]
TRIANGLE = [((-1.1, -0.9), (1.1, -0.9)), ((1.1, -0.9), (0, 1.1)), ((0, 1.1), (-1.1, -0.9))]
SQUARE = [((-1, -1), (1, -1)), ((1, -1), (1, 1)), ((1, 1), (-1, 1)), ((-1, 1), (-1, -1))]
KINDS = ((None, COMPONENTS), (RING, RAW), (CROSS, KEPT), (TRIANGLE, INK), (PLUS, RAW), (SQUARE, MUTED))
WIDTHS = 2.8, 3.6, 4.4, 5.2, 6.2  # of a cell's mark. Each is drawn as one path.
FEWEST_FOR_WIDEST = 8  # rows
OFF_CENTRE = 0.24  # of a cell
FAINT = 0.45  # the opacity of marks that are all of one kind, so that lines show over them
KEY_LINE = 11


def draw_marks(axes: Axes, points: Floats, kind: int, size: float, alpha: float | None = None) -> None:
    """`points` is (rows, 2), and `size` is a mark's width in points of print."""
    shape, colour = KINDS[kind]
    if shape is None or shape == RING:
        dots(axes, points, colour, size, alpha=alpha, clip_on=False)
        if shape:
            dots(axes, points, PAPER, max(size - 1.4, 0.4 * size), clip_on=False)
        return
    unit = np.array([np.ptp(axes.get_xlim()), np.ptp(axes.get_ylim())]) / axes.bbox.size
    strokes = points[:, None, None] + 0.38 * size * unit * np.array(shape)
    segments(axes, strokes, color=colour, linewidth=0.7, clip_on=False)


def draw_grid(axes: Axes, grid: Grid) -> None:
    """A mark for each cell and kind, larger with its rows. Each kind has its own place within a cell."""
    low, high = np.array([grid.x.low, grid.y.low]), np.array([grid.x.high, grid.y.high])
    kinds, most = len(grid.cells), max(count for cells in grid.cells for _, _, count in cells)
    for kind, cells in enumerate(grid.cells):
        angle = 2 * np.pi * kind / kinds
        within = 0.5 + (OFF_CENTRE if kinds > 1 else 0) * np.array([np.cos(angle), np.sin(angle)])
        places, counts = np.array(cells)[:, :2], np.array(cells)[:, 2]
        points = low + (places + within) * (high - low) / grid.bins
        sizes = np.rint((len(WIDTHS) - 1) * np.sqrt((counts - 1) / max(most - 1, FEWEST_FOR_WIDEST)))
        for size in np.unique(sizes):
            draw_marks(axes, points[sizes == size], kind, WIDTHS[int(size)], FAINT if kinds == 1 else None)


def lay_out_key(names: Sequence[str], width: float) -> list[tuple[float, int, str]]:
    """Each name, as (x, line, text)."""
    entries, x, line = [], 0.0, 0
    for name in (fit(name, width - 12, lines=1) for name in names):
        if x and x + 10 + text_width(name) > width:
            x, line = 0.0, line + 1
        entries.append((x, line, name))
        x += text_width(name) + 20
    return entries


def draw_key(axes: Axes, entries: Sequence[tuple[float, int, str]], top: float) -> None:
    for kind, (x, line, name) in enumerate(entries):
        y = top - (line + 0.5) * KEY_LINE
        draw_marks(axes, axes.transData.inverted().transform([(x + 4, y)]), kind, 5)
        write(axes, x + 10, y, name)
