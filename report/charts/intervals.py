"""Charts of estimates with their intervals, one to a row."""

from math import copysign

from core.scoring.intervals import Difference
from report.charts import Chart, ChartInputs
from report.charts.bars import bars, figure_at_end, name_rows
from report.charts.canvas import (
    COMPONENTS,
    DASHED,
    DOTTED,
    INK,
    MUTED,
    RAW,
    TINT,
    figure,
    fit,
    heading,
    panel,
    scale,
    segments,
    text_width,
    to_svg,
    write,
)
from report.conclusions.facts import gather_facts
from report.typesetting.numbers import Numbers


def alone(inputs: ChartInputs) -> Chart:
    """A row for each component, so that no name can stray from its point."""
    results, words, numbers = inputs.results, inputs.words, Numbers(inputs.language)
    parts = gather_facts(results).alone
    height, left = 9.6 * len(parts) + 4, 0.37 * inputs.width
    page = figure(inputs, height + 47)

    shares = panel(page, 20, 31, left - 54, height)
    bars(shares, [part.share for part in parts], TINT, len(parts), (0, max(part.share for part in parts)))
    name_rows(shares, [f"c{part.index}" for part in parts])
    for row, part in enumerate(parts):
        figure_at_end(shares, row, part.share, numbers.percent(part.share))
    heading(shares, words["share"])

    axes = panel(page, left, 31, inputs.width - left - 10, height)
    ends = [(item.low, item.high) for part in parts if (item := results.components[part.index].interval)]
    segments(axes, [((low, row), (high, row)) for row, (low, high) in enumerate(ends)], color=TINT)
    axes.plot([part.test for part in parts], range(len(parts)), "o", color=COMPONENTS, markersize=4.2)
    values = [results.raw.test, results.baseline, *(end for pair in ends for end in pair)]
    room = 0.04 * (max(values) - min(values))
    scale(axes.xaxis, min(values) - room, max(values) + room, lambda tick, _: numbers.fixed(tick, 2))
    axes.set(ylim=shares.get_ylim(), yticks=[])
    heading(axes, words["accuracy_alone"], left)
    lines = [(results.baseline, "baseline", MUTED, DOTTED), (results.raw.test, "raw", RAW, DASHED)]
    # The names stand under their lines, and move apart where those are close.
    free = 0.0
    lines.sort(key=lambda line: line[0])
    widths = [text_width(words[name]) + 7 for _, name, _, _ in lines]
    for i, (value, name, colour, style) in enumerate(lines):
        axes.axvline(value, color=colour, linestyle=style, linewidth=1.1, zorder=1)
        x = axes.transData.transform((value, 0))[0] - widths[i] / 2
        x = min(max(x, free), inputs.width - sum(widths[i:]))
        write(axes, x + 3.5, 7, words[name], color=colour)
        free = x + widths[i]
    return Chart(to_svg(page))


def steps(inputs: ChartInputs) -> Chart:
    """Components less raw: on this split, on re-splits, and on fresh tables with and without the seal."""
    results, words, numbers = inputs.results, inputs.words, Numbers(inputs.language)
    rows = [(words["this_split"], Difference(gather_facts(results).own_difference, None, None))]
    for name, study in (("resplits", results.resplits), ("fresh", results.fresh)):
        if study:
            rows.append((words[name].replace("{count}", numbers.whole(study.count)), study.difference))
    if results.rivals and results.rivals.without_seal:
        rows.append((words["without_seal"], results.rivals.without_seal.difference))
    names = [fit(name, 50 if inputs.is_narrow else 90) for name, _ in rows]
    left, height = max(map(text_width, names)) + 8, (31 if inputs.is_narrow else 23) * len(rows)
    page = figure(inputs, height + 47)
    axes = panel(page, left, 31, inputs.width - left - 10, height)
    values = [0.0, *(end for _, item in rows for end in (item.mean, item.low, item.high) if end is not None)]
    reach = max(max(values) - min(values), 0.01)
    low, high = min(values) - 0.12 * reach, max(values) + 0.12 * reach
    scale(axes.xaxis, low, high, numbers.signed, steps=4 if inputs.is_narrow else 6)
    axes.set(ylim=(len(rows) - 0.6, -0.7), yticks=[])
    axes.axvspan(low, 0, color=RAW, alpha=0.09, linewidth=0)
    axes.axvspan(0, high, color=COMPONENTS, alpha=0.09, linewidth=0)
    axes.axvline(0, color=MUTED, linewidth=0.8)
    zero = axes.transData.transform((0, 0))[0]
    for row, (name, (_, item)) in enumerate(zip(names, rows, strict=True)):
        if item.low is not None and item.high is not None:
            axes.plot([item.low, item.high], [row, row], "|-", color=INK, linewidth=1.5, markersize=6)
        axes.plot(item.mean, row, "o", color=INK, markersize=5)
        x, y = axes.transData.transform((item.mean, row))
        if abs(x - zero) < 18:  # the figure stands clear of the line at zero
            x = zero + copysign(18, item.mean)
        places = 3 if row else 4  # this split's figure is rounded as in the tables
        write(axes, x, y + 8.5, numbers.signed(item.mean, places), ha="center")
        write(axes, 0, y, name)
    heading(axes, words[f"{results.options.metric}_difference"])
    sides = f"← {words['raw_ahead']}", f"{words['components_ahead']} →"
    middle = min(max(zero, text_width(sides[0]) + 6), inputs.width - text_width(sides[1]) - 6)
    write(axes, middle - 5, 7, sides[0], ha="right", color=RAW)
    write(axes, middle + 5, 7, sides[1], color=COMPONENTS)
    return Chart(to_svg(page))
