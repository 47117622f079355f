"""The top of the raw tree, with the training rows that reach each node."""

from dataclasses import dataclass

from core.plain.components import Matrix
from core.plain.tree import best_cut

LEVELS = 2


@dataclass(frozen=True)
class Branch:
    rows: int
    suspects: float  # their part of the rows
    # A node at the foot of the drawing has none of these.
    column: int | None = None
    threshold: float = 0.0
    binary: bool = False  # the column holds only 0 and 1
    sides: tuple["Branch", ...] = ()  # below the threshold, and at or above it


def top_of_tree(rows: Matrix, labels: list[int], levels: int) -> Branch:
    """The tree grows greedily, so its first cuts are the same at any depth."""
    count, suspects = len(rows), sum(labels) / len(rows)
    if not (cut := levels and best_cut(rows, labels, 2)):
        return Branch(count, suspects)
    column, threshold = cut
    parts = [[i for i, row in enumerate(rows) if (row[column] >= threshold) == up] for up in (False, True)]
    sides = (top_of_tree([rows[i] for i in part], [labels[i] for i in part], levels - 1) for part in parts)
    return Branch(count, suspects, column, threshold, {row[column] for row in rows} == {0, 1}, tuple(sides))
