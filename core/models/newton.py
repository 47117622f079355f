"""Logistic regression for the lesson's own table, which takes far less time than loading scikit-learn."""

from collections.abc import Iterable, Iterator

import numpy as np

from core.data.table import Floats, Ints
from core.engine.forest import Task
from core.models.tree import Predicted

MOST_STEPS, SMALLEST_STEP = 50, 1e-10


def log_odds(train: Floats, labels: Ints, unseen: Floats) -> Floats:
    """The optimum that LogisticRegression(C=1) approaches, by Newton's method. For two classes."""
    x = np.vstack([train, np.ones(len(labels))])
    penalty = np.diag([1.0] * len(train) + [0.0])  # the intercept is free
    weights = np.zeros(len(x))
    for _ in range(MOST_STEPS):
        p = (1 + np.tanh(weights @ x / 2)) / 2
        step = np.linalg.solve(x * (p * (1 - p)) @ x.T + penalty, x @ (p - labels) + penalty @ weights)
        weights -= step
        if np.abs(step).max() < SMALLEST_STEP:
            break
    result: Floats = weights[:-1] @ unseen + weights[-1]
    return result


def newton_logistic(tasks: Iterable[Task]) -> Iterator[Predicted]:
    for task in tasks:
        odds = [log_odds(task.train[span], task.labels, task.unseen[span]) for span in task.spans]
        yield Predicted((np.array(odds) > 0).astype(np.intp))
