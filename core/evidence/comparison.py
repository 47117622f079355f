"""The comparison that every study makes: one model on the raw columns, and on each first k components.

A *mark* is an accuracy or a balanced accuracy. Marks are fractions, so that those equal on paper tie.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

import numpy as np

from core.data.table import Floats, Ints
from core.engine.forest import Task
from core.evidence.fitted import Fitted
from core.models.tree import Classifier, Predicted, measured_alone

Features = tuple[
    Fitted, Floats, Sequence[range]
]  # a matrix of that table's rows, and a fit on each span of it


@dataclass(frozen=True)
class Marks:
    """How a comparison's fits do on one set of rows."""

    baseline: Fraction
    raw: Fraction
    first_k: Sequence[Fraction]
    alone: Sequence[Fraction]

    @property
    def best(self) -> int:
        """The position of the best k, the smallest on a tie."""
        return self.first_k.index(max(self.first_k))


@dataclass(frozen=True)
class Outcome:
    """All that is kept of a comparison."""

    validation: Marks
    test: Marks
    accuracy: Marks  # the held-out rows by accuracy, whatever the metric
    overlap: float  # held-out rows over training rows

    @property
    def chosen(self) -> int:
        return self.validation.best

    @property
    def chosen_mark(self) -> Fraction:
        return self.test.first_k[self.chosen]


@dataclass(frozen=True)
class Comparison:
    fitted: Fitted
    ks: Sequence[int]
    raw: Predicted
    components: Predicted  # each first k, and then single components

    def outcome(self) -> Outcome:
        fitted, count = self.fitted, len(self.ks)
        split, metric = fitted.split, fitted.design.metric
        said = np.vstack(
            [np.full_like(self.raw.classes, fitted.majority), self.raw.classes, self.components.classes]
        )
        validated, tested = np.split(said, [len(split.validation)], axis=1)

        def marks(predictions: Ints, rows: Ints, metric: str) -> Marks:
            baseline, raw, *others = mark(predictions, fitted.table.labels[rows], metric)
            return Marks(baseline, raw, others[:count], others[count:])

        test = marks(tested, split.test, metric)
        accuracy = test if metric == "accuracy" else marks(tested, split.test, "accuracy")
        overlap = len(split.test) / len(split.train)
        return Outcome(marks(validated, split.validation, metric), test, accuracy, overlap)


def mark(predictions: Ints, truth: Ints, metric: str) -> list[Fraction]:
    """The mark of each row of predictions. Balanced accuracy is the mean recall of the classes present."""
    right = predictions == truth
    if metric == "accuracy":
        return [Fraction(count, len(truth)) for count in right.sum(axis=1).tolist()]
    sizes = np.unique(truth, return_counts=True)[1]
    found = np.add.reduceat(right[:, truth.argsort()], np.cumsum(sizes) - sizes, axis=1, dtype=np.intp)
    common = lcm(*sizes.tolist())
    weights = np.array([common // size for size in sizes.tolist()], object)
    return [Fraction(total, common * len(sizes)) for total in found.astype(object) @ weights]


def held_out_marks(fitted: Fitted, predicted: Predicted) -> list[Fraction]:
    split = fitted.split
    return mark(
        predicted.classes[:, len(split.validation) :], fitted.table.labels[split.test], fitted.design.metric
    )


def first_k_spans(ks: Sequence[int], available: int) -> list[range]:
    """A k past this split's rank uses all of its components."""
    return [range(min(k, available)) for k in ks]


def task_of(fitted: Fitted, values: Floats, spans: Sequence[range]) -> Task:
    split = fitted.split
    return Task(
        values.take(split.train, 1), fitted.table.labels[split.train], values.take(split.unseen, 1), spans
    )


def predict_with(model: Classifier, features: Iterable[Features]) -> Iterator[Predicted]:
    return model(task_of(*item) for item in features)


def compared_features(fitted: Fitted, ks: Sequence[int], alone: int) -> tuple[Features, Features]:
    singles = [range(i, i + 1) for i in measured_alone(fitted.components) if i < alone]
    spans = first_k_spans(ks, len(fitted.scores)) + singles
    return (fitted, fitted.matrix, [range(len(fitted.matrix))]), (fitted, fitted.scores, spans)


def compare_all(
    fits: Sequence[Fitted], model: Classifier, ks: Sequence[int] | None = None, alone: int = 0
) -> Iterator[Comparison]:
    """Compare on each table, at these ks or else its own, and try its first `alone` components singly."""
    features = (item for fitted in fits for item in compared_features(fitted, ks or fitted.ks, alone))
    predicted = predict_with(model, features)
    for fitted in fits:
        yield Comparison(fitted, ks or fitted.ks, next(predicted), next(predicted))
