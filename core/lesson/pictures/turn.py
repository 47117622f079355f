"""One made-up cloud, parted by a straight boundary at many angles, and two trees that learn each boundary.

Nothing here depends on the seed or the depth of a build, so the figure makes its point in every one.
"""

from dataclasses import dataclass
from functools import cache
from math import cos, radians, sin

from core.lesson.pictures.regions import Path, Point, border, in_plane, leaves, point
from core.plain.components import Matrix, components, dot, learn_scale, standardise
from core.plain.tree import grow, predict

KEY = 2  # a cloud on which both staircases are plain to see
ROWS, UNSEEN_ROWS = 200, 1000
DEPTH = 6
ANGLES = range(0, 180, 15)
ALONG_COLUMN, ALONG_C1 = 0, 135
COLUMN_AXES = ((1.0, 0.0), (0.0, 1.0))


@dataclass(frozen=True)
class TreeMap:
    cuts: int
    accuracy: float  # on unseen points from the same source
    regions: tuple[Path, ...]  # polygons in which the tree answers 1; they run past the cloud
    border: tuple[Path, ...]  # line segments between the two answers


@dataclass(frozen=True)
class Boundary:
    angle: int  # the direction that the label follows, anticlockwise from the first column
    labels: tuple[int, ...]  # 1 for the half of the points that lie furthest that way
    raw: TreeMap
    components: TreeMap


@dataclass(frozen=True)
class Turn:
    points: tuple[Point, ...]  # standardised
    directions: tuple[Point, Point]  # of c0 and c1
    depth: int
    boundaries: tuple[Boundary, ...]

    @property
    def along_column(self) -> Boundary:
        return self.boundaries[ANGLES.index(ALONG_COLUMN)]

    @property
    def along_c1(self) -> Boundary:
        return self.boundaries[ANGLES.index(ALONG_C1)]


def draw_rows(count: int) -> Matrix:
    """Two columns that rise and fall together."""
    from core.data.streams import bell, stream  # which loads NumPy

    draws, rows = stream(KEY), []
    for _ in range(count):
        shared = bell(draws)
        rows.append([shared + 0.9 * bell(draws), shared + 0.9 * bell(draws)])
    return rows


def map_tree(rows: Matrix, labels: list[int], axes: tuple[Point, Point]) -> TreeMap:
    """The tree that reads each row's position along these axes. It trains on the first rows."""
    features = [[dot(row, axis) for axis in axes] for row in rows]
    tree = grow(features[:ROWS], labels[:ROWS], 2, DEPTH)
    right = sum(predict(tree, features[row]) == labels[row] for row in range(ROWS, len(rows)))
    boxes = list(leaves(tree))
    return TreeMap(
        cuts=len(boxes) - 1,
        accuracy=right / UNSEEN_ROWS,
        regions=tuple(in_plane(box.corners, axes) for box in boxes if box.answer),
        border=tuple(in_plane(segment, axes) for segment in border(boxes)),
    )


@cache
def turned_boundaries() -> Turn:
    rows = draw_rows(ROWS + UNSEEN_ROWS)
    (_, c0), (_, c1) = components(rows[:ROWS])
    rows, axes = standardise(rows, learn_scale(rows[:ROWS])), (point(c0, 6), point(c1, 6))
    boundaries = []
    for angle in ANGLES:
        along = [dot(row, (cos(radians(angle)), sin(radians(angle)))) for row in rows]
        # The median is among the thresholds that the tree tries, so the right axis needs just one cut.
        middle = sorted(along[:ROWS])[ROWS // 2]
        labels = [int(value >= middle) for value in along]
        maps = map_tree(rows, labels, COLUMN_AXES), map_tree(rows, labels, axes)
        boundaries.append(Boundary(angle, tuple(labels[:ROWS]), *maps))
    return Turn(tuple(point(row, 2) for row in rows[:ROWS]), axes, DEPTH, tuple(boundaries))
