"""Setting up one split's trees and scoring them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from core.data.split import Split
from core.data.table import Floats, Ints, Table
from core.engine.components import Components
from core.engine.forest import Task, grow, predict

EMPTY_SHARE = 1e-6
MOST_MEASURED = 20
BATCH_CELLS = 1 << 18  # small tasks share a forest, up to this many training cells


def measured_ks(components: int) -> list[int]:
    """Every k; past 20, every k to 5 and then steps that grow evenly up to the last."""
    if components <= MOST_MEASURED:
        return list(range(1, components + 1))
    ks = [1, 2, 3, 4, 5]
    for steps_left in range(MOST_MEASURED - 5, 0, -1):
        ks.append(max(ks[-1] + 1, round(ks[-1] * (components / ks[-1]) ** (1 / steps_left))))
    return ks


def measured_alone(components: Components) -> list[int]:
    return [i for i, share in enumerate(components.shares[:MOST_MEASURED]) if share >= EMPTY_SHARE]


def first_k_spans(ks: Sequence[int], available: int) -> list[range]:
    """A k past this split's rank uses all of its components."""
    return [range(min(k, available)) for k in ks]


def single_spans(columns: Iterable[int]) -> list[range]:
    return [range(column, column + 1) for column in columns]


def task(table: Table, split: Split, values: Floats, spans: Sequence[range]) -> Task:
    return Task(values.take(split.train, 1), table.labels[split.train], values.take(split.unseen, 1), spans)


def batches(tasks: Iterable[Task]) -> Iterator[list[Task]]:
    batch: list[Task] = []
    for item in tasks:
        batch.append(item)
        if sum(member.train.size for member in batch) >= BATCH_CELLS:
            yield batch
            batch = []
    if batch:
        yield batch


def predict_all(tasks: Iterable[Task], classes: int, depth: int) -> Iterator[Ints]:
    """Each task's predictions, (spans, unseen rows). Only one batch of tasks is held at a time."""
    for batch in batches(tasks):
        predictions = predict(grow(batch, classes, depth), batch)
        yield from np.split(predictions, np.cumsum([len(member.spans) for member in batch])[:-1])


@dataclass(frozen=True)
class Hits:
    """How many rows each tree gets right. Counts compare exactly, where accuracies might not."""

    validation: Ints
    test: Ints


def count_hits(predictions: Ints, table: Table, split: Split) -> Hits:
    right = predictions == table.labels[split.unseen]
    return Hits(*(part.sum(axis=1) for part in np.split(right, [len(split.validation)], axis=1)))
