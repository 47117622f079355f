"""Scores against k: the best models together, a small chart for each, and the winner on fewer features."""

from collections.abc import Sequence
from math import ceil, floor, log10

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from core.analysis.catalogue import PLS
from core.analysis.results import Analysis
from report.charts import Chart, ChartInputs
from report.charts.canvas import (
    COMPONENTS,
    DASHED,
    DOTTED,
    INK,
    KEPT,
    MUTED,
    RAW,
    figure,
    footing,
    heading,
    label_ends,
    panel,
    scale,
    stroke,
    text_width,
    to_svg,
    write,
)
from report.charts.curves import LEFT, accuracy_axis, k_ticks, span
from report.conclusions.decision import gather_decision
from report.typesetting.numbers import Numbers

HEIGHT, ABOVE, BELOW = 60, 22, 16  # a panel, its title and its ticks
KEY, FOOT, BETWEEN = 26, 15, 5


def left_margin(inputs: ChartInputs, values: Sequence[float]) -> float:
    """Room for the ticks of an axis that spans these, in a label's own unit."""
    spread = max(max(values) - min(values), 0.06 * max(map(abs, values))) or 1
    places = max(0, -floor(log10(spread / 5)))
    ticks = (Numbers(inputs.language).fixed(value, places) for value in (min(values), max(values)))
    return max(LEFT, 7 + max(map(text_width, ticks)))


def score_margin(inputs: ChartInputs) -> float:
    """The same for any of the models' plain scores."""
    found = inputs.analysed.models or ()
    scores = [
        score for model in found for score in (model.raw_mean, *model.first_k_mean) if score is not None
    ]
    return LEFT if inputs.analysed.classes else left_margin(inputs, scores)


def two_panels(page: Figure, inputs: ChartInputs, height: float) -> tuple[Axes, Axes]:
    """One for the explained variance, above one of this height for the scores."""
    left = score_margin(inputs)
    width = span(inputs) + LEFT - left
    return panel(page, left, height + 58, width, 26), panel(page, left, 31, width, height)


def score_axis(axes: Axes, inputs: ChartInputs, analysis: Analysis, values: Sequence[float]) -> None:
    if analysis.classes:
        return accuracy_axis(axes, inputs, values)
    room = max(0.1 * (max(values) - min(values)), 0.006 * max(values)) or 1
    scale(axes.yaxis, max(min(values) - room, 0), max(values) + room, Numbers(inputs.language).fixed)
    axes.grid(axis="y")


def draw_key(page: Figure, inputs: ChartInputs, metric: str) -> None:
    words, top = inputs.words, page.bbox.height
    write(page, 0, top - 6, words[f"mean_{metric}"])
    x, y = 0.0, top - 20
    for text, colour, dashes in ((words["raw"], RAW, DASHED), (words["first_k"], COMPONENTS, "-")):
        stroke(page, [(x, y), (x + 16, y)], color=colour, linestyle=dashes, linewidth=1.2)
        write(page, x + 20, y, text, color=colour)
        x += text_width(text) + 32
    stroke(page, [(x + 4, y)], marker="o", markersize=7, color=INK, markerfacecolor="none")
    write(page, x + 12, y, words["keep"])


def models(inputs: ChartInputs) -> Chart:
    """Each panel has its own scale, as one poor model would flatten the curves of the others."""
    analysis = inputs.analysis
    assert analysis and analysis.models
    found = [model for model in analysis.models if model.ks]
    across = min(len(found), 2 if inputs.is_narrow or len(found) == 4 else 3)
    down, step, slot = ceil(len(found) / across), ABOVE + HEIGHT + BELOW, inputs.width / across
    page, margin = figure(inputs, KEY + down * step + FOOT), score_margin(inputs)
    draw_key(page, inputs, analysis.options.metric)
    for position, model in enumerate(found):
        row, column = divmod(position, across)
        left = column * slot + margin
        axes = panel(page, left, FOOT + BELOW + (down - 1 - row) * step, slot - margin - BETWEEN, HEIGHT)
        levels = [] if model.raw_mean is None else [model.raw_mean]
        for level in levels:
            axes.axhline(level, color=RAW, linestyle=DASHED, linewidth=1.1)
        axes.plot(model.first_k_mean, "o-", color=COMPONENTS, linewidth=1.2, markersize=2)
        place = model.ks.index(model.keep)
        ring = place, model.first_k_mean[place]
        axes.plot(*ring, "o", markersize=7, color=INK, markerfacecolor="none", clip_on=False)
        score_axis(axes, inputs, analysis, [*levels, *model.first_k_mean])
        k_ticks(axes, inputs, model.ks)
        heading(axes, inputs.words[f"model_{model.name}_title"], left - margin + 4)
    footing(axes, inputs.words["k"], (LEFT + inputs.width) / 2)
    return Chart(to_svg(page))


