"""What the winner predicts of a number, against its true value."""

from report.charts import Chart, ChartInputs
from report.charts.canvas import (
    DASHED,
    MUTED,
    RAW,
    figure,
    fit,
    footing,
    heading,
    panel,
    scale,
    segments,
    to_svg,
)
from report.charts.clouds import note
from report.charts.marks import draw_grid
from report.charts.models import left_margin
from report.typesetting.numbers import Numbers

HEIGHT = 124


def errors(inputs: ChartInputs) -> Chart:
    analysis, numbers, words = inputs.analysed, Numbers(inputs.language), inputs.words
    assert analysis.winner and analysis.winner.errors and analysis.target
    grid, page = analysis.winner.errors.grid, figure(inputs, HEIGHT + 48)
    left = left_margin(inputs, [grid.y.low, grid.y.high])
    axes = panel(page, left, 31, min(inputs.width - left - 52, 1.6 * HEIGHT), HEIGHT)
    scale(axes.xaxis, grid.x.low, grid.x.high, numbers.fixed, steps=int(axes.bbox.width // (left + 12)))
    scale(axes.yaxis, grid.y.low, grid.y.high, numbers.fixed, steps=5)
    axes.grid()
    draw_grid(axes, grid)
    corner = grid.x.high, grid.x.high
    segments(axes, [(grid.x.low, grid.x.low), corner], color=RAW, linestyle=DASHED, linewidth=1.1)
    note(axes, corner, 4, -2, fit(words["no_error"], 46), color=RAW)
    name = fit(inputs.display[analysis.target], inputs.width - 90, lines=1)
    heading(axes, words["predicted"], color=MUTED)
    footing(axes, words["true"].replace("{name}", name))
    return Chart(to_svg(page))
