"""Finding the best cut of many nodes at once.

Each column is sorted once, and a cell is then known by its *code*: its rank in the column, with the
row's class in the low bits. Put a node's number above that, and one integer sort lays a column out
node by node and value by value, with the classes alongside:

    key = | node | rank | class |
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.data.table import Floats, Ints
from core.plain.tree import MIN_GAIN, MIN_LEAF

Keys = NDArray[np.unsignedinteger[Any]]

BLOCK = 1 << 17  # keys handled at a time: enough to hide NumPy's overhead, few enough to stay in cache
STEPS = np.arange(1, 10)[:, None]


@dataclass(frozen=True)
class Ranked:
    """Training columns as codes. A cell's address is `column * rows + row`."""

    codes: Keys  # (cells,)
    ascending: Floats  # (columns, rows): the value of each rank
    rows: int
    classes: int

    @property
    def class_bits(self) -> int:
        return (self.classes - 1).bit_length()

    @property
    def code_bits(self) -> int:
        return self.rows.bit_length() + self.class_bits


@dataclass(frozen=True)
class Nodes:
    """The nodes that are to be cut, in order of width."""

    width: Ints  # how many columns each may read, counting from its first
    counts: Ints  # (classes, nodes)
    bounds: Ints  # node i owns cells[bounds[i]:bounds[i + 1]]
    cells: Ints  # the addresses of its rows in its first column


def stack(matrices: Sequence[Floats], filler: float) -> Floats:
    """(columns, rows) matrices, one below another. Those with fewer rows are filled out to the longest."""
    stacked = np.empty((sum(map(len, matrices)), max(matrix.shape[1] for matrix in matrices)))
    start = 0
    for matrix in matrices:
        part = stacked[start : start + len(matrix)]
        part[:, : matrix.shape[1]], part[:, matrix.shape[1] :] = matrix, filler
        start += len(matrix)
    return stacked


