"""The command that students run: read the data file and print the lesson's table."""

import argparse
import csv
from pathlib import Path

from core.plain.components import Matrix, Vector, components, learn_scale, scores, standardise, total
from core.plain.tree import grow, predict

DEPTH = 6
LABEL = "supheli"


def accuracies(rows: Matrix, labels: list[int], sets: list[str], depth: int) -> str:
    """Grow a tree on the training rows, and score it on those and on the held-out rows."""
    train, test = ([i for i, name in enumerate(sets) if name == wanted] for wanted in ("train", "test"))
    tree = grow([rows[i] for i in train], [labels[i] for i in train], 2, depth)
    right = [sum(predict(tree, rows[i]) == labels[i] for i in part) / len(part) for part in (train, test)]
    return f"{right[0]:8.4f} {right[1]:8.4f}"


def merit(standardised: Vector, labels: list[int]) -> float:
    """The part of a column's variance that lies between the classes."""
    classes = [[z for z, label in zip(standardised, labels) if label == wanted] for wanted in (0, 1)]
    return total(total(values) ** 2 / len(values) for values in classes if values) / len(labels)


def print_merits(names: list[str], train: Matrix, labels: list[int]) -> None:
    columns = zip(*standardise(train, learn_scale(train)))
    merits = {name: merit(list(column), labels) for name, column in zip(names, columns)}
    print(f"{'column':12} {'merit':>8}")
    for name in sorted(names, key=lambda name: -merits[name]):
        print(f"{name:12} {merits[name]:8.4f}")
    print()


def main(arguments: "list[str] | None" = None, folder: Path = Path()) -> None:
    parser = argparse.ArgumentParser(
        "experiment.py", description="Raw columns against the first k components."
    )
    parser.add_argument("data", nargs="?", type=Path, default=folder / "data.csv")
    parser.add_argument("--depth", type=int, default=DEPTH, help="the tree's depth")
    parser.add_argument("--drop", default="", metavar="A,B", help="columns to leave out")
    parser.add_argument("--keep", default="", metavar="A,B", help="the only columns to use")
    parser.add_argument("--merits", action="store_true", help="first rank the columns on the training rows")
    options = parser.parse_args(arguments)
    if not options.data.is_file():
        parser.error(f"there is no {options.data}; name your data file")
    with options.data.open(encoding="utf-8-sig", newline="") as file:
        records = list(csv.DictReader(file))
    if not records or not {LABEL, "set"} <= set(records[0]):
        parser.error(f"{options.data} lacks the {LABEL} and set columns; use the file as you got it")
    names = [name for name in records[0] if name not in ("no", LABEL, "set")]
    dropped = set(options.drop.split(",")) - {""}
    if not dropped < set(names):
        parser.error(f"--drop takes some, not all, of {','.join(names)}")
    names = [name for name in names if name not in dropped]
    kept = set(options.keep.split(",")) - {""} or set(names)
    if not kept <= set(names):
        parser.error(f"--keep takes some of {','.join(names)}")
    names = [name for name in names if name in kept]

    rows = [[float(record[name]) for name in names] for record in records]
    labels = [int(record[LABEL]) for record in records]
    sets = [record["set"] for record in records]
    train = [row for row, name in zip(rows, sets) if name == "train"]
    if options.merits:
        print_merits(names, train, [label for label, name in zip(labels, sets) if name == "train"])
    found = components(train)
    variances = [variance for variance, _ in found]
    mixed = scores(rows, train, [direction for _, direction in found])

    print(f"{'k':>4} {'share':>8} {'train':>8} {'held-out':>8}")
    print(f"{'raw':>4} {'':>8} {accuracies(rows, labels, sets, options.depth)}")
    for k in range(1, len(found) + 1):
        share = total(variances[:k]) / total(variances)
        print(f"{k:4} {share:8.1%} {accuracies([row[:k] for row in mixed], labels, sets, options.depth)}")


if __name__ == "__main__":
    if "__file__" in globals():
        main(folder=Path(__file__).parent)
    else:  # pasted into a notebook, whose command line is not ours
        main([])
