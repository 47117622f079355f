"""Growing many trees together, level by level.

The tree on k columns and the tree on k + 1 agree until the extra column wins a cut. So trees that have
made the same cuts share a *node*, whose rows are scanned once. A *visit* is one tree at one node.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.data.table import Floats, Ints
from core.lesson.engine.cuts import BLOCK, Nodes, Ranked, best_cuts, key_type_for, rank, stack
from core.plain.tree import MIN_LEAF


@dataclass(frozen=True)
class Task:
    """A matrix, and a tree to grow on each span of its columns."""

    train: Floats  # (columns, training rows)
    labels: Ints
    unseen: Floats  # (columns, rows to predict)
    spans: Sequence[range]
    precedence: Ints | None = None  # of columns that gain equally the lowest wins; by default, the first


@dataclass(frozen=True)
class Trees:
    """Every visit, level by level; visit t is the root of tree t. Columns are counted across the tasks."""

    tree: Ints
    counts: Ints  # (classes, visits): the training rows that arrive
    column: Ints
    threshold: Floats  # infinite at a leaf
    left: Ints  # the right child follows the left one; a leaf points to itself
    count: int
    levels: int

    @property
    def is_leaf(self) -> np.ndarray[tuple[int, ...], np.dtype[np.bool_]]:
        return np.isinf(self.threshold)

    def answers(self, balanced: bool) -> Ints:
        """Each visit's commonest class; if balanced, the commonest for its share of the training rows."""
        in_all = np.maximum(self.counts[:, self.tree], 1) if balanced else 1
        answers: Ints = (self.counts / in_all).argmax(axis=0)
        return answers

    def part(self, trees: range, first_column: int) -> "Trees":
        """One task's trees, as if they had been grown alone."""
        kept = (self.tree >= trees.start) & (self.tree < trees.stop)
        return Trees(
            self.tree[kept] - trees.start,
            self.counts[:, kept],
            self.column[kept] - first_column,
            self.threshold[kept],
            (np.cumsum(kept) - 1)[self.left[kept]],
            len(trees),
            self.levels,
        )


@dataclass(frozen=True)
class Level:
    """The visits at one depth, and the rows of their nodes."""

    tree: Ints  # (visits,)
    node: Ints  # (visits,)
    owner: Ints  # (cells,): the node of each
    cells: Ints  # each row's address in its trees' first column


def gather(level: Level, counts: Ints, width: Ints, cell_bits: int) -> tuple[Nodes, Ints]:
    """The nodes worth cutting, with their rows brought together, and each visit's place among them or -1."""
    sizes = counts.sum(axis=0)
    widest = np.zeros(len(sizes), np.intp)
    np.maximum.at(widest, level.node, width)
    order = np.flatnonzero((sizes >= 2 * MIN_LEAF) & (counts.max(axis=0) < sizes))
    order = order[np.argsort(widest[order], kind="stable")]
    place = np.full(len(sizes), -1)
    place[order] = np.arange(len(order))

    bounds = np.concatenate([[0], np.cumsum(sizes[order])])
    # As unsigned numbers, the keys of the nodes at -1 sort last.
    key_type = key_type_for((len(order) + 1) << cell_bits)
    keys = (place.astype(key_type) << cell_bits).take(level.owner) | level.cells.astype(key_type)
    keys.sort()
    cells = (keys[: bounds[-1]] & ((1 << cell_bits) - 1)).astype(np.intp)
    return Nodes(widest[order], counts[:, order], bounds, cells), place[level.node]


