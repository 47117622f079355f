"""The model control: a model that is blind to rotation."""

import warnings

import numpy as np

from core.data.table import Floats
from core.evidence.fitted import Fitted
from core.evidence.results import Logistic


def logistic_control(fitted: Fitted) -> Logistic:
    from sklearn.linear_model import LogisticRegression

    split = fitted.split
    labels, truth = fitted.table.labels[split.train], fitted.table.labels[split.test]

    def accuracy(values: Floats) -> float:
        if len(np.unique(labels)) == 1:
            return float(np.mean(truth == labels[0]))
        # At the default tolerance the fit stops early enough for a rotation to change a row or two.
        model = LogisticRegression(C=1.0, tol=1e-7, max_iter=10_000)
        with warnings.catch_warnings():
            # Few rows a class make scikit-learn suspect a continuous label, which the reader has ruled out.
            warnings.filterwarnings("ignore", "The number of unique classes", UserWarning)
            model.fit(values.T[split.train], labels)
        return float(np.mean(model.predict(values.T[split.test]) == truth))

    raw = accuracy(fitted.components.scaling.standardise(fitted.matrix))
    return Logistic(raw, tuple(accuracy(fitted.scores[:k]) for k in fitted.ks))
