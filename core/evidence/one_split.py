"""Measuring the lesson's own split."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.data.table import Floats, Ints
from core.engine.components import angles_from_exact, by_magnitude
from core.engine.forest import Forest
from core.evidence.comparison import Comparison, compare_all, predict_with
from core.evidence.findings import findings
from core.evidence.fitted import Fitted
from core.evidence.illustrations import paths, scatter
from core.evidence.results import (
    Component,
    Convergence,
    Finding,
    FirstK,
    McNemar,
    Options,
    Results,
    Rows,
    Score,
    SplitUsage,
)
from core.evidence.statistics import mcnemar, wilson
from core.evidence.warnings import warnings
from core.models.tree import EMPTY_SHARE, MOST_MEASURED, Predicted, measured_alone, tree_model

CONVERGED_DEGREES = 1.0


@dataclass(frozen=True)
class Trial:
    """A forest on one matrix, and what each of its trees scores."""

    forest: Forest
    predictions: Ints  # (trees, held-out rows)
    scores: list[Score]


def ratios(parts: Ints, wholes: Ints) -> tuple[float | None, ...]:
    return tuple(
        part / whole if whole else None for part, whole in zip(parts.tolist(), wholes.tolist(), strict=True)
    )


def try_trees(fitted: Fitted, values: Floats, spans: list[range], depth: int) -> Trial:
    (predicted,) = predict_with(tree_model(len(fitted.table.classes), depth), [(fitted, values, spans)])
    return in_detail(fitted, predicted)


def in_detail(fitted: Fitted, predicted: Predicted) -> Trial:
    table, split, classes = fitted.table, fitted.split, len(fitted.table.classes)
    assert predicted.forest
    forest = predicted.forest()
    validated, predictions = np.split(predicted.classes, [len(split.validation)], axis=1)
    validation_hits = (validated == table.labels[split.validation]).sum(axis=1)
    trained = np.bincount(forest.tree, forest.counts.max(axis=0) * forest.is_leaf)
    truth, scores = table.labels[split.test], []
    for tree, said in enumerate(predictions):
        found = np.bincount(truth[said == truth], minlength=classes)
        right = int(found.sum())
        recall = ratios(found, np.bincount(truth, minlength=classes))
        scores.append(
            Score(
                train=int(trained[tree]) / len(split.train),
                validation=int(validation_hits[tree]) / len(split.validation),
                test=right / len(truth),
                right=right,
                interval=wilson(right, len(truth)),
                found=tuple(found.tolist()),
                recall=recall,
                precision=ratios(found, np.bincount(said, minlength=classes)),
                balanced=float(np.mean([value for value in recall if value is not None])),
            )
        )
    return Trial(forest, predictions, scores)


def compare(predictions: Ints, raw: Ints, truth: Ints) -> McNemar:
    gained = int(np.count_nonzero((predictions == truth) & (raw != truth)))
    lost = int(np.count_nonzero((predictions != truth) & (raw == truth)))
    return McNemar(gained, lost, mcnemar(gained, lost))


def split_usage(forest: Forest, tree: int, columns: int) -> tuple[float, ...]:
    """Each column's part of the training rows that pass the tree's splits; all zero where it has none."""
    splits = (forest.tree == tree) & ~forest.is_leaf
    rows = np.bincount(forest.column[splits], forest.counts[:, splits].sum(axis=0), minlength=columns)
    return tuple((rows / (rows.sum() or 1.0)).tolist())


def describe(share: float, direction: Floats, alone: Score | None) -> Component:
    if alone is None:
        return Component(share)
    order = by_magnitude(direction)
    top, rest = tuple(order[:4].tolist()), float(np.abs(direction[order[4:]]).sum())
    loadings = tuple(direction.tolist())
    return Component(share, loadings, top, rest, alone.train, alone.validation, alone.test, alone.interval)


def convergence(fitted: Fitted) -> Convergence:
    angles = angles_from_exact(fitted.components, fitted.matrix[:, fitted.split.train])
    astray = np.flatnonzero((angles > CONVERGED_DEGREES) & (fitted.components.shares >= EMPTY_SHARE))
    return Convergence(tuple(astray.tolist()), tuple(angles[astray].tolist()))


def measure(fitted: Fitted) -> Results:
    """All that one split gives, the logistic control aside."""
    return measure_all([fitted])[0]


def measure_all(fits: Sequence[Fitted]) -> list[Results]:
    """The same for many tables, whose trees grow together. They share their classes and a depth."""
    model = tree_model(len(fits[0].table.classes), fits[0].design.depth)
    return [sum_up(comparison) for comparison in compare_all(fits, model, alone=MOST_MEASURED)]


def sum_up(comparison: Comparison) -> Results:
    fitted, outcome = comparison.fitted, comparison.outcome()
    table, design, split = fitted.table, fitted.design, fitted.split
    components, ks = fitted.components, fitted.ks
    singles, last = measured_alone(components), len(ks) - 1
    raw, mixed = in_detail(fitted, comparison.raw), in_detail(fitted, comparison.components)
    alone = dict(zip(singles, mixed.scores[len(ks) :], strict=True))

    truth, shares = table.labels[split.test], components.shares.tolist()
    summed = np.minimum(np.cumsum(shares), 1.0).tolist()
    first_k = tuple(
        FirstK(**vars(score), k=k, share=summed[k - 1], mcnemar=compare(said, raw.predictions[0], truth))
        for k, score, said in zip(ks, mixed.scores, mixed.predictions, strict=False)
    )
    chosen, majority = first_k[outcome.chosen], fitted.majority
    usage = split_usage(raw.forest, 0, len(fitted.matrix))
    test_rows = np.bincount(truth, minlength=len(table.classes)).tolist()

    return Results(
        seed=design.seed,
        depth=design.depth,
        solver=design.solver,
        source=table.source,
        target=table.target,
        classes=table.classes,
        class_rows=tuple(np.bincount(table.labels, minlength=len(table.classes)).tolist()),
        class_test_rows=tuple(test_rows),
        columns=tuple(name if level is None else f"{name}={level}" for name, level in fitted.origins),
        origins=tuple(fitted.origins),
        rows=Rows(len(split.train), len(split.validation), len(split.test)),
        majority=majority,
        baseline=test_rows[majority] / len(truth),
        baseline_interval=wilson(test_rows[majority], len(truth)),
        raw=raw.scores[0],
        first_k=first_k,
        chosen_k=chosen.k,
        components=tuple(describe(shares[i], v, alone.get(i)) for i, v in enumerate(components.directions)),
        empty=tuple(i for i, share in enumerate(shares) if share < EMPTY_SHARE),
        split_usage=SplitUsage(usage, split_usage(mixed.forest, last, len(fitted.scores))),
        paths=paths(fitted, raw.forest, mixed.forest, raw.predictions[0], mixed.predictions[last], majority),
        scatter=scatter(fitted) if {0, 1} <= set(singles) else None,
        convergence=convergence(fitted) if design.solver == "power" else None,
        warnings=warnings(fitted, raw.scores[0], chosen, usage),
        findings={
            name: Finding(holds, None)
            for name, holds in findings(outcome.accuracy, outcome.accuracy.best).items()
        },
        options=Options(design.metric, design.margin, table.group, design.stratify, design.scale),
    )
