"""The points and regions that the lesson's figures draw. They are no part of results.json."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from core.data.design import SEAL
from core.evidence.pictures.cloud import Cloud, two_column_cloud
from core.evidence.pictures.regions import Point
from core.evidence.pictures.turn import Turn, turned_boundaries
from core.plain.tree import grow, predict

# A build from the cache needs these classes, and should not wait for NumPy.
if TYPE_CHECKING:
    from core.evidence.fitted import Fitted


@dataclass(frozen=True)
class Pictures:
    cloud: Cloud
    turn: Turn
    scores: tuple[Point, ...]  # the training rows on c0 and c1; none with one component
    labels: tuple[int, ...]  # of those rows
    seal_alone: float | None  # held-out accuracy of the tree on the seal record, unless it was dropped


def seal_alone(fitted: Fitted) -> float | None:
    if (SEAL, None) not in fitted.origins:
        return None
    rows, labels = fitted.matrix[fitted.origins.index((SEAL, None)), :, None], fitted.table.labels
    train, test = fitted.split.train, fitted.split.test
    tree = grow(rows[train].tolist(), labels[train].tolist(), 2, fitted.design.depth)
    return sum(predict(tree, rows[row].tolist()) == int(labels[row]) for row in test) / len(test)


def lesson_pictures(fitted: Fitted) -> Pictures | None:
    """None for a user's table, whose rows stay out of the site."""
    from core.data.subscribers import subscriber_table

    if fitted.table.source:
        return None
    train = fitted.split.train
    scores = fitted.scores[:2, train].T.round(2).tolist() if len(fitted.scores) > 1 else []
    return Pictures(
        # The cloud's two columns teach the idea even where --drop keeps them out of the experiment.
        cloud=two_column_cloud(subscriber_table(fitted.design.seed), train),
        turn=turned_boundaries(),
        scores=tuple((x, y) for x, y in scores),
        labels=tuple(fitted.table.labels[train].tolist()),
        seal_alone=seal_alone(fitted),
    )
