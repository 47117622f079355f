"""Fitting scikit-learn's estimators to many small tables. Matrices here are (rows, columns)."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from core.data.table import Floats, Ints

FARTHEST = 1e15  # the random forest works in single precision, and naive Bayes squares


@contextmanager
def unchecked() -> Iterator[None]:
    from sklearn import config_context
    from sklearn.exceptions import ConvergenceWarning

    # On a small table, checking the input again for each fit takes longer than the fit.
    with config_context(assume_finite=True, skip_parameter_validation=True), warnings.catch_warnings():
        # Few rows a class make scikit-learn suspect a continuous label, which the reader has ruled out.
        warnings.filterwarnings("ignore", "The number of unique classes|Only one sample", UserWarning)
        # PLS stops by itself once nothing of the label is left.
        warnings.filterwarnings("ignore", "[yY] residual is constant", UserWarning)
        # The number of iterations is part of the model, and a fit that uses them all is scored as it is.
        warnings.filterwarnings("ignore", category=ConvergenceWarning)
        with np.errstate(invalid="ignore"):  # LDA divides by zero where the classes have one mean
            yield


def has_nothing_to_learn(rows: Floats, labels: Ints) -> bool:
    return bool((labels == labels[0]).all() or (rows == rows[0]).all())


def fit_classifier(
    estimator: Any, rows: Floats, labels: Ints, classes: int, balanced: bool
) -> Callable[[Floats], Floats]:
    """Gives each class's probability, (rows, classes); if balanced, over its share of the training rows.

    With no estimator, or nothing to learn, a class's probability is that share.
    """
    counts = np.bincount(labels, minlength=classes)
    divisors = np.maximum(counts, 1) / len(labels) if balanced else np.ones(classes)
    if estimator is None or has_nothing_to_learn(rows, labels):
        return lambda unseen: np.tile(counts / len(labels) / divisors, (len(unseen), 1))
    with unchecked():
        estimator.fit(np.ascontiguousarray(rows), labels)

    def evidence(unseen: Floats) -> Floats:
        probabilities = np.zeros((len(unseen), classes))
        with unchecked():
            probabilities[:, counts > 0] = estimator.predict_proba(unseen.clip(-FARTHEST, FARTHEST))
        return probabilities / divisors

    return evidence
