"""The handwritten digits, whole: a few of the rows and the first components, each as a square of pixels."""

from __future__ import annotations

from dataclasses import dataclass
from math import isqrt
from typing import TYPE_CHECKING

from core.lesson.pictures.wine import Vector, learn, rounded

if TYPE_CHECKING:
    from core.data.table import Table

SHOWN = 3  # components, and as many digits
EXAMPLES = (0, 3, 4)  # rows


@dataclass(frozen=True)
class Digits:
    rows: int
    columns: int
    side: int  # in pixels; a picture runs row by row from the top left
    examples: tuple[Vector, ...]  # ink, from 0 to 1
    loadings: tuple[Vector, ...]  # of the first components
    shares: Vector


def describe_digits(table: Table) -> Digits:
    import numpy as np

    values = np.array([column.values for column in table.columns])  # (columns, rows)
    found = learn(values)
    return Digits(
        rows=len(table.labels),
        columns=len(values),
        side=isqrt(len(values)),
        examples=tuple(rounded(values[:, row] / values.max()) for row in EXAMPLES),
        loadings=tuple(rounded(direction, 3) for direction in found.directions[:SHOWN]),
        shares=rounded(found.shares[:SHOWN], 6),
    )
