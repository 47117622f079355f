"""The models that can be compared. The settings and pipeline.py read this too, so it imports no library."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from core.plain.tree import MIN_LEAF


@dataclass(frozen=True)
class Estimator:
    """A classifier of scikit-learn's."""

    title: str  # as pipeline.py's first line names it
    module: str  # within sklearn
    name: str
    arguments: Callable[[int, int], dict[str, Any]] = lambda seed, depth: {}
    slow: bool = False  # and so tried at one k only

    def source(self, seed: int, depth: int) -> str:
        """The call that makes it, as Python code."""
        arguments = ", ".join(f"{name}={value!r}" for name, value in self.arguments(seed, depth).items())
        return f"{self.name}({arguments})"

    def make(self, seed: int, depth: int, **settings: Any) -> Any:
        estimator = getattr(import_module(f"sklearn.{self.module}"), self.name)
        return estimator(**self.arguments(seed, depth) | settings)


# An earlier model wins a tie. The experiment runs our own tree, and pipeline.py the nearest thing to it.
MODELS = {
    "tree": Estimator(
        "A decision tree",
        "tree",
        "DecisionTreeClassifier",
        lambda seed, depth: {"max_depth": depth, "min_samples_leaf": MIN_LEAF, "random_state": 0},
    ),
    "logistic": Estimator(
        "Logistic regression", "linear_model", "LogisticRegression", lambda seed, depth: {"max_iter": 1000}
    ),
    "knn": Estimator("Nearest neighbours", "neighbors", "KNeighborsClassifier"),
    "bayes": Estimator("Naive Bayes", "naive_bayes", "GaussianNB"),
    "forest": Estimator(
        "A random forest",
        "ensemble",
        "RandomForestClassifier",
        lambda seed, depth: {"random_state": seed},
        slow=True,
    ),
    "lda": Estimator("Linear discriminant analysis", "discriminant_analysis", "LinearDiscriminantAnalysis"),
}
