"""Measuring the lesson's own split."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from core.data.table import Floats, Ints, column_names
from core.lesson.comparison import first_k, predict_with, tally, tally_all, whole
from core.lesson.engine.model import EMPTY_SHARE, MOST_MEASURED, Predicted, measured_alone, tree_model
from core.lesson.engine.trees import Task, Trees
from core.lesson.fitted import Fitted
from core.lesson.illustrations import paths, scatter
from core.lesson.resplits import findings
from core.lesson.results import (
    Component,
    Convergence,
    Finding,
    FirstK,
    Logistic,
    McNemar,
    Results,
    Rows,
    Score,
    SplitUsage,
    Warnings,
)
from core.lesson.series import series
from core.pca.components import angles_from_exact, by_magnitude
from core.scoring.classifiers import fit_classifier
from core.scoring.statistics import mcnemar, wilson
from core.scoring.units import options_of

CONVERGED_DEGREES = 1.0


@dataclass(frozen=True)
class Trial:
    """The trees on one matrix, and what each scores."""

    trees: Trees
    predictions: Ints  # (trees, held-out rows)
    scores: list[Score]


def ratios(parts: Ints, wholes: Ints) -> tuple[float | None, ...]:
    return tuple(
        part / whole if whole else None for part, whole in zip(parts.tolist(), wholes.tolist(), strict=True)
    )


def in_detail(fitted: Fitted, predicted: Predicted) -> Trial:
    table, split, classes = fitted.table, fitted.split, len(fitted.table.classes)
    assert predicted.trees
    trees = predicted.trees()
    validated, predictions = np.split(predicted.classes, [len(split.validation)], axis=1)
    validation_hits = (validated == table.labels[split.validation]).sum(axis=1)
    hits = trees.counts[trees.answers(fitted.design.balanced), np.arange(len(trees.tree))]
    trained = np.bincount(trees.tree, hits * trees.is_leaf)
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
    return Trial(trees, predictions, scores)


def compare(predictions: Ints, raw: Ints, truth: Ints) -> McNemar:
    gained = int(np.count_nonzero((predictions == truth) & (raw != truth)))
    lost = int(np.count_nonzero((predictions != truth) & (raw == truth)))
    return McNemar(gained, lost, mcnemar(gained, lost))


def split_usage(trees: Trees, tree: int, columns: int) -> tuple[float, ...]:
    """Each column's part of the training rows that pass the tree's splits; all zero where it has none."""
    splits = (trees.tree == tree) & ~trees.is_leaf
    rows = np.bincount(trees.column[splits], trees.counts[:, splits].sum(axis=0), minlength=columns)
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


def predict_logistic(fitted: Fitted, tasks: Iterable[Task]) -> Iterator[Predicted]:
    """Fitted more closely than scikit-learn's default does."""
    from sklearn.linear_model import LogisticRegression

    classes, balanced = len(fitted.table.classes), fitted.design.balanced
    for task in tasks:
        said = []
        for columns in (slice(span.start, span.stop) for span in task.spans):
            model = LogisticRegression(tol=1e-7, max_iter=10_000)
            trained = fit_classifier(model, task.train[columns].T, task.labels, classes, balanced)
            said.append(trained(task.unseen[columns].T).argmax(axis=1))
        yield Predicted(np.array(said))


def logistic_control(fitted: Fitted) -> Logistic:
    """A model that is blind to rotation."""
    standard = fitted.components.scaling.standardise(fitted.matrix)
    features = [whole(fitted, standard), first_k(fitted, fitted.ks)]
    raw, mixed = tally_all(partial(predict_logistic, fitted), features)
    return Logistic(series([raw]).mean, series([mixed]).means)


def warnings(fitted: Fitted, raw: Score, chosen: Score) -> Warnings:
    table, split = fitted.table, fitted.split
    in_sets = [np.bincount(table.labels[rows], minlength=len(table.classes)) for rows in vars(split).values()]
    rare, baseline = np.flatnonzero(np.min(in_sets, axis=0) == 0), int(in_sets[2][fitted.majority])
    return Warnings(
        rare_classes=tuple(rare.tolist()),
        raw_not_above_baseline=raw.right <= baseline,
        chosen_not_above_baseline=chosen.right <= baseline,
    )


def measure_all(fits: Sequence[Fitted]) -> list[Results]:
    """All that one split gives, the logistic control aside. The tables share their classes and a depth."""
    tree = tree_model(fits[0].design, len(fits[0].table.classes))
    raw = predict_with(tree, (whole(fitted, fitted.matrix) for fitted in fits))
    mixed = predict_with(tree, (first_k(fitted, fitted.ks, alone=MOST_MEASURED) for fitted in fits))
    return list(map(sum_up, fits, raw, mixed))


def sum_up(fitted: Fitted, on_raw: Predicted, on_components: Predicted) -> Results:
    table, design, split = fitted.table, fitted.design, fitted.split
    components, ks = fitted.components, fitted.ks
    singles, last = measured_alone(components), len(ks) - 1
    raw, mixed = in_detail(fitted, on_raw), in_detail(fitted, on_components)
    tallies = tally(fitted, on_raw.classes), tally(fitted, on_components.classes)
    alone = dict(zip(singles, mixed.scores[len(ks) :], strict=True))

    truth, shares = table.labels[split.test], components.shares.tolist()
    summed = np.minimum(np.cumsum(shares), 1.0).tolist()
    by_k = tuple(
        FirstK(**vars(score), k=k, share=summed[k - 1], mcnemar=compare(said, raw.predictions[0], truth))
        for k, score, said in zip(ks, mixed.scores, mixed.predictions, strict=False)
    )
    chosen, majority = by_k[series(tallies[1:], design.balanced)[: len(ks)].choices[0]], fitted.majority
    usage = split_usage(raw.trees, 0, len(fitted.matrix))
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
        columns=column_names(fitted.origins),
        origins=tuple(fitted.origins),
        rows=Rows(len(split.train), len(split.validation), len(split.test)),
        majority=majority,
        baseline=test_rows[majority] / len(truth),
        baseline_interval=wilson(test_rows[majority], len(truth)),
        raw=raw.scores[0],
        first_k=by_k,
        chosen_k=chosen.k,
        components=tuple(describe(shares[i], v, alone.get(i)) for i, v in enumerate(components.directions)),
        empty=tuple(i for i, share in enumerate(shares) if share < EMPTY_SHARE),
        split_usage=SplitUsage(usage, split_usage(mixed.trees, last, len(fitted.scores))),
        paths=paths(fitted, raw.trees, mixed.trees, raw.predictions[0], mixed.predictions[last], majority),
        scatter=scatter(fitted) if {0, 1} <= set(singles) else None,
        convergence=convergence(fitted) if design.solver == "power" else None,
        warnings=warnings(fitted, raw.scores[0], chosen),
        findings={
            name: Finding(holds, None) for name, holds in findings(tallies[0], tallies[1], len(ks)).items()
        },
        options=options_of(table, design),
    )
