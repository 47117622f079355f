"""A table's whole analysis, beside a GridSearchCV over the same candidates and folds.

    python -m tests.benchmarks.models [FILE TARGET]

Without a file, the table is scikit-learn's breast cancer data.
"""

import json
import pickle
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.datasets import load_breast_cancer

from core.analysis.catalogue import PLS, estimator_of
from core.analysis.leaks.order import arrange
from core.data.table import prepare
from core.scoring.folds import count_turns, deal_folds
from core.scoring.units import find_units
from report.settings import Settings
from report.study import load_table
from tests.benchmarks.measure import BUILD, run, show, table_flags

WORKERS, RUNS = 2, 3
SEARCH = [sys.executable, Path(__file__).with_name("grid_search.py")]


def save_search(path, settings, results):
    """The prepared table, our folds and each model's ks. We also read the file and study the winner."""
    table, design = load_table(settings.request, settings.seed, ()), settings.design
    table, order = arrange(table, design)
    folds = deal_folds(find_units(table, design), design.seed, count_turns(None), order.shuffled)
    models = [
        (estimator_of(model["name"], results["task"]).make(design), model["ks"], model["name"] == PLS)
        for model in results["models"]
    ]
    x, cv = prepare(table, np.arange(table.length))[1].T, [(fold.train, fold.held_out) for fold in folds]
    path.write_bytes(pickle.dumps((x, table.label.values, cv, models, results["task"], WORKERS)))


def main(folder, data=None, target="label"):
    data = Path(data or table_flags(folder, *load_breast_cancer(return_X_y=True))[1])
    flags = "--data", data, "--target", target, "--format", "json", "--no-cache", "--out", folder / "site"
    build = [*BUILD, *flags, "--jobs", str(WORKERS)]
    run(build)
    results = json.loads((folder / "site/results.json").read_bytes())
    save_search(folder / "search", Settings(data=data, target=target), results)
    ours, theirs = np.median([(run(build), run([*SEARCH, folder / "search"])) for _ in range(RUNS)], axis=0)
    show("file to results.json over GridSearchCV", ours / theirs, f"{ours:.1f} s, {theirs:.1f} s", at_most=1)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch), *sys.argv[1:])
