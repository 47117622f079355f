"""scikit-learn's classifiers, behind the same face as our tree."""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from core.analysis.catalogue import MODELS
from core.data.design import Design
from core.data.table import Floats, Ints
from core.lesson.engine.model import Predicted, Trained
from core.lesson.engine.trees import Task

FARTHEST = 1e15  # the random forest works in single precision, and naive Bayes squares
KD_TREE_COLUMNS = 15  # scikit-learn searches a k-d tree up to here
MANY_ROWS, MANY_ROWS_KD_TREE_COLUMNS = 1000, 4  # but on many rows, trying every pair is faster far sooner


@contextmanager
def unchecked() -> Iterator[None]:
    from sklearn import config_context
    from sklearn.exceptions import ConvergenceWarning

    # On a small table, checking the input again for each fit takes longer than the fit.
    with config_context(assume_finite=True, skip_parameter_validation=True), warnings.catch_warnings():
        # Few rows a class make scikit-learn suspect a continuous label, which the reader has ruled out.
        warnings.filterwarnings("ignore", "The number of unique classes|Only one sample", UserWarning)
        # The number of iterations is part of the model, and a fit that uses them all is scored as it is.
        warnings.filterwarnings("ignore", category=ConvergenceWarning)
        with np.errstate(invalid="ignore"):  # LDA divides by zero where the classes have one mean
            yield


def train(name: str, design: Design, values: Floats, labels: Ints, classes: int, **settings: Any) -> Trained:
    """Fit a model to (columns, rows). With nothing to learn, it gives each class its share of the rows."""
    rows, step = np.ascontiguousarray(values.T), None
    present, first, place = np.unique(labels, return_index=True, return_inverse=True)
    # LDA measures by the spread within the classes, and so needs some.
    if len(present) == 1 or (rows == (rows[first[place]] if name == "lda" else rows[0])).all():
        shares = np.bincount(labels, minlength=classes) / len(labels)
        return lambda unseen: np.tile(shares, (unseen.shape[1], 1))

    estimator = MODELS[name].make(design.seed, design.depth, **settings)
    if name == "knn" and len(values) > (
        MANY_ROWS_KD_TREE_COLUMNS if len(rows) > MANY_ROWS else KD_TREE_COLUMNS
    ):
        # BLAS finds these distances, and its rounding would order equally near rows by processor.
        # Whole numbers that are small enough leave it nothing to round.
        step = np.ldexp(1.0, int(np.frexp(np.sqrt((rows * rows).sum(axis=1).max()))[1]) - 24)
        estimator.set_params(algorithm="brute")
    with unchecked():
        estimator.fit(np.rint(rows / step) if step else rows, labels)

    def probabilities(unseen: Floats) -> Floats:
        unseen, found = unseen.T.clip(-FARTHEST, FARTHEST), np.zeros((unseen.shape[1], classes))
        with unchecked():
            found[:, present] = estimator.predict_proba(np.rint(unseen / step) if step else unseen)
        return found

    return probabilities


def answer(probabilities: Floats, training_labels: Ints, design: Design) -> Ints:
    """The likeliest class; if balanced, the likeliest for its share of the rows. The first wins a tie."""
    if design.balanced:
        counts = np.bincount(training_labels, minlength=probabilities.shape[1])
        probabilities = probabilities / (np.maximum(counts, 1) / len(training_labels))
    said: Ints = probabilities.argmax(axis=1)
    return said


def predict_each(
    name: str, design: Design, classes: int, tasks: Iterable[Task], **settings: Any
) -> Iterator[Predicted]:
    for task in tasks:
        said = []
        for columns in (slice(span.start, span.stop) for span in task.spans):
            trained = train(name, design, task.train[columns], task.labels, classes, **settings)
            said.append(answer(trained(task.unseen[columns]), task.labels, design))
        yield Predicted(np.array(said))