def draw_shares(axes: Axes, inputs: ChartInputs, ks: Sequence[int]) -> None:
    shares = [sum(inputs.analysed.structure.shares[:k]) for k in ks]
    axes.plot(shares, "o-", color=COMPONENTS, clip_on=False)
    scale(axes.yaxis, 0, 1, lambda tick, _: Numbers(inputs.language).percent(tick, 0), steps=2)
    axes.grid(axis="y")
    heading(axes, inputs.words["explained_by_k"])


def scale_panels(
    upper: Axes, lower: Axes, inputs: ChartInputs, ks: Sequence[int], scores: Sequence[float]
) -> None:
    """The scores get their axis and its title, and the shares above them the same ks."""
    score_axis(lower, inputs, inputs.analysed, scores)
    k_ticks(lower, inputs, ks)
    upper.set(xticks=[], xlim=lower.get_xlim())
    heading(lower, inputs.words[f"mean_{inputs.analysed.options.metric}"])


def fewer(inputs: ChartInputs) -> Chart:
    results, words, found = inputs.analysis, inputs.words, gather_decision(inputs.analysis)
    assert found and results and results.fewer
    ks, own, page = found.ks, results.fewer.score, figure(inputs, 168)
    upper, lower = two_panels(page, inputs, 68)
    draw_shares(upper, inputs, ks)

    lower.axhline(own, color=INK, linestyle=DASHED, linewidth=1.1)
    ways = (results.fewer.components_tried, "o-", COMPONENTS), (results.fewer.columns_tried, "s-", KEPT)
    scores, ends = [own], [(own, words["winner"], INK)]
    for name, (tried, style, colour) in zip(("components", "kept"), ways, strict=True):
        lower.plot([ks.index(k) for k, _ in tried], [score for _, score in tried], style, color=colour)
        scores += [score for _, score in tried]
        ends += [(score, words[name], colour) for _, score in tried[-1:]]
    scale_panels(upper, lower, inputs, ks, scores)
    footing(lower, words["features"])
    label_ends(lower, ends)
    return Chart(to_svg(page))


def against_k(inputs: ChartInputs) -> Chart:
    analysis, words, found = inputs.analysed, inputs.words, gather_decision(inputs.analysis)
    assert found and analysis.winner
    ks, page = max((model.ks for model in found.curves), key=len), figure(inputs, 186)
    upper, lower = two_panels(page, inputs, 86)
    draw_shares(upper, inputs, ks)

    scores: list[float] = []
    ends = []
    colours = iter(((COMPONENTS, "o-"), (KEPT, "s-"), (MUTED, "^-")))
    for model in found.curves:
        colour, style = (INK, "D-") if model.name == PLS else next(colours)
        lower.plot(model.first_k_mean, style, color=colour, linewidth=1.1, markersize=2.8)
        scores += model.first_k_mean
        ends.append((model.first_k_mean[-1], words[f"model_{model.name}_short"], colour))
    levels = [(found.best_raw.raw_mean, words["best_raw"], RAW, DASHED)] if found.best_raw else []
    if found.outcome == "unproven":
        levels.append((found.baseline, words["baseline"], MUTED, DOTTED))
    for level, name, colour, dashes in levels:
        assert level is not None
        lower.axhline(level, color=colour, linestyle=dashes, linewidth=1.1)
        scores.append(level)
        ends.append((level, name, colour))
    scale_panels(upper, lower, inputs, ks, scores)
    footing(lower, words["k"])
    label_ends(lower, ends)
    return Chart(to_svg(page))
