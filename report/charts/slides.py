"""Charts for a slide. Each has few labels, and is low enough to be shown at over twice its size."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import hypot

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from core.lesson.pictures.cloud import Cloud
from report.charts import (
    Chart,
    ChartInputs,
    Drawings,
    bars,
    clouds,
    curves,
    diagrams,
    intervals,
    real,
    with_accent,
)
from report.charts import canvas as draw
from report.charts.canvas import COMPONENTS, DASHED, DOTTED, INK, KEPT, MUTED, PAPER, RAW, RULE, TINT
from report.typesetting.numbers import Numbers

HEIGHT = 140
REACH = 3.3  # of the two columns' points from their centre, so that every shadow falls on the line


def plane(inputs: ChartInputs) -> tuple[Figure, Axes, Cloud]:
    """Two columns' points. Three slides in a row add to it, so nothing moves between them."""
    assert inputs.pictures
    data, page = inputs.pictures.cloud, draw.figure(inputs, HEIGHT)
    data = replace(data, points=tuple(point for point in data.points if hypot(*point) < REACH))
    axes = draw.panel(page, 60, 14, 216, 112)
    axes.set(xlim=(-3.5, 5.5), ylim=(-1.9, 2.77), xticks=[], yticks=[])  # one scale, for true angles
    axes.spines["left"].set_visible(True)
    across, up = (draw.fit(inputs.display[name], 216, lines=1) for name in data.columns)
    draw.write(page, axes.bbox.x1, 6, across, ha="right", color=MUTED)
    draw.heading(axes, up, axes.bbox.x0, color=MUTED)
    draw.dots(axes, data.points, MUTED, 2.8, alpha=0.8)
    return page, axes, data


def points(inputs: ChartInputs) -> Chart:
    return Chart(draw.to_svg(plane(inputs)[0]))


def shadows(inputs: ChartInputs) -> Chart:
    page, axes, data = plane(inputs)
    way, rows = np.array(data.directions[0]), np.array(data.points)
    feet = np.outer(rows @ way, way)
    draw.segments(axes, np.stack([rows, feet], axis=1), color=TINT, linewidth=0.5, zorder=1)
    clouds.arrow(axes, -2.4 * way, 3.6 * way, COMPONENTS, 0.7)
    clouds.note(axes, 3.6 * way, 7, 0, clouds.NAMES[0], color=COMPONENTS)
    draw.dots(axes, feet, COMPONENTS, 2.4)
    row, foot = data.example.standardised, data.example.score * way
    draw.segments(axes, [row, foot], color=INK, linewidth=0.8, linestyle=DASHED)
    draw.dots(axes, [row, foot], INK, 4.5)
    score = inputs.words["score"].replace("{score}", Numbers(inputs.language).fixed(data.example.score, 2))
    clouds.note(axes, row, 6, 0, inputs.words["subscriber"], **clouds.ON_PAPER)
    clouds.note(axes, foot, -5, 7, score, ha="right", **clouds.ON_PAPER)
    return Chart(draw.to_svg(page))


def turned(inputs: ChartInputs) -> Chart:
    page, axes, data = plane(inputs)
    for i, way in enumerate(np.array(data.directions)):
        clouds.arrow(axes, -1.8 * way, tip := (3.6, 2)[i] * way, COMPONENTS, 1.3)
        share = Numbers(inputs.language).percent(data.shares[i], 0)
        clouds.note(axes, tip, 7, 0, f"{clouds.NAMES[i]}: {share}", color=COMPONENTS, backgroundcolor=PAPER)
    return Chart(draw.to_svg(page))


def scree(inputs: ChartInputs, shares: Sequence[float]) -> Chart:
    words, page = inputs.words, draw.figure(inputs, HEIGHT)
    axes = draw.panel(page, curves.LEFT, 31, curves.span(inputs), HEIGHT - 37)
    axes.bar(range(len(shares)), shares, 0.6, color=TINT)
    axes.plot(np.cumsum(shares), "o-", color=COMPONENTS, clip_on=False)
    draw.scale(axes.yaxis, 0, 1, lambda tick, _: Numbers(inputs.language).percent(tick, 0), steps=2)
    axes.grid(axis="y")
    curves.k_ticks(axes, inputs, range(1, len(shares) + 1))
    draw.footing(axes, words["k"])
    draw.label_ends(axes, [(1, words["summed_share"], COMPONENTS), (shares[-1], words["own_share"], MUTED)])
    return Chart(draw.to_svg(page))


