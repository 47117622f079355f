"""Two columns as a cloud of points: what a component is, and what a turn does to a tree."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from core.lesson.pictures.regions import Point
from core.lesson.pictures.turn import COLUMN_AXES, TreeMap
from report.charts import Chart, ChartInputs
from report.charts.canvas import (
    COMPONENTS,
    DASHED,
    INK,
    MUTED,
    PAPER,
    RAW,
    RULE,
    TINT,
    dots,
    figure,
    fit,
    footing,
    heading,
    panel,
    scale,
    segments,
    to_svg,
    write,
)
from report.typesetting.numbers import Numbers

NAMES = "uv"  # of two columns' components; c0 and c1 are the whole table's
FAINT = 0.48  # the opacity of points in the background
ON_PAPER: dict[str, Any] = {"bbox": {"facecolor": PAPER, "edgecolor": "none", "pad": 0.5}}
REACH = 2.4  # of the made-up cloud's panels, up and down from its centre


def two_classes(axes: Axes, points: Sequence[Point], labels: Sequence[int], size: float = 2.7) -> None:
    places, ones = np.array(points), np.array(labels) == 1
    dots(axes, places[~ones], MUTED, size, alpha=FAINT)
    dots(axes, places[ones], INK, size)


def note(axes: Axes, at: Any, dx: float, dy: float, text: str, **style: Any) -> None:
    x, y = axes.transData.transform(at)
    write(axes, x + dx, y + dy, text, **style)


def arrow(axes: Axes, start: Any, end: Any, colour: str, width: float) -> None:
    """For a panel whose two axes have one scale."""
    tip, back = np.array(end), np.subtract(start, end)
    barb = back / np.hypot(*back) * (2.6 + 1.6 * width) / axes.bbox.width * np.ptp(axes.get_xlim())
    side = 0.45 * np.array([-barb[1], barb[0]])
    lines = [(start, tip), (tip + barb + side, tip), (tip + barb - side, tip)]
    segments(axes, lines, color=colour, linewidth=width, clip_on=False)


def cloud(inputs: ChartInputs) -> Chart:
    """Points, the first component's line, and each point's shadow on it."""
    assert inputs.pictures
    data, words, numbers = inputs.pictures.cloud, inputs.words, Numbers(inputs.language)
    u, points = np.array(data.directions[0]), np.array(data.points)
    (left, right), (bottom, top) = (-2.1, 3.4) if inputs.is_narrow else (-3.1, 4.2), (-1.6, 1.8)
    unit = (inputs.width - 22) / (right - left)
    page = figure(inputs, unit * (top - bottom) + 45)
    axes = panel(page, 20, 29, unit * (right - left), unit * (top - bottom))
    scale(axes.xaxis, left, right, numbers.fixed, steps=10)
    scale(axes.yaxis, bottom, top, numbers.fixed, steps=6)
    axes.spines["left"].set_visible(True)
    across, up = (f"{inputs.display[name]} {words['standardised']}" for name in data.columns)
    footing(axes, fit(across, inputs.width, lines=1))
    heading(axes, fit(up, inputs.width, lines=1), color=MUTED)

    drops = np.stack([points, np.outer(points @ u, u)], axis=1)  # (points, the point and its shadow, 2)
    drops = drops[((drops > (left, bottom + 0.1)) & (drops < (right, top - 0.1))).all(axis=(1, 2))]
    points, shadows = drops[:, 0], drops[:, 1]
    segments(axes, drops, color=TINT, linewidth=0.6)
    arrow(axes, -2.2 * u, 2.5 * u, COMPONENTS, 0.8)
    dots(axes, points, MUTED, 3.4)
    dots(axes, shadows, COMPONENTS, 3)
    note(axes, 2.5 * u, 4, -2, NAMES[0], color=COMPONENTS)

    row, foot = np.array(data.example.standardised), data.example.score * u
    segments(axes, [row, foot], color=INK, linewidth=1, linestyle=DASHED)
    axes.plot(*foot, "o", color=INK, markerfacecolor=PAPER, markersize=5.5, markeredgewidth=1.1)
    axes.plot(*row, "o", color=INK, markersize=5.5)
    note(axes, row, 6, 0, fit(words["subscriber"], 48 if inputs.is_narrow else 99), **ON_PAPER)
    score = words["score"].replace("{score}", numbers.fixed(data.example.score, 2))
    note(axes, foot, -5, 7, score, ha="right", **ON_PAPER)
    return Chart(to_svg(page))


def tree_map(axes: Axes, tree: TreeMap, colour: str) -> None:
    """Shade where the tree answers 1. One path leaves no seams between its leaves."""
    leaves = (Path([*region, region[0]], closed=True) for region in tree.regions)
    axes.add_artist(PathPatch(Path.make_compound_path(*leaves), facecolor=colour, alpha=0.16, linewidth=0))
    segments(axes, tree.border, color=colour, linewidth=1.2, zorder=3)
    axes.set(xticks=[], yticks=[])
    axes.spines[:].set(visible=True, color=RULE)


def compass(axes: Axes, directions: Sequence[Point], names: Sequence[str], colour: str) -> None:
    """The two axes that the tree reads, in the corner that the cloud leaves empty."""
    origin = np.array([axes.get_xlim()[0] + 0.25, 1.35])
    for direction, name in zip(np.array(directions), names, strict=True):
        arrow(axes, origin, origin + 0.7 * direction, colour, 0.7)
        note(axes, origin + 0.7 * direction, 3, 0, name, color=colour)


def turn(inputs: ChartInputs, cases: Sequence[str] = ("by_column", "by_c1")) -> Chart:
    assert inputs.pictures
    data, words, numbers = inputs.pictures.turn, inputs.words, Numbers(inputs.language)
    width, lines = (inputs.width - 10) / 2, 2 if inputs.is_narrow else 1
    height = 100
    pitch = height + 24 + 10 * lines
    page = figure(inputs, len(cases) * pitch - 6)
    for row, title in enumerate(cases, 1):
        boundary = data.along_column if title == "by_column" else data.along_c1
        bottom = 1 + (len(cases) - row) * pitch
        write(page, 0, bottom + height + 7 + 10 * lines, words[title], va="baseline")
        sides = (
            (boundary.raw, "raw", RAW, COLUMN_AXES, "xy"),
            (boundary.components, "components", COMPONENTS, data.directions, NAMES),
        )
        for column, (tree, name, colour, directions, names) in enumerate(sides):
            axes = panel(page, 1 + column * (width + 8), bottom, width, height)
            axes.set(xlim=(-REACH * width / height, REACH * width / height), ylim=(-REACH, REACH))
            tree_map(axes, tree, colour)
            two_classes(axes, data.points, boundary.labels, 2.4)
            compass(axes, directions, names, colour)
            cuts = numbers.count(tree.cuts, words["cut"], words["cuts"])
            right = words["right"].replace("{share}", numbers.percent(tree.accuracy, 0))
            text = f"{words[name]}:{chr(10) if inputs.is_narrow else ' '}{cuts}, {right}"
            write(axes, axes.bbox.x0, axes.bbox.y1 + 2, text, va="bottom", color=colour)
    return Chart(to_svg(page))
