"""A few pictures that all students share, in each of which one tree needs far fewer cuts than the other.

The lesson's own figure has straight boundaries. These have bands and corners, so it cannot be copied from.
"""

from functools import cache
from itertools import product
from typing import Literal

from core.data.streams import Stream, bell, stream
from core.lesson.exercises.answers import Region
from core.lesson.exercises.by_hand import draw_one
from core.lesson.pictures.regions import FAR, Leaf, in_plane, leaves, point
from core.lesson.pictures.turn import COLUMN_AXES
from core.plain.components import Matrix, components, dot, learn_scale, standardise
from core.plain.tree import grow

KEY = 21  # a cloud on which the tree finds those two cuts in every picture
ROWS = 100
Shape = Literal["band", "corner"]
SHAPES: tuple[Shape, ...] = ("band", "corner")


def draw_cloud(slope: int) -> Matrix:
    """Two standardised columns that move together, or with a slope of -1 against each other."""
    draws, rows = stream(KEY), []
    for _ in range(ROWS):
        shared = bell(draws)
        rows.append([shared + 0.9 * bell(draws), slope * (shared + 0.9 * bell(draws))])
    return standardise(rows, learn_scale(rows))


def fence(rows: Matrix, shape: Shape) -> Leaf:
    """The region's edges lie on thresholds that the tree tries, so that these axes need just two cuts."""
    firsts = sorted(first for first, _ in rows)
    if shape == "band":
        return Leaf((firsts[3 * ROWS // 10], -FAR), (firsts[6 * ROWS // 10], FAR), 1)
    left = firsts[ROWS // 2]
    seconds = sorted(second for first, second in rows if first >= left)
    return Leaf((left, seconds[4 * len(seconds) // 10]), (FAR, FAR), 1)


@cache
def region(slope: int, shape: Shape, turned: bool) -> Region:
    rows = draw_cloud(slope)
    (_, c0), (_, c1) = components(rows)
    directions = point(c0, 6), point(c1, 6)
    scores = [[dot(row, direction) for direction in directions] for row in rows]
    box = fence(own := scores if turned else rows, shape)
    labels = [int(all(box.low[axis] <= row[axis] < box.high[axis] for axis in (0, 1))) for row in own]
    inside, outside = (
        tuple(point(row, 2) for row, label in zip(rows, labels, strict=True) if label == wanted)
        for wanted in (1, 0)
    )
    raw, mixed = (len(list(leaves(grow(features, labels, 2, ROWS)))) - 1 for features in (rows, scores))
    corners = in_plane(box.corners, directions if turned else COLUMN_AXES)
    return Region(inside, outside, corners, directions, shape, turned, raw, mixed)


PICTURES = list(product((1, -1), SHAPES, (False, True)))


def pick_region(draws: Stream) -> Region:
    return region(*draw_one(PICTURES, draws))
