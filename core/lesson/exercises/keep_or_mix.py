"""The lesson's own question, on a student's table: a few kept columns against as many components."""

from collections.abc import Sequence
from dataclasses import replace
from math import floor, log10

import numpy as np

from core.data.table import Floats
from core.lesson.engine.model import tree_model
from core.lesson.engine.trees import Task
from core.lesson.exercises.answers import Candidate, KeepOrMix
from core.lesson.fitted import Fitted, fit, merits

FEATURES = 3
DEPTHS = 4, 3  # the first that is not the lesson's, whose text gives both accuracies at its own


def count_right(fitted: Fitted, depth: int, matrices: Sequence[Floats]) -> list[int]:
    """The held-out rows that a tree gets right, on each matrix of (features, rows)."""
    train, test, labels = fitted.split.train, fitted.split.test, fitted.table.labels
    tree = tree_model(replace(fitted.design, depth=depth), len(fitted.table.classes))
    tasks = (
        Task(each.take(train, 1), labels[train], each.take(test, 1), [range(len(each))]) for each in matrices
    )
    return [int((said.classes[0] == labels[test]).sum()) for said in tree(tasks)]


def contest(fitted: Fitted, depth: int, best: dict[int, float], kept: int, mixed: int) -> KeepOrMix:
    rows = len(fitted.split.test)
    return KeepOrMix(
        len(best), depth, tuple(best), tuple(best.values()), kept / rows, mixed / rows, kept, mixed
    )


def with_script(fitted: Fitted, best: dict[int, float]) -> KeepOrMix:
    """What experiment.py prints, which finds components by power iteration whatever the lesson does."""
    if fitted.design.solver != "power":
        fitted = fit(fitted.table, replace(fitted.design, solver="power"))
    depth = next(depth for depth in DEPTHS if depth != fitted.design.depth)
    kept, mixed = count_right(fitted, depth, [fitted.matrix[sorted(best)], fitted.scores[: len(best)]])
    return contest(fitted, depth, best, kept, mixed)


def in_whole_numbers(values: Floats, merit: float) -> tuple[int, int]:
    """A column's variance between and within the classes, times the power of ten that gives four digits."""
    width = float(np.ptp(values))
    # The logarithm stays finite where the variance of very large or very small values would not.
    exponent = round(log10(float(np.var(values / width))) + 2 * log10(width), 9)
    variance = 1000 * 10 ** (exponent - floor(exponent))
    return round(variance * merit), round(variance * (1 - merit))


def from_givens(fitted: Fitted, offered: dict[int, float]) -> KeepOrMix:
    """One column too many is offered, with the tree's result without each. The printed figures decide."""
    columns, depth, k = sorted(offered), fitted.design.depth, len(offered) - 1
    others = [fitted.matrix[[other for other in columns if other != column]] for column in columns]
    *without, mixed = count_right(fitted, depth, [*others, fitted.scores[:k]])
    candidates = tuple(
        Candidate(
            column, *in_whole_numbers(fitted.matrix[column, fitted.split.train], offered[column]), right
        )
        for column, right in zip(columns, without, strict=True)
    )
    *kept, left_out = sorted(candidates, key=lambda candidate: -candidate.merit)
    best = {candidate.column: candidate.merit for candidate in kept}
    return replace(contest(fitted, depth, best, left_out.right_without, mixed), candidates=candidates)


def keep_or_mix(fitted: Fitted) -> KeepOrMix | None:
    train = fitted.matrix.take(fitted.split.train, 1)
    varying = np.flatnonzero(np.ptp(train, axis=1))
    if (k := min(FEATURES, len(varying) - 1, len(fitted.scores))) < 1:
        return None
    standard = fitted.components.scaling.standardise(train)[varying]
    standard /= np.abs(standard).max(axis=1, keepdims=True)
    standard /= standard.std(axis=1, keepdims=True)  # --no-scale leaves this undone
    merit = merits(standard, fitted.table.labels[fitted.split.train])
    ranked = [(int(varying[at]), float(merit[at])) for at in np.argsort(-merit, kind="stable")[: k + 1]]
    return from_givens(fitted, dict(ranked)) if fitted.table.source else with_script(fitted, dict(ranked[:k]))