def descend(ranked: Ranked, nodes: Nodes, tree: Ints, node: Ints, column: Ints, threshold: Ints) -> Level:
    """Make each distinct cut once. Cut c gives nodes 2c and 2c + 1, and each visit gives two visits."""
    _, sample, cut = np.unique(node * nodes.width.max() + column, return_index=True, return_inverse=True)
    starts, sizes = nodes.bounds[node[sample]], np.diff(nodes.bounds)[node[sample]]
    cells = nodes.cells.take(np.repeat(starts - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum()))
    codes = ranked.codes.take(cells + np.repeat(column[sample] * ranked.rows, sizes))
    goes_right = codes >= np.repeat((threshold[sample] << ranked.class_bits).astype(np.uint32), sizes)
    owner = np.repeat(2 * np.arange(len(sample)), sizes) + goes_right
    return Level(np.repeat(tree, 2), (2 * cut[:, None] + np.arange(2)).reshape(-1), owner, cells)


def grow(tasks: Sequence[Task], classes: int, depth: int) -> Trees:
    """One tree for each span of each task, in that order."""
    ranked = rank([task.train for task in tasks], [task.labels for task in tasks], classes)
    offsets = np.cumsum([0, *(len(task.train) for task in tasks)])
    first = np.array([offsets[i] + span.start for i, task in enumerate(tasks) for span in task.spans])
    width = np.array([len(span) for task in tasks for span in task.spans])
    precedence = np.concatenate(
        [np.arange(len(task.train)) if task.precedence is None else task.precedence for task in tasks]
    )

    roots, root_of = np.unique(first, return_inverse=True)
    sizes = np.array([len(task.labels) for task in tasks])[np.searchsorted(offsets, roots, "right") - 1]
    cells = (roots[:, None] * ranked.rows + np.arange(ranked.rows))[np.arange(ranked.rows) < sizes[:, None]]
    level = Level(np.arange(len(first)), root_of, np.repeat(np.arange(len(roots)), sizes), cells)
    grown, visits = [], 0
    for depth_left in range(depth, -1, -1):
        labels = ranked.codes.take(level.cells) & ((1 << ranked.class_bits) - 1)
        tally = np.bincount(level.owner * classes + labels, minlength=(level.node.max() + 1) * classes)
        counts = tally.reshape(-1, classes).T
        # Every visit starts as a leaf; those that find a cut are rewritten below.
        column, threshold = first[level.tree], np.full(len(level.tree), np.inf)
        left = visits + np.arange(len(level.tree))
        grown.append((level.tree, counts[:, level.node], column, threshold, left))
        visits += len(level.tree)
        if not depth_left:
            break

        nodes, place = gather(level, counts, width[level.tree], len(ranked.codes).bit_length())
        asking = np.argsort(place)[np.count_nonzero(place < 0) :]
        best, ranks = best_cuts(ranked, nodes, place[asking], width[level.tree[asking]], precedence)
        cutting, best, ranks = asking[best >= 0], best[best >= 0], ranks[best >= 0]
        if not len(cutting):
            break
        column[cutting] += best
        threshold[cutting] = ranked.ascending[column[cutting], ranks]
        left[cutting] = visits + 2 * np.arange(len(cutting))
        level = descend(ranked, nodes, level.tree[cutting], place[cutting], best, ranks)

    tree, counts, column, threshold, left = (
        np.concatenate(part, axis=-1) for part in zip(*grown, strict=True)
    )
    return Trees(tree, counts, column, threshold, left, len(first), len(grown) - 1)


def leaves(trees: Trees, unseen: Sequence[Floats]) -> Ints:
    """The visit at which each tree leaves each of its task's rows, as (trees, the most rows of any task)."""
    values = stack(unseen, -np.inf)
    rows = np.arange(values.shape[1])
    address = trees.column * len(rows)
    reached = np.empty((trees.count, len(rows)), np.intp)
    step = max(1, BLOCK // 4 // len(rows))
    for first in range(0, trees.count, step):
        at = np.arange(first, min(first + step, trees.count))[:, None]
        for _ in range(trees.levels):
            at = trees.left.take(at) + (values.take(address.take(at) + rows) >= trees.threshold.take(at))
        reached[first : first + step] = at
    return reached


def predict(trees: Trees, tasks: Sequence[Task], balanced: bool = False) -> Ints:
    return trees.answers(balanced).take(leaves(trees, [task.unseen for task in tasks]))
