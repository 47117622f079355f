"""scikit-learn's classifiers, behind the same face as our tree."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

import numpy as np

from core.data.table import Floats, Ints
from core.engine.forest import Task
from core.models.tree import Classifier, Predicted

FitPredict = Callable[[Floats, Ints, Floats], Any]  # training rows, their labels, and the rows to predict

FARTHEST = 1e15  # the random forest works in single precision, and naive Bayes squares
KD_TREE_COLUMNS = 15  # scikit-learn searches a k-d tree up to here
MANY_ROWS, MANY_ROWS_KD_TREE_COLUMNS = 1000, 4  # but on many rows, trying every pair is faster far sooner


def logistic(train: Floats, labels: Ints, unseen: Floats, **settings: Any) -> Any:
    from sklearn.linear_model import LogisticRegression

    return LogisticRegression(**{"max_iter": 1000} | settings).fit(train, labels).predict(unseen)


def knn(train: Floats, labels: Ints, unseen: Floats) -> Any:
    """What KNeighborsClassifier answers. Its own way of counting five votes takes as long as the search."""
    from sklearn.neighbors import NearestNeighbors

    rows, columns = train.shape
    algorithm = "kd_tree"
    if columns > (MANY_ROWS_KD_TREE_COLUMNS if rows > MANY_ROWS else KD_TREE_COLUMNS):
        # BLAS finds these distances, and its rounding would order equally near rows by processor.
        # Whole numbers that are small enough leave it nothing to round.
        step = np.ldexp(1.0, int(np.frexp(np.sqrt((train * train).sum(axis=1).max()))[1]) - 24)
        algorithm, train, unseen = "brute", np.rint(train / step), np.rint(unseen / step)
    nearest = NearestNeighbors(algorithm=algorithm).fit(train).kneighbors(unseen, return_distance=False)
    return (labels[nearest, None] == np.arange(labels.max() + 1)).sum(axis=1).argmax(axis=1)


def bayes(train: Floats, labels: Ints, unseen: Floats) -> Any:
    from sklearn.naive_bayes import GaussianNB

    return GaussianNB().fit(train, labels).predict(unseen)


def forest(train: Floats, labels: Ints, unseen: Floats, seed: int) -> Any:
    from sklearn.ensemble import RandomForestClassifier

    return RandomForestClassifier(random_state=seed).fit(train, labels).predict(unseen)


def answer(fit_predict: FitPredict, task: Task, span: range) -> Any:
    """The commonest class, where there is nothing to learn."""
    train, unseen = (values[span.start : span.stop].T for values in (task.train, task.unseen))
    if (task.labels == task.labels[0]).all() or (train == train[0]).all():
        return np.full(len(unseen), np.bincount(task.labels).argmax())
    return fit_predict(np.ascontiguousarray(train), task.labels, unseen.clip(-FARTHEST, FARTHEST))


def predict_each(fit_predict: FitPredict, tasks: Iterable[Task]) -> Iterator[Predicted]:
    from sklearn import config_context
    from sklearn.exceptions import ConvergenceWarning

    for task in tasks:
        # On a small table, checking the input again for each fit takes longer than the fit.
        with config_context(assume_finite=True, skip_parameter_validation=True), warnings.catch_warnings():
            # Few rows a class make scikit-learn suspect a continuous label, which the reader has ruled out.
            warnings.filterwarnings("ignore", "The number of unique classes", UserWarning)
            # The number of iterations is part of the model, and a fit that uses them all is scored as it is.
            warnings.filterwarnings("ignore", category=ConvergenceWarning)
            said = [answer(fit_predict, task, span) for span in task.spans]
        yield Predicted(np.array(said))


def other_model(name: str, seed: int) -> Classifier:
    models: dict[str, FitPredict] = {
        "logistic": logistic,
        "knn": knn,
        "bayes": bayes,
        "forest": partial(forest, seed=seed),
    }
    return partial(predict_each, models[name])


def converged_logistic() -> Classifier:
    """At the default tolerance the fit stops early enough for a rotation to change a row or two."""
    return partial(predict_each, partial(logistic, tol=1e-7, max_iter=10_000))
