"""The six models on scikit-learn's breast cancer table, beside the same fits in a GridSearchCV."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from sklearn.datasets import load_breast_cancer
from sklearn.decomposition import PCA
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from core.analysis.catalogue import MODELS
from core.data.design import DEFAULT_DEPTH, DEFAULT_SEED, Design
from core.data.table import Column, Table
from core.scoring.split import split_table
from tests.benchmarks.measure import BUILD, run, seconds, show, table_flags

WORKERS = 2


def grid_search(x, y, records):
    """Raw and each k, on our splits. We also read the file, fit the controls and study the winner."""
    table = Table(tuple(map(Column, map(str, range(x.shape[1])), x.T)), "label", ("0", "1"), y)
    for record in records:
        design = Design(split="blocks", repeats=record["count"])
        splits = [split_table(table, design, number) for number in range(record["count"])]
        model = MODELS[record["name"]].make(DEFAULT_SEED, DEFAULT_DEPTH)
        GridSearchCV(
            Pipeline([("scale", StandardScaler()), ("pca", PCA()), ("model", model)]),
            [{"pca": ["passthrough"]}, {"pca__n_components": record["ks"]}],
            scoring="balanced_accuracy",
            cv=[(split.train, split.unseen) for split in splits],
            refit=False,
            n_jobs=WORKERS,
        ).fit(x, y)


def main(folder):
    x, y = load_breast_cancer(return_X_y=True)
    flags = table_flags(folder, x, y)
    ours = run([*BUILD, *flags, "--jobs", str(WORKERS), "--format", "json"])
    records = json.loads((flags[-1] / "results.json").read_bytes())["models"]
    assert [record["name"] for record in records] == list(MODELS)
    theirs = seconds(lambda: grid_search(x, y, records))
    show("CSV to results.json over GridSearchCV", ours / theirs, f"{ours:.1f} s, {theirs:.1f} s", at_most=0.5)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
