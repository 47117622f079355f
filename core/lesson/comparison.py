"""What every study does: try a model on some features of many splits, and count what it gets right."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import tee
from typing import Any

import numpy as np

from core.data.table import Floats, Ints
from core.lesson.engine.model import Classifier, Predicted, measured_alone
from core.lesson.engine.trees import Task
from core.lesson.fitted import Fitted

Gathered = dict[Any, list[Any]]  # what a job gives: for each thing tried, a Tally or the like for each split


@dataclass(frozen=True)
class Features:
    """A matrix of a table's rows, and a fit to make on each span of its columns."""

    fitted: Fitted
    values: Floats  # (columns, rows)
    spans: Sequence[range]
    precedence: Ints | None = None  # as in Task

    @property
    def task(self) -> Task:
        split, labels = self.fitted.split, self.fitted.table.labels
        train, unseen = (self.values.take(rows, 1) for rows in (split.train, split.unseen))
        return Task(train, labels[split.train], unseen, self.spans, self.precedence)


@dataclass(frozen=True)
class Tally:
    """All that is kept of some fits on one split."""

    found: Ints  # (validation and held-out, fits, classes): the rows that are got right
    rows: Ints  # (training, validation and held-out, classes)


def gather(parts: Iterable[Gathered]) -> Gathered:
    found: Gathered = {}
    for part in parts:
        for name, items in part.items():
            found.setdefault(name, []).extend(items)
    return found


def whole(fitted: Fitted, values: Floats) -> Features:
    """One fit, on all the columns."""
    return Features(fitted, values, [range(len(values))])


def first_k(fitted: Fitted, ks: Iterable[int], alone: int = 0) -> Features:
    """The first k components, or all for a k past the rank; and then each of the first `alone` by itself."""
    singles = [range(i, i + 1) for i in measured_alone(fitted.components) if i < alone]
    spans = [range(min(k, len(fitted.scores))) for k in ks] + singles
    return Features(fitted, fitted.scores[: max(span.stop for span in spans)], spans)


def predict_with(model: Classifier, features: Iterable[Features]) -> Iterator[Predicted]:
    return model(item.task for item in features)


def tally(fitted: Fitted, said: Ints) -> Tally:
    """`said` is (fits, unseen rows)."""
    split, labels, classes = fitted.split, fitted.table.labels, len(fitted.table.classes)
    truth = labels[split.unseen]
    is_held_out = np.arange(len(truth)) >= len(split.validation)
    cells = (is_held_out * len(said) + np.arange(len(said))[:, None]) * classes + truth
    found = np.bincount(cells[said == truth], minlength=2 * len(said) * classes)
    rows = [np.bincount(labels[rows], minlength=classes) for rows in vars(split).values()]
    return Tally(found.reshape(2, len(said), classes), np.array(rows))


def tally_all(model: Classifier, features: Iterable[Features]) -> list[Tally]:
    features, again = tee(features)
    pairs = zip(features, predict_with(model, again), strict=True)
    return [tally(item.fitted, predicted.classes) for item, predicted in pairs]