def biplot(inputs: ChartInputs) -> Chart:
    """Without ticks, and with the axes named at their ends, which leaves all the height to the wines."""
    (left, right), (bottom, top), unit = (-6.5, 7.5), (-4.2, 5.1), 19
    page, width = draw.figure(inputs, unit * (top - bottom)), unit * (right - left)
    axes = draw.panel(page, (inputs.width - width) / 2, 0, width, unit * (top - bottom))
    axes.set(xlim=(left, right), ylim=(bottom, top))
    axes.set_axis_off()
    draw.segments(axes, [((left, 0), (right, 0)), ((0, bottom), (0, top))], color=RULE, linewidth=0.6)
    clouds.note(axes, (right, 0), 3, 0, "c0", color=MUTED)
    clouds.note(axes, (0, top), 3, -5, "c1", color=MUTED)
    real.wines_and_arrows(axes, inputs, unit)
    return Chart(draw.to_svg(page))


def accuracy(inputs: ChartInputs, title: str, **lines: float | Sequence[float]) -> Chart:
    """Curves over k, and levels. Each is named by its word in the labels."""
    levels = {"raw": (RAW, DASHED), "baseline": (MUTED, DOTTED), "label_direction": (INK, "-.")}
    page, ends = draw.figure(inputs, HEIGHT), []
    axes = draw.panel(page, curves.LEFT, 31, curves.span(inputs), HEIGHT - 47)
    for name, values in lines.items():
        colour, style = levels.get(name) or ((KEPT, "s-") if name == "kept" else (COMPONENTS, "o-"))
        if isinstance(values, Sequence):
            axes.plot(values, style, color=colour, zorder=3)
        else:
            axes.axhline(values, color=colour, linestyle=style, linewidth=1.1)
        ends.append((np.ravel(values)[-1], inputs.words[name], colour))
    curves.accuracy_axis(axes, inputs, np.hstack(list(lines.values())).tolist())
    curves.k_ticks(axes, inputs)
    draw.heading(axes, inputs.words[title])
    draw.footing(axes, inputs.words["features"])
    draw.label_ends(axes, ends)
    return Chart(draw.to_svg(page))


def rebuilt(inputs: ChartInputs) -> Chart:
    """With one line for each name, as more would make the chart too high."""
    return bars.rebuilt(replace(inputs, names=[draw.fit(name, 130, lines=1) for name in inputs.names]))


def draw_slide_charts(inputs: ChartInputs) -> dict[str, Chart]:
    """Those of the charts asked for that these results have the figures for."""
    assert inputs.pictures
    results, fresh, rivals = inputs.results, inputs.results.fresh, inputs.results.rivals
    own = partial(accuracy, title="accuracy", raw=results.raw.test, baseline=results.baseline)
    drawings: Drawings = {
        "choice": (diagrams.choice, True),
        "points": (points, True),
        "cloud": (shadows, True),
        "axes": (turned, True),
        "tree": (diagrams.tree, True),
        "scree": (partial(scree, shares=[item.share for item in results.components]), True),
        "wine_scree": (partial(scree, shares=inputs.pictures.wine.standardised.shares), True),
        "biplot": (biplot, True),
        "digits": (real.digits, True),
        "contest": (real.contest, results.real),
        "first_k": (partial(own, components=[row.test for row in results.first_k]), True),
        "along_column": (partial(clouds.turn, cases=["by_column"]), True),
        "along_component": (partial(clouds.turn, cases=["by_c1"]), True),
        "rebuilt": (rebuilt, inputs.pictures.rebuilt),
        "steps": (intervals.steps, results.verdict),
        "copies": (curves.copies, results.copies),
    }
    if fresh and rivals:
        means = partial(accuracy, title="mean_accuracy", components=fresh.first_k_mean, raw=fresh.raw_mean)
        drawings["two_ways"] = partial(means, kept=rivals.columns.best_k_mean), True
        drawings["direction"] = partial(means, label_direction=rivals.label_direction.mean), True
    possible = {f"{name}_chart": make for name, (make, figures) in drawings.items() if figures}
    with draw.house_style():
        drawn = {name: make(inputs) for name, make in possible.items() if name in (inputs.only or ())}
    return {name: with_accent(chart, inputs.accent) for name, chart in drawn.items()}
