"""Tables to run the experiment on, and the plain tree as the judge of the results."""

import csv
from dataclasses import replace
from pathlib import Path

import numpy as np

from core.analysis.analyse import analyse
from core.analysis.catalogue import MODELS
from core.analysis.leaks.screening import screen
from core.data.design import DEFAULT_SEED, SPLITS, Design
from core.data.label import Classes, Number
from core.data.source import Request, Source
from core.data.table import Column, Table
from core.lesson.experiment import run_experiment
from core.plain.tree import grow, predict
from core.reading import read_file
from core.scoring.folds import count_turns, deal_folds
from core.scoring.split import split_table
from core.scoring.units import find_units

EXPECTED = Path(__file__).parents[1] / "expected"
QUICK_MODELS = tuple(name for name, model in MODELS.items() if model.classes and not model.slow)


def user_table(rows, labels):
    """A table of numbers as if read from a file, with columns x0, x1, …"""
    rows = np.asarray(rows, float)
    classes, positions = np.unique(labels, return_inverse=True)
    columns = tuple(Column(f"x{i}", values) for i, values in enumerate(rows.T))
    source = Source("table.csv", None, 1, len(rows), len(columns) + 1, 0, 0, (), (), ())
    return Table(columns, Classes("label", positions, tuple(map(str, classes))), source)


def number_table(rows, values):
    return replace(user_table(rows, values), label=Number("label", np.asarray(values, float)))


def relabelled(table, labels, classes=None):
    return replace(table, label=Classes(table.target, labels, classes or table.classes))


def matrix_of(table):
    return np.transpose([column.values for column in table.columns])


def noisy_table(rows=120, columns=4, classes=2):
    """The label follows the first two columns, loosely."""
    random = np.random.default_rng(1)
    values = random.normal(size=(rows, columns))
    signal = values[:, :2].sum(axis=1) + random.normal(size=rows)
    return user_table(values, signal.argsort().argsort() * classes // rows)


def arbitrary_table(seed):
    """40 to 200 rows of 5 to 40 correlated columns, in two to four classes that are dealt at random."""
    random = np.random.default_rng([seed, 1])
    rows, columns, classes = random.integers((40, 5, 2), (201, 41, 5))
    values = random.normal(size=(rows, 3)) @ random.normal(size=(3, columns)) + random.normal(
        size=(rows, columns)
    )
    return user_table(values, random.permutation(rows) % classes)


def noise_table(seed):
    """Independent columns, half of them skewed, and no label."""
    random = np.random.default_rng([seed, 2])
    values = random.normal(size=random.integers((20, 3), (300, 60)))
    values[:, ::2] = np.exp(values[:, ::2])
    return unlabelled(values)


def unlabelled(rows):
    return replace(user_table(rows, np.zeros(len(rows))), label=None)


def untidy_table():
    """Three classes, gaps, and a text column with a level so rare that the rank differs between splits."""
    table, random = noisy_table(rows=90, columns=3, classes=3), np.random.default_rng(2)
    gappy = np.where(random.random(90) < 0.2, np.nan, table.columns[0].values)
    levels = np.concatenate([[3], random.integers(3, size=89)]).astype(float)
    columns = Column("x0", gappy), *table.columns[1:], Column("town", levels, ("", "a", "b", "rare"))
    return replace(table, columns=columns)


def awkward_tables():
    random = np.random.default_rng(3)
    plain, two = random.normal(size=(40, 3)), np.arange(40) % 2
    lone = np.zeros((40, 1))
    lone[
        np.intersect1d(
            *(split_table(user_table(plain, two), Design(split=split, repeats=5)).train for split in SPLITS)
        )[0]
    ] = 1
    return {
        "two rows a class": user_table(plain, np.arange(40) // 2),
        "huge values": user_table(plain * 1e149, two),
        "small values beside usual ones": user_table(plain * [1, 1e-12, 1e-200], two),
        "a huge value among zeros": user_table(np.c_[plain, np.roll(lone, 1) * 1e150, lone * 1e150], two),
        "a huge value among tiny ones": user_table(plain * 1e-200 + np.roll(lone[::-1], 3) * 1e150, two),
        "constant in some re-splits": user_table(lone, two),
        "copies of one column": user_table(plain[:, [0, 0, 0]], two),
        "no spread within a class": user_table(np.c_[two, 1 - two], two),
        "classes with one mean": user_table((np.arange(40)[:, None] // 2 % 2), two),
        "separable": user_table(plain + 50 * two[:, None], two),
    }


def read_rows(folder, header, rows):
    """Save the rows and read them back, with the last column as the label."""
    path = folder / "table.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
    return screen(read_file(Request(path, header[-1])))


def case(name, target="y", **request):
    return screen(read_file(Request(EXPECTED.parent / "cases" / name, target, **request)))


def run(table, **settings):
    """The results and answers, with the exact solver and no re-splits unless told otherwise."""
    return run_experiment(table, Design(**{"solver": "exact", "repeats": 0, **settings}))


def decide(table, **settings):
    """The analysis by the defaults for a user's table, but with the quick models."""
    quick = [name for name, kind in MODELS.items() if table.label and kind.estimator(table.label.task)]
    models = tuple(name for name in quick if not MODELS[name].slow)
    defaults = {"solver": "exact", "split": "blocks", "metric": "balanced", "models": models}
    return analyse(table, Design(**defaults | settings))


def folds_of(table, repeats=None):
    return deal_folds(find_units(table, Design(split="blocks")), DEFAULT_SEED, count_turns(repeats), False)


def expected_subscribers():
    """The stored table: its 13 columns as (rows, columns), the labels, and the rows of each set."""
    with (EXPECTED / "subscribers.csv").open(newline="") as file:
        records = list(csv.reader(file))[1:]
    values = np.array([record[1:-1] for record in records], float)
    sets = np.array([record[-1] for record in records])
    return values[:, :-1], values[:, -1].astype(int), {name: np.flatnonzero(sets == name) for name in sets}


def plain_predictions(rows, labels, train, depth=6):
    """What the plain tree, grown on the training rows, says of every row."""
    rows = np.asarray(rows, float)
    tree = grow(rows[train].tolist(), labels[train].tolist(), int(labels.max()) + 1, depth)
    return np.array([predict(tree, row) for row in rows.tolist()])


def leaves(value, path=""):
    """Nested dicts and lists, flattened to {path: value}."""
    if not isinstance(value, dict | list):
        return {path: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {name: leaf for key, item in items for name, leaf in leaves(item, f"{path}/{key}").items()}
