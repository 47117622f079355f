"""Our own tree as a model, and the components that it is tried on."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from core.data.design import Design
from core.data.table import Ints
from core.lesson.engine.trees import Task, Trees, grow, predict
from core.pca.components import Components

EMPTY_SHARE = 1e-6
MOST_MEASURED = 20
BATCH_CELLS = 1 << 20  # small tasks grow together, up to this many training cells


@dataclass(frozen=True)
class Predicted:
    """What a model says of one task."""

    classes: Ints  # (spans, unseen rows)
    trees: Callable[[], Trees] | None = None  # gives the trees that said so, where the model is our tree


Classifier = Callable[[Iterable[Task]], Iterator[Predicted]]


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


def batches(tasks: Iterable[Task]) -> Iterator[list[Task]]:
    batch: list[Task] = []
    for item in tasks:
        batch.append(item)
        if sum(member.train.size for member in batch) >= BATCH_CELLS:
            yield batch
            batch = []
    if batch:
        yield batch


def predict_all(
    tasks: Iterable[Task], classes: int, depth: int, balanced: bool = False
) -> Iterator[Predicted]:
    """Only one batch of tasks is held at a time."""
    for batch in batches(tasks):
        trees = grow(batch, classes, depth)
        predictions, tree, column = predict(trees, batch, balanced), 0, 0
        for task in batch:
            own = range(tree, tree + len(task.spans))
            said = predictions[own.start : own.stop, : task.unseen.shape[1]]
            yield Predicted(said, partial(trees.part, own, column))
            tree, column = own.stop, column + len(task.train)


def tree_model(design: Design, classes: int) -> Classifier:
    return partial(predict_all, classes=classes, depth=design.depth, balanced=design.balanced)
