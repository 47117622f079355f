"""The models that can be compared. The settings and pipeline.py read this too, so it imports no library."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from core.data.design import Design
from core.plain.tree import MIN_LEAF

RIDGE_ALPHAS = tuple(10 ** (half / 2) for half in range(-8, 9))


@dataclass(frozen=True)
class Estimator:
    """One of scikit-learn's."""

    module: str  # within sklearn
    name: str
    arguments: Callable[[Design], dict[str, Any]] = lambda design: {}

    def source(self, design: Design) -> str:
        """The call that makes it, as Python code."""
        arguments = ", ".join(f"{name}={value!r}" for name, value in self.arguments(design).items())
        return f"{self.name}({arguments})"

    def make(self, design: Design) -> Any:
        return getattr(import_module(f"sklearn.{self.module}"), self.name)(**self.arguments(design))


@dataclass(frozen=True)
class Kind:
    """A kind of model, with its estimator for each task that it suits."""

    title: str  # as pipeline.py's first line names it
    classes: Estimator | None = None
    number: Estimator | None = None
    slow: bool = False  # and so tried at one k only

    def estimator(self, task: str) -> Estimator | None:
        return self.classes if task == "classes" else self.number


def tree_arguments(design: Design) -> dict[str, Any]:
    return {"max_depth": design.depth, "min_samples_leaf": MIN_LEAF, "random_state": 0}


LDA = Estimator("discriminant_analysis", "LinearDiscriminantAnalysis")
# It reads the scores of partial least squares, and has no raw. With all its scores it is nearly these:
PLS, PLS_AS_RAW = "pls", {"classes": "lda", "number": "ridge"}

# The plainer models come first, as the first within the margin wins.
MODELS = {
    "logistic": Kind(
        "Logistic regression",
        classes=Estimator("linear_model", "LogisticRegression", lambda design: {"max_iter": 1000}),
    ),
    "ridge": Kind(
        "Ridge regression",
        number=Estimator("linear_model", "RidgeCV", lambda design: {"alphas": RIDGE_ALPHAS}),
    ),
    "lda": Kind("Linear discriminant analysis", classes=LDA),
    PLS: Kind("Partial least squares", classes=LDA, number=Estimator("linear_model", "LinearRegression")),
    "bayes": Kind("Naive Bayes", classes=Estimator("naive_bayes", "GaussianNB")),
    "tree": Kind(
        "A decision tree",
        classes=Estimator("tree", "DecisionTreeClassifier", tree_arguments),
        number=Estimator("tree", "DecisionTreeRegressor", tree_arguments),
    ),
    "knn": Kind(
        "Nearest neighbours",
        classes=Estimator("neighbors", "KNeighborsClassifier"),
        number=Estimator("neighbors", "KNeighborsRegressor"),
    ),
    "svm": Kind(
        "A support vector machine",
        classes=Estimator(
            "svm", "SVC", lambda design: {"C": 3, "class_weight": "balanced" if design.balanced else None}
        ),
        number=Estimator("svm", "SVR", lambda design: {"C": 3}),
        slow=True,
    ),
    "forest": Kind(
        "A random forest",
        classes=Estimator("ensemble", "RandomForestClassifier", lambda design: {"random_state": design.seed}),
        number=Estimator(
            "ensemble",
            "RandomForestRegressor",
            lambda design: {"max_features": 1 / 3, "random_state": design.seed},
        ),
        slow=True,
    ),
}


def load_scikit_learn() -> None:
    """It takes seconds, which a worker can spend while the table is searched for leaks."""
    import_module("sklearn.ensemble")


def estimator_of(model: str, task: str) -> Estimator:
    estimator = MODELS[model].estimator(task)
    assert estimator, f"{model} does not suit {task}"
    return estimator
