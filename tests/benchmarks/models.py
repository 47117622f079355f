"""The default models on scikit-learn's breast cancer table, beside the same fits in a GridSearchCV."""

from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from sklearn.datasets import load_breast_cancer
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from core.data.design import DEFAULT_SEED, FULL_REPEATS
from core.data.split import split_rows
from core.evidence.decision import MODEL_REPEATS
from core.models.tree import measured_ks
from tests.benchmarks.measure import BUILD, beside_release, run, seconds, show, table_flags

WORKERS = 2


def grid_search(x, y):
    """Raw and each k, on our splits. We also fit the leak control and the components alone."""
    splits = [split_rows(len(y), DEFAULT_SEED, number) for number in range(FULL_REPEATS)]
    grid = [{"pca": ["passthrough"]}, {"pca__n_components": measured_ks(x.shape[1])}]
    for model, count in (
        (DecisionTreeClassifier(max_depth=6, min_samples_leaf=2), FULL_REPEATS),
        (LogisticRegression(max_iter=1000), MODEL_REPEATS),
        (KNeighborsClassifier(), MODEL_REPEATS),
        (GaussianNB(), MODEL_REPEATS),
    ):
        pipeline = Pipeline([("scale", StandardScaler()), ("pca", PCA()), ("model", model)])
        folds = [(split.train, split.unseen) for split in splits[:count]]
        GridSearchCV(pipeline, grid, cv=folds, refit=False, n_jobs=WORKERS).fit(x, y)


def main(folder, release):
    x, y = load_breast_cancer(return_X_y=True)
    flags = ["--jobs", str(WORKERS), *table_flags(folder, x, y)]
    if release:
        beside_release(release, flags, run([*BUILD, *flags]))
    ours, theirs = run([*BUILD, *flags, "--format", "json"]), seconds(lambda: grid_search(x, y))
    show("CSV to results.json over GridSearchCV", ours / theirs, f"{ours:.1f} s, {theirs:.1f} s", at_most=0.5)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("release", nargs="?", type=Path, help="a checkout of the first release")
    with TemporaryDirectory() as scratch:
        main(Path(scratch), parser.parse_args().release)
