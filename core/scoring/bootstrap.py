"""Mean losses over held-out predictions: on all of them, and on runs of rows that are drawn or left."""

from dataclasses import dataclass

import numpy as np

from core.data.table import Floats, Ints
from core.scoring.intervals import Difference
from core.scoring.units import Units, ranks_within

RUNS = 20  # for each class
DRAWS = 1_000


@dataclass(frozen=True)
class Draws:
    of_rows: Ints  # each row's run
    counts: Ints  # (draws, runs): how often each run is drawn


def draw_runs(units: Units, order: Ints, seed: int) -> Draws:
    """Cut each class's units, in this order, into runs, and draw as many with replacement."""
    # A class's only unit would always be drawn, and so never scored. It goes with the largest class.
    sizes = np.bincount(units.classes)
    classes = np.where(sizes[units.classes] == 1, sizes.argmax(), units.classes)
    sizes = np.bincount(classes)
    runs = np.minimum(sizes, RUNS)  # by class
    firsts = np.cumsum(runs) - runs
    of_units = firsts[classes] + ranks_within(classes, order) * runs[classes] // sizes[classes]
    # NumPy has frozen this generator's stream, and not that of default_rng.
    random, counts = np.random.RandomState(seed), np.zeros((DRAWS, runs.sum()), np.intp)
    for first, count in zip(firsts[runs > 0], runs[runs > 0], strict=True):
        drawn = first + random.randint(count, size=(DRAWS, count), dtype=np.int64)
        np.add.at(counts, (np.arange(DRAWS)[:, None], drawn), 1)
    return Draws(of_units[units.of_rows], counts)


def mean_losses(losses: Floats, strata: Ints, runs: Ints, weights: Ints) -> Floats:
    """From (fits, predictions) to (draws, fits), with each run's predictions weighed by (draws, runs).

    Each stratum that has any weight counts the same. A draw that gives none any has NaN.
    """
    total, present = np.zeros((len(weights), len(losses))), np.zeros((len(weights), 1))
    for stratum in np.unique(strata):
        members = np.flatnonzero(strata == stratum)
        members = members[np.argsort(runs[members], kind="stable")]
        own_runs, starts, sizes = np.unique(runs[members], return_index=True, return_counts=True)
        by_run = np.add.reduceat(losses[:, members], starts, axis=1)  # (fits, own runs)
        rows = (weights[:, own_runs] @ sizes)[:, None]
        total += weights[:, own_runs] @ by_run.T / np.maximum(rows, 1)
        present += rows > 0
    return total / np.where(present, present, np.nan)


def mean_loss(losses: Floats, strata: Ints) -> Floats:
    """Each fit's, over all its predictions."""
    means: Floats = mean_losses(losses, strata, np.zeros_like(strata), np.ones((1, 1), np.intp))[0]
    return means


def over_draws(values: Floats, mean: float | None = None) -> Difference:
    """The mean and the middle 95%, widened to hold it. What is zero on paper is zero."""
    mean = float(values.mean()) if mean is None else mean
    low, high = np.percentile(values, [2.5, 97.5]).tolist()
    return Difference(mean, round(min(low, mean), 12), round(max(high, mean), 12))