def rank(matrices: list[Floats], labels: list[Ints], classes: int) -> Ranked:
    """Stack (columns, rows) matrices, each with its own labels. Equal values share their lowest rank."""
    ascending = stack(matrices, np.inf)
    rows = ascending.shape[1]
    codes = np.empty(ascending.shape, np.uint32)
    positions = np.arange(rows, dtype=np.uint32) << (classes - 1).bit_length()
    start, step = 0, max(1, BLOCK // rows)
    for matrix, label in zip(matrices, labels, strict=True):
        for first in range(start, start + len(matrix), step):
            block = slice(first, min(first + step, start + len(matrix)))
            values, block_codes = ascending[block], codes[block]
            order = values.argsort() + np.arange(0, values.size, rows)[:, None]
            values[:] = values.take(order)
            ranks = np.zeros(values.shape, np.uint32)
            ranks[:, 1:] = (values[:, 1:] != values[:, :-1]) * positions[1:]
            block_codes.reshape(-1)[order] = np.maximum.accumulate(ranks, axis=1)
            block_codes[:, : len(label)] |= label.astype(np.uint32)
        start += len(matrix)
    return Ranked(codes.reshape(-1), ascending, rows, classes)


def key_type_for(count: int) -> type[np.unsignedinteger[Any]]:
    """The narrower type that has this many values, as it sorts faster."""
    return np.uint32 if count <= 2**32 else np.uint64


def gini(counts: Floats, size: Floats) -> Floats:
    """The plain tree's arithmetic to the letter: rounding is what tells equal gains apart."""
    if len(counts) == 2:
        p: Floats = counts[1] / size
        return 2 * p * (1 - p)
    squares: Floats = np.square(counts[0] / size)
    for count in counts[1:]:
        squares += np.square(count / size)
    return 1 - squares


def candidates(keys: Keys, starts: Ints, class_bits: int) -> Ints:
    """Where each run's nine thresholds lie in `keys`, as (9, runs). A spare one lies at the run's start."""
    values = keys >> class_bits
    is_new = np.empty(len(keys), bool)
    np.not_equal(values[1:], values[:-1], out=is_new[1:])
    is_new[starts] = True
    distinct = np.flatnonzero(is_new)
    first = np.searchsorted(distinct, starts)
    m = np.diff(first, append=len(distinct))
    # Under ten values this reaches each of them, in order; repeats cannot win, as they come later.
    return distinct.take(first + STEPS * m // 10)


def count_left(keys: Keys, starts: Ints, cuts: Ints, ranked: Ranked) -> Floats:
    """The rows of each class between each run's start and each of its cuts, as (classes, 9, runs)."""
    labels = keys & ((1 << ranked.class_bits) - 1)
    left = np.empty((ranked.classes, *cuts.shape))
    left[0] = cuts - starts
    # One running sum counts several classes, each in its own lane of a 64-bit word.
    lane = len(keys).bit_length()
    lanes = 63 // lane
    running = np.zeros(len(keys) + 1, np.int64)
    for first in range(1, ranked.classes, lanes):
        group = np.arange(first, min(first + lanes, ranked.classes))
        ones = np.zeros(ranked.classes, np.int64)
        ones[group] = 1 << lane * (group - first)
        np.cumsum(labels if ranked.classes == 2 else ones.take(labels), out=running[1:])
        packed = running.take(cuts) - running.take(starts)
        for label in group:
            left[label] = (packed >> lane * (label - first)) & ((1 << lane) - 1)
            left[0] -= left[label]
    return left


def scan(ranked: Ranked, cells: Ints, counts: Ints, columns: Ints) -> tuple[Floats, Ints]:
    """The best gain of each column in each node, and its threshold's rank, both as (columns, nodes)."""
    sizes = counts.sum(axis=0)
    key_type = key_type_for(len(sizes) << ranked.code_bits)
    keys = ranked.codes.take(cells + columns[:, None] * ranked.rows).astype(key_type, copy=False)
    keys |= np.repeat(np.arange(len(sizes), dtype=key_type) << ranked.code_bits, sizes)
    keys.sort(axis=1)
    keys = keys.reshape(-1)

    # A run is one node's stretch of one column.
    run_counts = np.tile(counts.astype(float), len(columns))[:, None]  # (classes, 1, runs)
    run_sizes = np.tile(sizes, len(columns))
    starts = np.cumsum(run_sizes) - run_sizes
    cuts = candidates(keys, starts, ranked.class_bits)
    left = count_left(keys, starts, cuts, ranked)

    n, n_left = run_sizes.astype(float), (cuts - starts).astype(float)
    n_right = n - n_left
    with np.errstate(invalid="ignore"):
        after = (n_left * gini(left, n_left) + n_right * gini(run_counts - left, n_right)) / n
    gain = np.where(np.minimum(n_left, n_right) >= MIN_LEAF, gini(run_counts, n) - after, 0.0)

    best = gain.argmax(axis=0), np.arange(len(starts))
    ranks = (keys[cuts[best]] & ((1 << ranked.code_bits) - 1)) >> ranked.class_bits
    return gain[best].reshape(len(columns), -1), ranks.astype(np.intp).reshape(len(columns), -1)


def blocks(nodes: Nodes) -> Iterator[tuple[int, int]]:
    """Stretches of nodes of one width, with a block's worth of rows at most, unless one node has more."""
    start = 0
    while start < len(nodes.width):
        same_width = np.searchsorted(nodes.width, nodes.width[start], "right")
        fitting = np.searchsorted(nodes.bounds, nodes.bounds[start] + BLOCK // 4, "right") - 1
        stop = max(start + 1, int(min(same_width, fitting)))
        yield start, stop
        start = stop


def best_cuts(ranked: Ranked, nodes: Nodes, node: Ints, width: Ints, precedence: Ints) -> tuple[Ints, Ints]:
    """For each question "how is `node` best cut on its first `width` columns?": the column and the rank.

    `node` is ascending. Of columns that gain equally, the lowest in `precedence` wins. The column is -1
    where nothing gains.
    """
    column, threshold = np.empty_like(node), np.empty_like(node)
    for start, stop in blocks(nodes):
        cells = nodes.cells[nodes.bounds[start] : nodes.bounds[stop]]
        # With many classes, the counts at a column's thresholds outweigh its keys.
        weight = max(len(cells), ranked.classes * (stop - start) * 4)
        columns, step = np.arange(nodes.width[start]), max(1, BLOCK // weight)
        scans = [
            scan(ranked, cells, nodes.counts[:, start:stop], columns[first : first + step])
            for first in range(0, len(columns), step)
        ]
        gains, ranks = (np.concatenate(part) for part in zip(*scans, strict=True))

        asked = slice(*np.searchsorted(node, [start, stop]))
        offered = gains[:, node[asked] - start] * (columns[:, None] < width[asked])  # (columns, questions)
        best, first_column = offered.max(axis=0), nodes.cells[nodes.bounds[node[asked]]] // ranked.rows
        places = np.where(offered == best, precedence.take(first_column + columns[:, None]), np.inf)
        column[asked] = np.where(best > MIN_GAIN, places.argmin(axis=0), -1)
        threshold[asked] = ranks[column[asked], node[asked] - start]
    return column, threshold
