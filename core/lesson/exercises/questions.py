"""Setting and solving the exercises. Solutions start from the givens as they are printed."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from math import ceil

import numpy as np

from core.data.design import SEAL
from core.data.streams import stream
from core.data.table import Ints
from core.lesson.engine.model import measured_alone
from core.lesson.engine.trees import Task, grow, predict
from core.lesson.exercises.answers import (
    Answers,
    Chance,
    Confusion,
    Reach,
    SampleSize,
    Shift,
    Squares,
    WithoutSeal,
)
from core.lesson.exercises.biplot import pick_biplot
from core.lesson.exercises.by_hand import eigenvector, new_unit, power_step, two_columns
from core.lesson.exercises.keep_or_mix import keep_or_mix
from core.lesson.exercises.regions import pick_region
from core.lesson.fitted import Fitted
from core.lesson.one_split import compare
from core.lesson.results import Results
from core.pca.components import by_magnitude

STREAM = 120_000  # past the streams of the subscribers and of every re-split
# Each has its own, so that a change to one exercise moves no other's answers.
MATRIX_STREAM, BIPLOT_STREAM, UNIT_STREAM = 130_000, 140_000, 150_000


def squares(fitted: Fitted, component: int) -> Squares:
    direction = fitted.components.directions[component]
    # Leave at least one loading out: all of them carry everything.
    columns = by_magnitude(direction)[: max(1, min(4, len(direction) - 1))].tolist()
    loadings = tuple(round(float(direction[column]), 3) for column in columns)
    squared = tuple(loading**2 for loading in loadings)
    return Squares(component, tuple(columns), loadings, squared, min(1.0, sum(squared)))


def reach(results: Results) -> Reach:
    """The goal avoids shares that rounding leaves in doubt and, if it can, the ks that the text discusses."""
    goals = [percent / 100 for percent in (90, 85, 80, 75, 70, 95, *range(69, 0, -1))]
    clear = [goal for goal in goals if all(abs(row.share - goal) > 0.001 for row in results.first_k)]
    options = [(goal, next(row for row in results.first_k if row.share >= goal)) for goal in clear]
    discussed = (results.chosen_k, results.best.k, results.first_k[-1].k)
    goal, row = min(options, key=lambda option: option[1].k in discussed)
    return Reach(goal, row.k, row.share, row.test, row.right, results.raw.right - row.right)


def confusion(depth: int, label: int, said: Ints, truth: Ints) -> Confusion:
    cleared, false_alarms, missed, found = np.bincount(
        2 * (truth == label) + (said == label), minlength=4
    ).tolist()
    recall = found / (found + missed) if found + missed else None
    precision = found / (found + false_alarms) if found + false_alarms else None
    return Confusion(depth, label, found, missed, false_alarms, cleared, recall, precision)


def shift(fitted: Fitted, component: int) -> Shift:
    direction, deviations = fitted.components.directions[component], fitted.components.scaling.deviation[:, 0]
    binary = np.all(np.isin(fitted.matrix, (0, 1)), axis=1)
    # A measured column makes a better question than a 0/1 column, if it has any weight.
    column = int(np.argmax(np.abs(direction) * np.where(binary, 0.1, 1.0)))
    loading, deviation = round(float(direction[column]), 3), float(f"{deviations[column]:.3g}")
    step = 1.0 if binary[column] else float(f"{1.5 * deviation:.1g}")
    return Shift(component, column, loading, deviation, step, loading * step / deviation)


def raw_trees(fitted: Fitted, has_seal: bool) -> Callable[[int], Ints]:
    """Held-out predictions at any depth: the raw tree's, then those of the tree without the seal record."""
    train, test, values = fitted.split.train, fitted.split.test, fitted.matrix
    spans = [range(len(values)), range(len(values) - 1)] if has_seal else [range(len(values))]
    tasks = [Task(values.take(train, 1), fitted.table.labels[train], values.take(test, 1), spans)]
    grown = cache(partial(grow, tasks, len(fitted.table.classes)))

    def predictions(depth: int) -> Ints:
        # A shallower tree is the top of the lesson's own.
        trees = grown(max(depth, fitted.design.depth))
        return predict(replace(trees, levels=min(depth, trees.levels)), tasks, fitted.design.balanced)

    return predictions


def without_seal(results: Results, said: Ints, truth: Ints) -> WithoutSeal:
    right = int((said == truth).sum())
    return WithoutSeal(right / results.rows.test, results.raw.right - right)


def sample_size(results: Results) -> SampleSize:
    accuracy = min(max(round(results.raw.test, 2), 0.01), 0.99)
    margin = float(f"{(results.raw.interval.high - results.raw.interval.low) / 6:.1g}")
    # In floats, a whole answer can come out a hair too large and be rounded up.
    z, a, m = (Fraction(str(given)) for given in (1.96, accuracy, margin))
    return SampleSize(accuracy, margin, ceil(z**2 * a * (1 - a) / m**2))


def other_depth(
    results: Results, predictions: Callable[[int], Ints], truth: Ints
) -> tuple[Confusion, Chance]:
    """The raw tree at the first depth whose recall the page does not print, and that is worth a test."""
    usual = predictions(results.depth)[0]
    printed = {
        score.found[results.focus]
        for score in (results.raw, results.chosen, results.best, results.first_k[-1])
    }
    for depth in (depth for depth in (3, 4, 5, 8, 1, 2) if depth != results.depth):
        said = predictions(depth)[0]
        table, test = confusion(depth, results.focus, said, truth), compare(said, usual, truth)
        if table.found not in printed and table.precision and abs(test.gained - test.lost) > 1:
            break
    counts = test.gained, test.lost
    return table, Chance(*counts, sum(counts), min(counts), test.p, test.p < 0.05)


def set_exercises(fitted: Fitted, results: Results) -> Answers:
    """Each question moves what the lesson showed to another component, depth or column."""
    component = measured_alone(fitted.components)[:3][-1]
    has_seal = not results.source and len(results.columns) > 1 and results.columns[-1] == SEAL
    predictions, truth = raw_trees(fitted, has_seal), fitted.table.labels[fitted.split.test]
    seal = without_seal(results, predictions(results.depth)[1], truth) if has_seal else None
    draws = stream(results.seed + STREAM)
    pair = two_columns(fitted, draws)
    return Answers(
        squares(fitted, component),
        reach(results),
        *other_depth(results, predictions, truth),
        shift(fitted, component),
        seal,
        None if seal else sample_size(results),
        pair,
        power_step(pair, draws),
        pick_region(draws),
        keep_or_mix(fitted),
        eigenvector(stream(results.seed + MATRIX_STREAM)),
        pick_biplot(stream(results.seed + BIPLOT_STREAM)),
        new_unit(stream(results.seed + UNIT_STREAM)),
    )
