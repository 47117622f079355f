"""The script that models.py times: plain scikit-learn, over the candidates and folds in a file."""

import pickle
import sys
from pathlib import Path

import numpy as np
from sklearn.base import is_classifier
from sklearn.compose import TransformedTargetRegressor
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler


class Scores(PLSRegression):
    """PLS as a step of a pipeline. Classes become 0/1 columns."""

    def fit_transform(self, x, y):
        targets = y if y.dtype.kind == "f" else y[:, None] == np.unique(y)
        return self.fit(x, targets.astype(float)).transform(x)


def grid_of(model, ks, is_pls):
    fitted = (
        model if is_classifier(model) else TransformedTargetRegressor(model, transformer=StandardScaler())
    )
    mixed = [Scores(k, scale=False) if is_pls else PCA(k) for k in ks]
    return {"mix": mixed if is_pls else ["passthrough", *mixed], "model": [fitted]}


def main(path):
    x, y, cv, models, task, workers = pickle.loads(Path(path).read_bytes())
    grids = [grid_of(*model) for model in models]
    steps = Pipeline([("scale", StandardScaler()), ("mix", "passthrough"), ("model", grids[0]["model"][0])])
    scoring = "balanced_accuracy" if task == "classes" else "neg_mean_squared_error"
    search = GridSearchCV(
        steps, grids, scoring=scoring, cv=cv, refit=False, n_jobs=workers, error_score="raise"
    )
    print(search.fit(x, y).best_score_)


if __name__ == "__main__":
    main(sys.argv[1])
