"""Charts of bars: split usage, loadings and a rebuilt subscriber."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from report.charts import Chart, ChartInputs
from report.charts.canvas import (
    COMPONENTS,
    MUTED,
    RAW,
    TINT,
    dots,
    figure,
    fit,
    heading,
    panel,
    text_width,
    to_svg,
    write,
)
from report.conclusions.facts import MOST_BARS, gather_facts, largest_first
from report.typesetting.numbers import Numbers

MOST_USED = 7


def fit_name(name: str, inputs: ChartInputs) -> str:
    return fit(name, 0.39 * inputs.width)


def row_pitch(names: Sequence[str]) -> float:
    return 2 + 9.5 * max((name.count("\n") + 1 for name in names), default=1)


def bars(
    axes: Axes,
    values: Sequence[float],
    colours: Sequence[str] | str,
    rows: int,
    limits: tuple[float, float],
    alpha: float | None = None,
) -> None:
    axes.barh(range(len(values)), values, height=7.5 * rows / axes.bbox.height, color=colours, alpha=alpha)
    axes.axvline(0, color=MUTED, linewidth=0.6, clip_on=False)
    axes.set(xlim=limits, ylim=(rows - 0.5, -0.5))
    axes.set_axis_off()


def name_rows(axes: Axes, names: Sequence[str]) -> None:
    for row, name in enumerate(names):
        write(axes, axes.bbox.x0 - 4, axes.transData.transform((0, row))[1], name, ha="right")


def figure_at_end(axes: Axes, row: int, value: float, text: str) -> None:
    x, y = axes.transData.transform((value, row))
    write(axes, x + (3 if value >= 0 else -3), y, text, ha="left" if value >= 0 else "right", color=MUTED)


def most_used(
    usage: Sequence[tuple[int, float]], names: Sequence[str], inputs: ChartInputs
) -> list[tuple[str, float]]:
    rows = [(fit_name(names[column], inputs), part) for column, part in usage[: MOST_USED + 1]]
    if len(usage) > MOST_USED + 1:
        rows[-1] = (inputs.words["rest"], sum(part for _, part in usage[MOST_USED:]))
    return rows


def split_usage(inputs: ChartInputs) -> Chart:
    facts, words, numbers = gather_facts(inputs.results), inputs.words, Numbers(inputs.language)
    raw = most_used(facts.raw_usage, inputs.names, inputs)
    mixed = most_used(facts.component_usage, [f"c{i}" for i in range(facts.components)], inputs)
    margins = [max((text_width(name) for name, _ in rows), default=0) + 6 for rows in (raw, mixed)]
    count, width = max(len(raw), len(mixed), 1), (inputs.width - sum(margins) - 8) / 2
    height = count * (row_pitch([name for name, _ in raw]) + 1)
    longest = max((part for _, part in raw + mixed), default=1)
    page = figure(inputs, height + 20)
    sides = ((raw, margins[0], RAW, "raw"), (mixed, inputs.width - width, COMPONENTS, "components"))
    for rows, left, colour, title in sides:
        axes = panel(page, left, 3, width, height)
        bars(axes, [part for _, part in rows], colour, count, (0, longest * width / (width - 22)))
        name_rows(axes, [name for name, _ in rows])
        heading(axes, words[title], min(left, inputs.width - text_width(words[title]) - 1), color=colour)
        for row, (_, part) in enumerate(rows):
            figure_at_end(axes, row, part, numbers.fixed(part, 2))
        if not rows:
            figure_at_end(axes, 0, 0, words["no_split"])
    return Chart(to_svg(page))


def loadings(inputs: ChartInputs) -> Chart:
    parts, numbers = gather_facts(inputs.results).alone[:2], Numbers(inputs.language)
    columns: Sequence[int] = range(len(inputs.names))
    if len(columns) > MOST_BARS:
        columns = sorted({column for part in parts for column in largest_first(part.loadings)[:6]})
    names = [fit_name(inputs.names[column], inputs) for column in columns]
    margin, height = max(map(text_width, names)) + 6, len(names) * row_pitch(names)
    width = (inputs.width - margin) / len(parts)
    # The panels share a scale, with room at each end for a figure.
    values = [0.0, *(part.loadings[column] for part in parts for column in columns)]
    # A phone has no room at the left, so there a negative bar's figure stands across the axis from it.
    sides = (2, 25) if inputs.is_narrow else (25, 25)
    room = [(max(values) - min(values)) * side / (width - sum(sides)) for side in sides]
    page = figure(inputs, height + 20)
    for i, part in enumerate(parts):
        axes = panel(page, margin + i * width, 3, width, height)
        colours = [COMPONENTS if column in part.top else TINT for column in columns]
        limits = min(values) - room[0], max(values) + room[1]
        bars(axes, [part.loadings[column] for column in columns], colours, len(columns), limits)
        heading(axes, f"c{part.index}", axes.transData.transform((0, 0))[0], ha="center", color=COMPONENTS)
        for row, column in enumerate(columns):
            if column in part.top:
                loading = part.loadings[column]
                end = max(loading, 0) if inputs.is_narrow else loading
                figure_at_end(axes, row, end, numbers.signed(loading, 2))
        if i == 0:
            name_rows(axes, names)
    return Chart(to_svg(page))


def rebuilt(inputs: ChartInputs) -> Chart:
    assert inputs.pictures
    parts, words, numbers = inputs.pictures.rebuilt, inputs.words, Numbers(inputs.language)
    names = [fit_name(name, inputs) for name in inputs.names]
    margin, height = max(map(text_width, names)) + 6, len(names) * (row_pitch(names) - 1.2)
    width, values = (
        (inputs.width - margin) / len(parts),
        [x for part in parts for x in part.true + part.values],
    )
    page = figure(inputs, height + 28)
    for i, part in enumerate(parts):
        axes = panel(page, margin + i * width + 3, 2, width - 9, height)
        bars(axes, part.true, RAW, len(names), (min(0, *values) - 0.2, max(0, *values) + 0.2), alpha=0.35)
        dots(axes, list(zip(part.values, range(len(names)), strict=True)), COMPONENTS, 4.6)
        title = words["rebuilt"].replace("{k}", numbers.whole(part.k))
        share = words["rebuilt_share"].replace("{share}", numbers.percent(part.share))
        middle = axes.bbox.x0 + axes.bbox.width / 2
        heading(axes, f"{title}\n{share}", middle, ha="center", color=COMPONENTS)
        if i == 0:
            name_rows(axes, names)
    return Chart(to_svg(page))
