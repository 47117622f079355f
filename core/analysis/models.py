"""Fitting one model to some features. Matrices here are (rows, features)."""

from collections.abc import Callable
from typing import Any

import numpy as np

from core.analysis.catalogue import LDA, estimator_of
from core.data.design import Design
from core.data.label import Classes, Label, Number
from core.data.table import Floats
from core.scoring.classifiers import FARTHEST, fit_classifier, has_nothing_to_learn, unchecked

# From unseen rows to the evidence that `Label.answers` takes: (rows, classes), or (rows, 1) for a number.
Trained = Callable[[Floats], Floats]

KD_TREE_COLUMNS = 15  # scikit-learn searches a k-d tree up to here
MANY_ROWS, MANY_ROWS_KD_TREE_COLUMNS = 1000, 4  # but on many rows, trying every pair is faster far sooner


def train(model: str, design: Design, rows: Floats, label: Label) -> Trained:
    """`label` is that of these rows."""
    estimator = estimator_of(model, label.task).make(design)
    if model == "knn":
        return train_neighbours(estimator, design, rows, label)
    if model == "svm" and isinstance(label, Classes) and not has_nothing_to_learn(rows, label.values):
        return train_voter(estimator, rows, label)
    return train_estimator(estimator, design, rows, label)


def train_estimator(estimator: Any, design: Design, rows: Floats, label: Label) -> Trained:
    if isinstance(label, Number):
        return train_regressor(estimator, rows, label)
    _, first, place = np.unique(label.values, return_index=True, return_inverse=True)
    # LDA measures by the spread within the classes, and so needs some.
    if type(estimator).__name__ == LDA.name and (rows == rows[first[place]]).all():
        estimator = None
    return fit_classifier(estimator, rows, label.values, len(label.classes), design.balanced)


def train_regressor(estimator: Any, rows: Floats, label: Number) -> Trained:
    """It learns the standardised label, and answers in the label's own unit."""
    mean, deviation = float(label.values.mean()), float(label.values.std())
    if (rows == rows[0]).all():
        return lambda unseen: np.full((len(unseen), 1), mean)
    with unchecked():
        estimator.fit(np.ascontiguousarray(rows), label.targets[:, 0])

    def evidence(unseen: Floats) -> Floats:
        with unchecked():
            said: Floats = estimator.predict(unseen.clip(-FARTHEST, FARTHEST))
        return (mean + deviation * said).reshape(-1, 1)

    return evidence


def train_neighbours(estimator: Any, design: Design, rows: Floats, label: Label) -> Trained:
    estimator.set_params(n_neighbors=min(estimator.n_neighbors, len(rows)))
    if rows.shape[1] <= (MANY_ROWS_KD_TREE_COLUMNS if len(rows) > MANY_ROWS else KD_TREE_COLUMNS):
        return train_estimator(estimator, design, rows, label)
    # BLAS finds these distances, and its rounding would order equally near rows by processor.
    # Whole numbers that are small enough leave it nothing to round.
    step = np.ldexp(1.0, int(np.frexp(np.sqrt((rows * rows).sum(axis=1).max()))[1]) - 24)
    trained = train_estimator(estimator.set_params(algorithm="brute"), design, np.rint(rows / step), label)
    return lambda unseen: trained(np.rint(unseen.clip(-FARTHEST, FARTHEST) / step))


def train_voter(estimator: Any, rows: Floats, label: Classes) -> Trained:
    """An SVM has no probabilities, and answers by itself. Of two classes it also says how far a row leans."""
    with unchecked():
        estimator.fit(np.ascontiguousarray(rows), label.values)

    def evidence(unseen: Floats) -> Floats:
        unseen = unseen.clip(-FARTHEST, FARTHEST)
        with unchecked():
            if len(label.classes) == 2:
                return np.outer(estimator.decision_function(unseen), [-1.0, 1.0])
            votes: Floats = np.eye(len(label.classes))[estimator.predict(unseen)]
        return votes

    return evidence
