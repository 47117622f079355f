"""The scores plot: rows on the first two components, with arrows for the strongest columns."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from core.analysis.results import Analysis, Scores
from core.analysis.rows import RowFigures
from core.data.arrays import Floats
from core.scoring.intervals import Interval
from report.charts import Chart, ChartInputs
from report.charts.canvas import (
    INK,
    MUTED,
    RULE,
    dots,
    figure,
    fit,
    footing,
    heading,
    panel,
    scale,
    segments,
    stroke,
    text_width,
    to_svg,
    write,
)
from report.charts.clouds import ON_PAPER
from report.charts.curves import LEFT
from report.charts.marks import FAINT, KEY_LINE, draw_grid, draw_key, draw_marks, lay_out_key
from report.conclusions.shape import gather_shape
from report.typesetting.numbers import Numbers

HEIGHT = 164  # of the panel
LONGEST = 0.86  # arrow, as a part of the way to the panel's edge
NUDGES = 0, 11, -11, 22, -22, 33, -33, 44, -44, 55, -55  # up, of a name that has no room at its place


def component_name(inputs: ChartInputs, number: int) -> str:
    return inputs.words["pc"].replace("{number}", str(number))


def axis_title(inputs: ChartInputs, analysis: Analysis, number: int) -> str:
    share = Numbers(inputs.language).percent(analysis.structure.shares[number - 1])
    return f"{component_name(inputs, number)} ({inputs.words['of_variance'].replace('{share}', share)})"


def kind_names(inputs: ChartInputs, analysis: Analysis, scores: Scores) -> list[str]:
    """The classes, or the bands of a number."""
    words = inputs.words
    if scores.groups:
        return [words["other_classes"] if group[1:] else inputs.classes[group[0]] for group in scores.groups]
    if not scores.cuts:
        return []
    cuts = list(map(Numbers(inputs.language).exact, scores.cuts))
    label = fit(inputs.display[analysis.target or ""], 90, lines=1)
    return [
        f"{label}: {words['below'].replace('{high}', cuts[0])}",
        *(words["between"].replace("{low}", low).replace("{high}", high) for low, high in pairwise(cuts)),
        words["from"].replace("{low}", cuts[-1]),
    ]


def scores_panel(inputs: ChartInputs, x: Interval, y: Interval, height: float) -> tuple[Figure, Axes]:
    analysis, numbers = inputs.analysed, Numbers(inputs.language)
    assert analysis.structure.scores
    key = lay_out_key(kind_names(inputs, analysis, analysis.structure.scores), inputs.width)
    above = 17 + (4 + KEY_LINE * (key[-1][1] + 1) if key else 0)
    page = figure(inputs, 31 + height + above)
    axes = panel(page, LEFT, 31, inputs.width - LEFT - 8, height)
    scale(axes.xaxis, x.low, x.high, numbers.fixed, steps=7)
    scale(axes.yaxis, y.low, y.high, numbers.fixed, steps=6)
    segments(axes, [((x.low, 0), (x.high, 0)), ((0, y.low), (0, y.high))], color=RULE, linewidth=0.6)
    footing(axes, axis_title(inputs, analysis, 1))
    heading(axes, axis_title(inputs, analysis, 2), color=MUTED)
    draw_key(axes, key, page.bbox.height)
    return page, axes


def arrow_tips(axes: Axes, loadings: Floats) -> Floats:
    """In points of print, for loadings shaped (columns, 2).

    The two axes have unlike scales. Dividing by them keeps the rule that a row which lies further along an
    arrow is higher in that column.
    """
    centre = axes.transData.transform((0, 0))
    ways = loadings / (axes.transData.transform((1, 1)) - centre)
    room = np.where(ways > 0, axes.bbox.max - centre, centre - axes.bbox.min)
    tips: Floats = centre + LONGEST * ways / (np.abs(ways) / np.maximum(room, 20)).max()
    return tips


def free_place(axes: Axes, tip: Floats, text: str, taken: Sequence[Bbox]) -> Bbox:
    """Beyond the tip, or else as near to it as the panel and the other names allow."""
    width, outward = text_width(text), tip[0] >= axes.transData.transform((0, 0))[0]
    left = tip[0] + 3 if outward else tip[0] - 3 - width
    left = min(max(left, axes.bbox.x0 + 1), axes.figure.bbox.width - width - 1)
    boxes = [Bbox.from_bounds(left, tip[1] + nudge - 5, width, 10) for nudge in NUDGES]
    inside = [box for box in boxes if axes.bbox.y0 <= box.y0 and box.y1 <= axes.bbox.y1 + 4]
    return min(inside or boxes, key=lambda box: box.count_overlaps(taken))


def name_points(axes: Axes, points: Floats, names: Sequence[str]) -> None:
    """`points` are in points of print. A name that had to move is joined to its own."""
    taken = [Bbox.from_bounds(x - 1.5, y - 1.5, 3, 3) for x, y in points]
    for point, name in zip(points, names, strict=True):
        taken.append(box := free_place(axes, point, name, taken))
        nearest = np.clip(point, box.min, box.max)
        if np.hypot(*(nearest - point)) > 5:
            stroke(axes, [tuple(point), tuple(nearest)], color=MUTED, linewidth=0.4)
        write(axes, box.x0, box.y0 + 5, name, **ON_PAPER)


def draw_arrows(axes: Axes, inputs: ChartInputs) -> None:
    if not (columns := list(gather_shape(inputs.analysed).arrows)):
        return
    loadings = np.array(inputs.analysed.structure.loadings[:2])[:, columns].T
    centre, tips = axes.transData.transform((0, 0)), arrow_tips(axes, loadings)
    for tip in tips:
        barb = 4.4 * (centre - tip) / max(float(np.hypot(*(centre - tip))), 4.4)
        side = 0.45 * np.array([-barb[1], barb[0]])
        path = centre, tip, tip + barb + side, tip, tip + barb - side
        stroke(axes, list(map(tuple, path)), color=INK, linewidth=0.8)
    name_points(axes, tips, [fit(inputs.features[column], inputs.width / 3, lines=1) for column in columns])


def counted(inputs: ChartInputs) -> Chart:
    """For the site, which holds no row."""
    scores = inputs.analysed.structure.scores
    assert scores
    page, axes = scores_panel(inputs, scores.grid.x, scores.grid.y, HEIGHT)
    draw_grid(axes, scores.grid)
    draw_arrows(axes, inputs)
    return Chart(to_svg(page))


def every_row(inputs: ChartInputs, rows: RowFigures) -> Chart:
    """For the private folder. The unusual rows have their numbers."""
    points = rows.scores[:2].T
    room = 0.05 * np.ptp(points, axis=0)
    x, y = map(Interval, points.min(axis=0) - room, points.max(axis=0) + room)
    page, axes = scores_panel(inputs, x, y, 0.7 * inputs.width)
    size = float(np.clip(90 / np.sqrt(len(points)), 1.2, 4.5))
    if (others := ~np.any(rows.kinds, axis=0)).any():  # of a class too small to be named
        dots(axes, points[others], MUTED, size)
    for kind, members in enumerate(rows.kinds):
        draw_marks(axes, points[members], kind, size, None if rows.kinds[1:] else FAINT)
    draw_arrows(axes, inputs)
    named = np.flatnonzero(np.isin(rows.numbers, gather_shape(inputs.analysed).unusual))
    if len(named):
        name_points(axes, axes.transData.transform(points[named]), list(map(str, rows.numbers[named])))
    return Chart(to_svg(page))
