"""The two views of single rows: a decision path, and a scatter that is binned so that it copies no row."""

from dataclasses import replace

import numpy as np

from core.data.table import Floats, Ints
from core.lesson.engine.trees import Trees
from core.lesson.fitted import Fitted
from core.lesson.results import Paths, Route, Scatter, Step
from core.scoring.intervals import Interval

BINS = 26
MOST_PANELS = 6
FEWEST_SHOWN = 5  # rows: fewer could be picked out


def shortest_between(low: float, high: float) -> float:
    """The number with the fewest digits that lies strictly between."""
    middles = (float(f"{low / 2 + high / 2:.{digits}g}") for digits in range(1, 18))
    return next((middle for middle in middles if low < middle < high), high)


def discreet(threshold: float, values: Floats) -> float:
    """A threshold that parts the rows in the same way, and is not the value of a few of them."""
    below = values[values < threshold]
    if not 0 < np.count_nonzero(values == threshold) < FEWEST_SHOWN:
        return threshold
    return shortest_between(float(below.max(initial=threshold - abs(threshold) - 1)), threshold)


def route(fitted: Fitted, trees: Trees, tree: int, values: Floats, row: int) -> Route:
    at, steps, cells = tree, [], {column.name: column.values for column in fitted.table.columns}
    while not trees.is_leaf[at]:
        column, threshold = int(trees.column[at]), float(trees.threshold[at])
        value, binary = float(values[column, row]), bool(np.isin(values[column], (0, 1)).all())
        step = Step(column, threshold, value < threshold, binary, value)
        if fitted.table.source:
            name, level = fitted.origins[column]
            # The gaps that were filled with a row's value do not make it a shared one.
            known = cells[name] if values is fitted.matrix and level is None else values[column]
            step = replace(step, threshold=discreet(threshold, known), value=None)
        steps.append(step)
        at = trees.left[at] + (value >= threshold)
    return Route(tuple(steps), int(trees.answers(fitted.design.balanced)[at]))


def paths(fitted: Fitted, raw: Trees, mixed: Trees, raw_says: Ints, mixed_says: Ints, majority: int) -> Paths:
    """The first held-out row that both trees rightly flag, or the nearest thing to one."""
    truth = fitted.table.labels[fitted.split.test]
    merit = 4 * (raw_says != majority) + 2 * (mixed_says == raw_says) + (truth == raw_says)
    row, synthetic = int(fitted.split.test[merit.argmax()]), fitted.table.source is None
    return Paths(
        int(fitted.table.labels[row]) if synthetic else None,
        route(fitted, raw, 0, fitted.matrix, row),
        route(fitted, mixed, len(fitted.ks) - 1, fitted.scores, row),
    )


def panels(labels: Ints) -> list[tuple[int, ...]]:
    """One class a panel; where there are too many, the smaller ones share the last."""
    counts = np.bincount(labels)
    present = np.flatnonzero(counts).tolist()
    if len(present) <= MOST_PANELS:
        return [(label,) for label in present]
    by_size = sorted(present, key=lambda label: -counts[label])
    return [
        *((label,) for label in sorted(by_size[: MOST_PANELS - 1])),
        tuple(sorted(by_size[MOST_PANELS - 1 :])),
    ]


def scatter(fitted: Fitted) -> Scatter | None:
    """Of the classes that have enough training rows to hide each one."""
    labels = fitted.table.labels[fitted.split.train]
    shown = fitted.split.train[np.bincount(labels)[labels] >= FEWEST_SHOWN]
    if not len(shown):
        return None
    points, labels = fitted.scores[:2, shown], fitted.table.labels[shown]
    low, high = np.percentile(points, [0.5, 99.5], axis=1)
    low, high = np.floor(low * 2) / 2, np.floor(high * 2) / 2 + 0.5
    bins = np.clip((points.T - low) / (high - low) * BINS, 0, BINS - 1).astype(int)  # (rows, 2)
    groups, cells, means = panels(labels), [], []
    for group in groups:
        members = np.isin(labels, group)
        places, counts = np.unique(bins[members], axis=0, return_counts=True)
        cells.append(
            tuple((x, y, count) for (x, y), count in zip(places.tolist(), counts.tolist(), strict=True))
        )
        x, y = points[:, members].mean(axis=1).tolist()
        means.append((x, y))
    x_range, y_range = map(Interval, low.tolist(), high.tolist())
    return Scatter(x_range, y_range, BINS, tuple(groups), tuple(cells), tuple(means))
