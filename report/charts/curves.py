"""Charts of accuracy as lines: against k, and against noise."""

from collections.abc import Sequence
from math import ceil

from matplotlib.axes import Axes

from report.charts import Chart, ChartInputs
from report.charts.canvas import (
    BAND,
    COMPONENTS,
    DASHED,
    DOTTED,
    INK,
    KEPT,
    MUTED,
    PAPER,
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
from report.typesetting.numbers import Numbers

LEFT = 28


def span(inputs: ChartInputs) -> float:
    """The width of a panel that leaves room to name its lines."""
    return inputs.width - LEFT - (61 if inputs.is_narrow else 76)


def k_ticks(axes: Axes, inputs: ChartInputs, ks: Sequence[int] = ()) -> None:
    """The measured ks stand at even steps, however far apart they are."""
    names = [Numbers(inputs.language).whole(k) for k in ks or [row.k for row in inputs.results.first_k]]
    stride = ceil(len(names) * (text_width(names[-1]) + 7) / axes.bbox.width)
    places = range(len(names) - 1, -1, -stride)
    axes.set_xticks(places, [names[place] for place in places])
    axes.set_xlim(-0.5, len(names) - 0.8)


def k_axis(axes: Axes, inputs: ChartInputs) -> None:
    k_ticks(axes, inputs)
    footing(axes, inputs.words["k"])


def accuracy_axis(axes: Axes, inputs: ChartInputs, values: Sequence[float]) -> None:
    numbers, room = Numbers(inputs.language), max(0.1 * (max(values) - min(values)), 0.006)
    low, high = max(min(values) - room, -0.006), min(max(values) + room, 1.009)
    scale(axes.yaxis, low, high, lambda tick, places: numbers.fixed(tick, max(places, 2)), steps=5)
    axes.grid(axis="y")


def reference_lines(axes: Axes, inputs: ChartInputs) -> list[tuple[float, str, str]]:
    """Draw raw and the baseline, and return their labels."""
    results = inputs.results
    axes.axhline(results.raw.test, color=RAW, linestyle=DASHED, linewidth=1.1)
    axes.axhline(results.baseline, color=MUTED, linestyle=DOTTED, linewidth=1.1)
    return [(results.raw.test, inputs.words["raw"], RAW), (results.baseline, inputs.words["baseline"], MUTED)]


def share_accuracy(inputs: ChartInputs) -> Chart:
    results, words, numbers = inputs.results, inputs.words, Numbers(inputs.language)
    shares, accuracies = [row.share for row in results.first_k], [row.test for row in results.first_k]
    own = [results.components[row.k - 1].share for row in results.first_k]
    page = figure(inputs, 232)
    # The scree plot has a scale of its own: under the summed share its bars would all look flat.
    scree, upper = panel(page, LEFT, 172, span(inputs), 44), panel(page, LEFT, 116, span(inputs), 33)
    lower = panel(page, LEFT, 31, span(inputs), 62)

    steps = [((i, 0), (i, share)) for i, share in enumerate(own)]
    segments(
        scree, steps, color=TINT, linewidth=min(0.55 * span(inputs) / len(own), 14), solid_capstyle="butt"
    )
    upper.plot(shares, "o-", color=COMPONENTS, clip_on=False)
    for axes, top, name in ((scree, min(1.15 * max(own), 1), "share"), (upper, 1, "summed_share")):
        scale(axes.yaxis, 0, top, lambda tick, places: numbers.percent(tick, max(places - 2, 0)), steps=3)
        axes.grid(axis="y")
        heading(axes, words[name])

    lower.plot(accuracies, "o-", color=COMPONENTS, zorder=3, clip_on=False)
    accuracy_axis(lower, inputs, [*accuracies, results.raw.test, results.baseline])
    k_axis(lower, inputs)
    for axes in (scree, upper):
        axes.set(xticks=[], xlim=lower.get_xlim())
    heading(lower, words["accuracy"])
    label_ends(lower, [*reference_lines(lower, inputs), (accuracies[-1], words["first_k"], COMPONENTS)])

    def point(axes: Axes, place: int, value: float) -> tuple[float, float]:
        x, y = axes.transData.transform((place, value)).tolist()
        return round(x, 2), round(float(page.bbox.height) - y, 2)

    points = tuple(
        (point(upper, i, row.share), point(lower, i, row.test)) for i, row in enumerate(results.first_k)
    )
    return Chart(to_svg(page), points)


def resplits(inputs: ChartInputs) -> Chart:
    results, words, study = inputs.results, inputs.words, inputs.results.resplits
    assert study
    balanced = results.options.metric == "balanced"
    own = [row.balanced if balanced else row.test for row in results.first_k]
    lows, highs = [band.low for band in study.first_k_band], [band.high for band in study.first_k_band]
    page = figure(inputs, 150)
    axes = panel(page, LEFT, 31, span(inputs), 103)
    edges = [-0.3, *range(len(own)), len(own) - 0.8]
    axes.fill_between(
        edges, [lows[0], *lows, lows[-1]], [highs[0], *highs, highs[-1]], color=BAND, lw=0, zorder=0
    )
    axes.axhline(study.raw_mean, color=RAW, linestyle=DASHED, linewidth=1.1)
    axes.plot(study.first_k_mean, color=COMPONENTS, linewidth=2.2, marker="_" if len(own) == 1 else "", ms=20)
    axes.plot(own, "o-", color=INK, linewidth=0.7, markerfacecolor=PAPER, markeredgewidth=0.8)
    accuracy_axis(axes, inputs, [*lows, *highs, *own, *study.first_k_mean, study.raw_mean])
    k_axis(axes, inputs)
    heading(axes, words["balanced" if balanced else "accuracy"])
    ends = [
        (study.raw_mean, words["raw_mean"], RAW),
        (study.first_k_mean[-1], words["mean"], COMPONENTS),
        (own[-1], words["this_split"], INK),
        (lows[-1], words["band"], MUTED),
    ]
    label_ends(axes, ends)
    return Chart(to_svg(page))


def logistic(inputs: ChartInputs) -> Chart:
    results, words, control = inputs.results, inputs.words, inputs.results.logistic
    assert control
    tree = [row.test for row in results.first_k]
    page, width = figure(inputs, 128), (span(inputs) - 10) / 2
    models = (
        (LEFT, "tree", tree, results.raw.test),
        (LEFT + width + 10, "logistic", control.first_k, control.raw),
    )
    for left, name, curve, raw in models:
        axes = panel(page, left, 31, width, 81)
        axes.axhline(raw, color=RAW, linestyle=DASHED, linewidth=1.1)
        axes.plot(curve, "o-", color=COMPONENTS, markersize=3, clip_on=False)
        accuracy_axis(axes, inputs, [*tree, *control.first_k, results.raw.test, control.raw])
        axes.tick_params(labelleft=left == LEFT)
        k_ticks(axes, inputs)
        heading(axes, words[name], left)
    footing(axes, words["k"], LEFT + span(inputs) / 2)
    label_ends(axes, [(control.raw, words["raw"], RAW), (control.first_k[-1], words["first_k"], COMPONENTS)])
    return Chart(to_svg(page))


def keep(inputs: ChartInputs) -> Chart:
    words, fresh, rivals = inputs.words, inputs.results.fresh, inputs.results.rivals
    assert fresh and rivals
    kept, direction = rivals.columns.best_k_mean, rivals.label_direction.mean
    page = figure(inputs, 150)
    axes = panel(page, LEFT, 31, span(inputs), 103)
    axes.axhline(fresh.raw_mean, color=RAW, linestyle=DASHED, linewidth=1.1)
    axes.axhline(direction, color=INK, linestyle="-.", linewidth=0.8)
    axes.axhline(fresh.baseline_mean, color=MUTED, linestyle=DOTTED, linewidth=1.1)
    axes.plot(fresh.first_k_mean, "o-", color=COMPONENTS)
    axes.plot(kept, "s-", color=KEPT)
    ends = [
        (fresh.first_k_mean[-1], words["components"], COMPONENTS),
        (fresh.raw_mean, words["raw"], RAW),
        (kept[-1], words["kept"], KEPT),
        (direction, words["label_direction"], INK),
        (fresh.baseline_mean, words["baseline"], MUTED),
    ]
    accuracy_axis(axes, inputs, [*kept, *fresh.first_k_mean, *(level for level, _, _ in ends)])
    k_ticks(axes, inputs, range(1, len(kept) + 1))
    heading(axes, words["mean_accuracy"])
    footing(axes, words["features"])
    label_ends(axes, ends)
    return Chart(to_svg(page))


def copies(inputs: ChartInputs) -> Chart:
    results, words, numbers = inputs.results, inputs.words, Numbers(inputs.language)
    assert results.copies and results.fresh and results.rivals
    levels, baseline = results.copies.levels, results.fresh.baseline_mean
    noise = [level.noise for level in levels]
    lines = (
        ([level.raw_mean for level in levels], "readings", RAW, "v--"),
        ([level.averaged_mean for level in levels], "averaged", INK, "^-."),
        ([level.columns_mean for level in results.rivals.copies], "kept", KEPT, "s-"),
        ([level.chosen_k_mean for level in levels], "components", COMPONENTS, "o-"),
    )
    page = figure(inputs, 146)
    axes = panel(page, LEFT, 31, span(inputs), 99)
    axes.axhline(baseline, color=MUTED, linestyle=DOTTED, linewidth=1.1)
    for means, _, colour, style in lines:
        axes.plot(noise, means, style, color=colour, markersize=4.2, lw=0.8 if colour == INK else 1.4)
    accuracy_axis(axes, inputs, [baseline, *(mean for means, *_ in lines for mean in means)])
    axes.set_xticks(noise, [numbers.exact(value) for value in noise])
    axes.set_xlim(-0.05, noise[-1] + 0.03)
    heading(axes, words["mean_accuracy"])
    footing(axes, words["noise"])
    ends = [(means[-1], words[name], colour) for means, name, colour, _ in lines]
    label_ends(axes, [*ends, (baseline, words["baseline"], MUTED)])
    return Chart(to_svg(page))
