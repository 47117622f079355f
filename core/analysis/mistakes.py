"""What the winner gets wrong: classes that it confuses, or how far its numbers are off."""

from dataclasses import replace

import numpy as np

from core.analysis.choice import Contest
from core.analysis.grids import FEWEST_SHOWN, count_cells, round_cuts, round_range
from core.analysis.results import Errors, Third, Winner
from core.data.label import Classes, Number
from core.data.table import Floats, Ints
from core.scoring.intervals import Interval


def with_mistakes(winner: Winner, contest: Contest) -> Winner:
    label, said = contest.label, contest.predictions.said[contest.winner]
    if isinstance(label, Classes):
        return with_confusion(winner, label, said.astype(np.intp))
    baselines = label.plain(contest.predictions.baseline_losses).tolist()
    return replace(
        winner,
        rmse=float(label.plain(contest.chosen.mean())),
        baseline_rmse=float(label.plain(contest.constant.mean())),
        position_rmse=baselines[1] if baselines[1:] else None,
        errors=measure_errors(label, said, contest.predictions.rows),
    )


def with_confusion(winner: Winner, label: Classes, said: Ints) -> Winner:
    classes = len(label.classes)
    confusion = np.bincount(label.values * classes + said, minlength=classes**2).reshape(classes, classes)
    return replace(
        winner,
        accuracy=float(np.mean(said == label.values)),
        baseline_accuracy=float(confusion.sum(axis=1).max() / len(said)),
        confusion=tuple(map(tuple, confusion.tolist())),
    )


def describe_third(errors: Floats, rows: Ints) -> Third:
    if (count := len(np.unique(rows))) < FEWEST_SHOWN:
        return Third(count, None, None)
    return Third(count, float(np.sqrt(np.mean(errors**2))), float(errors.mean()))


def measure_errors(label: Number, said: Floats, rows: Ints) -> Errors:
    errors, once = said - label.values, np.unique(rows, return_index=True)[1]
    points = np.array([label.values[once], said[once]])  # each row's first prediction
    ends, (low, high) = round_range(points), np.percentile(label.values, [0.5, 99.5])
    lower, upper = round_cuts(np.linspace(low, high, 4)[1:3].tolist(), round_range(label.values))
    third = np.digitize(label.values, [lower, upper])
    return Errors(
        grid=count_cells(points, ends, ends, [np.ones(len(once), bool)]),
        cuts=(lower, upper),
        thirds=tuple(describe_third(errors[third == i], rows[third == i]) for i in range(3)),
        band=Interval(*np.percentile(-errors, [5, 95]).tolist()),
    )
