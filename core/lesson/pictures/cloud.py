"""Two real columns and their two components: few enough to draw, and to work by hand."""

from __future__ import annotations

from dataclasses import dataclass
from math import cos, dist, radians, sin
from typing import TYPE_CHECKING

from core.lesson.pictures.regions import Point, point
from core.plain.components import components, covariance, dot, learn_scale, standardise

if TYPE_CHECKING:
    from core.data.table import Ints, Table

COLUMNS = ("ort_tuketim", "kisi_basi")
MOST_POINTS = 36  # few enough to follow each to its shadow
CLEAR_SPOT = (2.0, 0.3)  # a row near here lies well off c0, so its projection is easy to see


@dataclass(frozen=True)
class Example:
    """One row's score on c0. Each step starts from the figures before it as they are printed."""

    values: Point
    means: Point
    deviations: Point
    standardised: Point
    loadings: Point
    score: float


@dataclass(frozen=True)
class Cloud:
    columns: tuple[str, str]
    points: tuple[Point, ...]  # some of the training rows, standardised
    directions: tuple[Point, Point]  # of c0 and c1
    variances: Point  # along those, over all the training rows
    shares: Point
    variance_by_angle: tuple[
        float, ...
    ]  # along the line at 0°, 1°, … 179° anticlockwise from the first column
    example: Example


def work_by_hand(row: list[float], scale: list[Point], direction: list[float]) -> Example:
    values, loadings = point(row, 2), point(direction, 3)
    means, deviations = (point(pair, 2) for pair in zip(*scale, strict=True))
    standardised = point([(values[i] - means[i]) / deviations[i] for i in (0, 1)], 2)
    return Example(values, means, deviations, standardised, loadings, round(dot(standardised, loadings), 2))


def two_column_cloud(subscribers: Table, train: Ints) -> Cloud:
    columns = {column.name: column.values[train].tolist() for column in subscribers.columns}
    rows = [list(row) for row in zip(*(columns[name] for name in COLUMNS), strict=True)]
    scale = learn_scale(rows)
    standardised = standardise(rows, scale)
    (first, c0), (second, c1) = components(rows)
    matrix = covariance(standardised)
    lines = ((cos(radians(angle)), sin(radians(angle))) for angle in range(180))
    drawn = standardised[:: -(-len(rows) // MOST_POINTS)]
    chosen = min(range(len(rows)), key=lambda row: dist(standardised[row], CLEAR_SPOT))
    return Cloud(
        columns=COLUMNS,
        points=tuple(point(row, 2) for row in drawn),
        directions=(point(c0, 6), point(c1, 6)),
        variances=(first, second),
        shares=(first / (first + second), second / (first + second)),
        variance_by_angle=tuple(round(dot(v, [dot(row, v) for row in matrix]), 4) for v in lines),
        example=work_by_hand(rows[chosen], scale, c0),
    )
