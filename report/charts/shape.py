"""The whole table's components: their shares against chance, and a series' loadings along its axis."""

import numpy as np

from report.charts import Chart, ChartInputs
from report.charts.canvas import (
    COMPONENTS,
    MUTED,
    RAW,
    TINT,
    figure,
    footing,
    heading,
    label_ends,
    panel,
    scale,
    segments,
    text_width,
    to_svg,
)
from report.charts.clouds import note
from report.charts.curves import LEFT, k_ticks
from report.charts.scores import axis_title
from report.conclusions.shape import gather_shape
from report.typesetting.numbers import Numbers

CURVE, BETWEEN = 36, 21  # a loading curve's panel, and its title
MOST_POINTS = 800  # of a curve: more than print can show


def scree(inputs: ChartInputs) -> Chart:
    structure, table, numbers = (
        inputs.analysed.structure,
        gather_shape(inputs.analysed),
        Numbers(inputs.language),
    )
    shares, chance = structure.shares[: table.bars], structure.chance[: table.bars]
    page = figure(inputs, 118)
    axes = panel(page, LEFT + 4, 31, inputs.width - LEFT - 52, 70)
    pitch = axes.bbox.width / len(shares)
    bars = [((place, 0), (place, share)) for place, share in enumerate(shares)]
    for some, colour in ((bars[: table.clear], COMPONENTS), (bars[table.clear :], TINT)):
        segments(axes, some, color=colour, linewidth=min(0.66 * pitch, 18), solid_capstyle="butt")
    edges = np.arange(len(chance) + 1) - 0.5
    axes.plot(edges, [*chance, chance[-1]], drawstyle="steps-post", color=RAW, linewidth=1.2)
    highest = 1.16 * max(shares[0], chance[0])
    scale(axes.yaxis, 0, highest, lambda tick, places: numbers.percent(tick, max(places - 2, 0)), steps=3)
    axes.grid(axis="y")
    k_ticks(axes, inputs, range(1, len(shares) + 1))
    axes.set_xlim(-0.6, len(shares) - 0.4)
    figures = [numbers.percent(share) for share in shares[: table.clear]]
    if all(text_width(text) < pitch for text in figures):
        for place, text in enumerate(figures):
            note(axes, (place, shares[place]), 0, 1, text, ha="center", va="bottom", color=COMPONENTS)
    heading(axes, inputs.words["explained"])
    footing(axes, inputs.words["component"])
    label_ends(axes, [(chance[-1], inputs.words["chance"], RAW)])
    return Chart(to_svg(page))


def series(inputs: ChartInputs) -> Chart:
    table, numbers = gather_shape(inputs.analysed), Numbers(inputs.language)
    axis, columns = np.array(table.series).T
    page = figure(inputs, 31 + len(table.parts) * (CURVE + BETWEEN))
    for below, part in enumerate(reversed(table.parts)):
        axes = panel(page, LEFT + 4, 31 + below * (CURVE + BETWEEN), inputs.width - LEFT - 16, CURVE)
        loadings = np.array(part.loadings)[columns.astype(int)]
        # Each run's lowest and highest point, so that no peak is lost.
        runs = np.array_split(np.arange(len(axis)), min(len(axis), MOST_POINTS // 2))
        kept = np.unique([(run[loadings[run].argmin()], run[loadings[run].argmax()]) for run in runs])
        axes.axhline(0, color=MUTED, linewidth=0.5)
        axes.plot(axis[kept], loadings[kept], color=COMPONENTS, linewidth=1)
        reach = 1.1 * np.abs(loadings).max()
        scale(axes.yaxis, -reach, reach, numbers.fixed, steps=4)
        for tick in axes.get_yticklabels()[1:-1]:
            tick.set_visible(tick.get_position()[1] == 0)
        scale(axes.xaxis, axis[0], axis[-1], numbers.fixed, steps=5 if inputs.is_narrow else 8)
        axes.tick_params(labelbottom=not below, bottom=not below)
        axes.spines["bottom"].set_visible(not below)
        axes.grid(axis="x")
        heading(axes, axis_title(inputs, inputs.analysed, part.number))
        if not below:
            footing(axes, inputs.words["series_axis"])
    return Chart(to_svg(page))
