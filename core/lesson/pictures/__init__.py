"""The points and regions that the lesson's figures draw. They are no part of results.json."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from core.data.design import SEAL
from core.lesson.pictures.branches import LEVELS, Branch, top_of_tree
from core.lesson.pictures.cloud import Cloud, two_column_cloud
from core.lesson.pictures.digits import Digits, describe_digits
from core.lesson.pictures.rebuilt import Rebuilt, rebuilt_subscriber
from core.lesson.pictures.regions import Point
from core.lesson.pictures.turn import Turn, turned_boundaries
from core.lesson.pictures.wine import Wine, describe_wine
from core.plain.tree import grow, predict

# A build from the cache needs these classes, and should not wait for NumPy.
if TYPE_CHECKING:
    from core.lesson.fitted import Fitted

SHOWN_COLUMNS = 3  # of highest merit, where no study says how many to keep


@dataclass(frozen=True)
class Pictures:
    cloud: Cloud
    turn: Turn
    tree: Branch
    rebuilt: tuple[Rebuilt, ...]  # none where two components hold everything
    scores: tuple[Point, ...]  # the training rows on c0 and c1; none with one component
    labels: tuple[int, ...]  # of those rows
    seal_alone: float | None  # held-out accuracy of the tree on the seal record, unless it was dropped
    kept: tuple[int, ...]  # the columns of highest merit on the training rows
    kept_accuracy: float  # held-out, of the tree on those
    wine: Wine
    digits: Digits


def accuracy_on(fitted: Fitted, columns: list[int]) -> float:
    """Of the tree on these columns alone, on the held-out rows."""
    rows, labels = fitted.matrix[sorted(columns)].T, fitted.table.labels
    train, test = fitted.split.train, fitted.split.test
    tree = grow(rows[train].tolist(), labels[train].tolist(), 2, fitted.design.depth)
    return sum(predict(tree, rows[row].tolist()) == int(labels[row]) for row in test) / len(test)


def lesson_pictures(fitted: Fitted) -> Pictures | None:
    """None for a user's table, whose rows stay out of the site."""
    from core.lesson.fresh import merit_order
    from core.lesson.real import real_table
    from core.lesson.subscribers import subscriber_table

    if fitted.table.source:
        return None
    train, seal = fitted.split.train, (SEAL, None)
    values, labels = fitted.matrix[:, train], fitted.table.labels[train]
    scores = fitted.scores[:2, train].T.round(2).tolist() if len(fitted.scores) > 1 else []
    kept = merit_order(fitted)[:SHOWN_COLUMNS].tolist()
    return Pictures(
        # The cloud's two columns teach the idea even where --drop keeps them out of the experiment.
        cloud=two_column_cloud(subscriber_table(fitted.design.seed), train),
        turn=turned_boundaries(),
        tree=top_of_tree(values.T.tolist(), labels.tolist(), min(LEVELS, fitted.design.depth)),
        rebuilt=rebuilt_subscriber(fitted),
        scores=tuple((x, y) for x, y in scores),
        labels=tuple(labels.tolist()),
        seal_alone=accuracy_on(fitted, [fitted.origins.index(seal)]) if seal in fitted.origins else None,
        kept=tuple(kept),
        kept_accuracy=accuracy_on(fitted, kept),
        wine=describe_wine(real_table("wine")),
        digits=describe_digits(real_table("digits")),
    )
