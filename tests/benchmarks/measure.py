"""What the benchmarks share: inputs, clocks and the table of ratios."""

import contextlib
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import psutil
from sklearn.tree import DecisionTreeClassifier

from core.data.label import Classes
from core.data.table import Column, Table

BUILD = [sys.executable, str(Path(__file__).parents[2] / "build.py"), "--quiet"]


def large_table(rows, columns=50, classes=3):
    """Correlated columns, and a noisy label that draws on all ten of the factors behind them."""
    random = np.random.default_rng(7)
    mixing, weights = random.normal(size=(columns, 10)), random.normal(size=(classes, 10))
    factors = random.normal(size=(10, rows))
    values = np.round(mixing @ factors + 2 * random.normal(size=(columns, rows)), 4)
    labels = (weights @ factors + 2 * random.normal(size=(classes, rows))).argmax(axis=0)
    named = tuple(Column(f"x{i}", column) for i, column in enumerate(values))
    return Table(named, Classes("label", labels, tuple(map(str, range(classes)))))


def rows_of(table):
    return np.column_stack([column.values for column in table.columns])


def table_flags(folder, rows, labels):
    """Save a table, and give the flags that build a site from it with no cache."""
    path = folder / "{}-by-{}.csv".format(*rows.shape)
    header = ",".join([*(f"x{i}" for i in range(rows.shape[1])), "label"])
    np.savetxt(path, np.column_stack([rows, labels]), "%.10g", ",", header=header, comments="")
    return ["--data", path, "--target", "label", "--no-cache", "--out", path.with_suffix("")]


def large_flags(folder, rows, columns=50):
    table = large_table(rows, columns)
    return table_flags(folder, rows_of(table), table.labels)


def scikit_learn_trees(tasks):
    for task in tasks:
        for span in task.spans:
            tree = DecisionTreeClassifier(max_depth=6, min_samples_leaf=2, random_state=0)
            tree.fit(task.train[span.start : span.stop].T, task.labels)
            tree.predict(task.unseen[span.start : span.stop].T)


def seconds(work, runs=1):
    """The median time of a function."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return float(np.median(times))


def run(command, **options):
    """A command's seconds."""
    return seconds(lambda: subprocess.run(command, check=True, capture_output=True, **options))


def peak_megabytes(command, **options):
    """The resident memory of a command's largest process and of all together, sampled every 20 ms."""
    process = psutil.Popen(command, **options)
    largest = together = 0
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            sizes = [member.memory_info().rss for member in [process, *process.children(recursive=True)]]
            largest, together = max(largest, *sizes), max(together, sum(sizes))
        time.sleep(0.02)
    assert process.returncode == 0, command
    return largest / 1e6, together / 1e6


def seconds_and_megabytes(command):
    """Of one run, whose time therefore includes what the sampling costs."""
    start = time.perf_counter()
    together = peak_megabytes(command)[1]
    return time.perf_counter() - start, together


def show(name, value, detail="", at_least=None, at_most=None):
    met = value >= at_least if at_least else value <= at_most
    target = f">= {at_least}" if at_least else f"<= {at_most}"
    print(f"{name:58} {value:8.2f}  {target:8} {'met' if met else 'MISSED':6} {detail}", flush=True)
