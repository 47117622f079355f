"""The map of a tree on two features: where it answers 1, and the border of that area."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from core.plain.tree import Split

Point = tuple[float, float]
Path = tuple[Point, ...]

FAR = 6.0  # where an open side of a leaf ends: past the edge of any drawing


@dataclass(frozen=True)
class Leaf:
    low: Point
    high: Point
    answer: int

    @property
    def corners(self) -> Path:
        return self.low, (self.high[0], self.low[1]), self.high, (self.low[0], self.high[1])


def point(pair: Sequence[float], places: int) -> Point:
    # Adding zero turns -0.0 into 0.0.
    return round(pair[0], places) + 0.0, round(pair[1], places) + 0.0


def with_coordinate(corner: Point, axis: int, value: float) -> Point:
    return (corner[0], value) if axis else (value, corner[1])


def leaves(tree: Split | int, low: Point = (-FAR, -FAR), high: Point = (FAR, FAR)) -> Iterator[Leaf]:
    if isinstance(tree, Split):
        yield from leaves(tree.left, low, with_coordinate(high, tree.column, tree.threshold))
        yield from leaves(tree.right, with_coordinate(low, tree.column, tree.threshold), high)
    else:
        yield Leaf(low, high, tree)


def border(boxes: Sequence[Leaf]) -> Iterator[Path]:
    """Each stretch of edge that two leaves with different answers share."""
    for one, other, axis in product(boxes, boxes, (0, 1)):
        along, edge = 1 - axis, one.high[axis]
        start, stop = max(one.low[along], other.low[along]), min(one.high[along], other.high[along])
        if one.answer != other.answer and edge == other.low[axis] and start < stop:
            yield with_coordinate((start, start), axis, edge), with_coordinate((stop, stop), axis, edge)


def in_plane(path: Path, axes: tuple[Point, Point]) -> Path:
    """From coordinates along two axes to those of the plane in which the axes are given."""
    first, second = axes
    return tuple(point([a * first[i] + b * second[i] for i in (0, 1)], 2) for a, b in path)
