"""A decision tree that tries up to nine thresholds a column."""

from dataclasses import dataclass

from core.plain.components import Matrix, Vector, total

MIN_LEAF = 2
MIN_GAIN = 1e-9


@dataclass(frozen=True)
class Split:
    """Rows whose value is below the threshold go left. A leaf is just its class."""

    column: int
    threshold: float
    left: "Split | int"
    right: "Split | int"


def gini(labels: list[int], classes: int) -> float:
    shares = [labels.count(label) / len(labels) for label in range(classes)]
    if classes == 2:
        return 2 * shares[1] * (1 - shares[1])
    return 1 - total(p * p for p in shares)


def thresholds(values: Vector) -> Vector:
    distinct = sorted(set(values))
    m = len(distinct)
    return distinct[1:] if m < 10 else [distinct[i * m // 10] for i in range(1, 10)]


def best_cut(rows: Matrix, labels: list[int], classes: int) -> "tuple[int, float] | None":
    """The first column and threshold with the largest gain, if any gains."""
    best, best_gain, before = None, MIN_GAIN, gini(labels, classes)
    for column in range(len(rows[0])):
        values = [row[column] for row in rows]
        for threshold in thresholds(values):
            left = [y for x, y in zip(values, labels) if x < threshold]
            right = [y for x, y in zip(values, labels) if x >= threshold]
            if min(len(left), len(right)) < MIN_LEAF:
                continue
            after = (len(left) * gini(left, classes) + len(right) * gini(right, classes)) / len(rows)
            if before - after > best_gain:
                best, best_gain = (column, threshold), before - after
    return best


def grow(rows: Matrix, labels: list[int], classes: int, depth: int) -> "Split | int":
    cut = best_cut(rows, labels, classes) if depth > 0 and len(set(labels)) > 1 else None
    if cut is None:
        return max(range(classes), key=labels.count)
    column, threshold = cut
    sides = []
    for goes_left in (True, False):
        side = [i for i, row in enumerate(rows) if (row[column] < threshold) == goes_left]
        sides.append(grow([rows[i] for i in side], [labels[i] for i in side], classes, depth - 1))
    return Split(column, threshold, *sides)


def predict(tree: "Split | int", row: Vector) -> int:
    while isinstance(tree, Split):
        tree = tree.left if row[tree.column] < tree.threshold else tree.right
    return tree
