"""The two views of single rows: a decision path, and a scatter that is binned so that it copies no row."""

import numpy as np

from core.data.table import Floats, Ints
from core.engine.forest import Forest
from core.evidence.fitted import Fitted
from core.evidence.results import Interval, Paths, Route, Scatter, Step

BINS = 26
MOST_PANELS = 6
FEWEST_FOR_A_MEAN = 5


def route(forest: Forest, tree: int, values: Floats, row: int, show_values: bool) -> Route:
    at, steps = tree, []
    while not forest.is_leaf[at]:
        column, threshold = int(forest.column[at]), float(forest.threshold[at])
        value, binary = float(values[column, row]), bool(np.isin(values[column], (0, 1)).all())
        steps.append(Step(column, threshold, value < threshold, binary, value if show_values else None))
        at = forest.left[at] + (value >= threshold)
    return Route(tuple(steps), int(forest.counts[:, at].argmax()))


def paths(
    fitted: Fitted, raw: Forest, mixed: Forest, raw_says: Ints, mixed_says: Ints, majority: int
) -> Paths:
    """The first held-out row that both trees rightly flag, or the nearest thing to one."""
    truth = fitted.table.labels[fitted.split.test]
    merit = 4 * (raw_says != majority) + 2 * (mixed_says == raw_says) + (truth == raw_says)
    row, synthetic = int(fitted.split.test[merit.argmax()]), fitted.table.source is None
    return Paths(
        int(fitted.table.labels[row]) if synthetic else None,
        route(raw, 0, fitted.matrix, row, synthetic),
        route(mixed, len(fitted.ks) - 1, fitted.scores, row, synthetic),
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


def scatter(fitted: Fitted) -> Scatter:
    points, labels = fitted.scores[:2, fitted.split.train], fitted.table.labels[fitted.split.train]
    low, high = np.percentile(points, [0.5, 99.5], axis=1)
    low, high = np.floor(low * 2) / 2, np.floor(high * 2) / 2 + 0.5
    bins = np.clip((points.T - low) / (high - low) * BINS, 0, BINS - 1).astype(int)  # (rows, 2)
    groups, cells = panels(labels), []
    means: list[tuple[float, float] | None] = []
    for group in groups:
        members = np.isin(labels, group)
        places, counts = np.unique(bins[members], axis=0, return_counts=True)
        cells.append(
            tuple((x, y, count) for (x, y), count in zip(places.tolist(), counts.tolist(), strict=True))
        )
        x, y = points[:, members].mean(axis=1).tolist()
        means.append((x, y) if members.sum() >= FEWEST_FOR_A_MEAN else None)
    x_range, y_range = map(Interval, low.tolist(), high.tolist())
    return Scatter(x_range, y_range, BINS, tuple(groups), tuple(cells), tuple(means))
