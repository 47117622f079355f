"""Components of two columns, with pencil and paper. Solutions start from the givens as they are printed."""

from collections.abc import Sequence
from itertools import combinations, product
from math import acos, copysign, degrees, hypot, sqrt
from typing import TypeVar

import numpy as np

from core.data.streams import Stream
from core.data.table import Floats
from core.lesson.exercises.answers import Pair, PowerStep, TwoColumns
from core.lesson.fitted import Fitted
from core.lesson.pictures.cloud import COLUMNS
from core.plain.components import dot

T = TypeVar("T")

MOST_COLUMNS = 40  # the pair is sought among so many
MOST_PAIRS = 12
WEAKEST, STRONGEST = 0.1, 0.95  # correlations; beyond them one component is arbitrary or all but empty
# None lies on a component, where a step would change nothing, and none is a multiple of another.
STARTS = [(x, y) for x, y in product(range(1, 6), range(-5, 6)) if abs(y) != x and y and np.gcd(x, y) == 1]


def draw_one(options: Sequence[T], draws: Stream) -> T:
    return options[int(next(draws) * len(options))]


def correlated_pairs(fitted: Fitted) -> list[tuple[tuple[int, int], float, Floats]]:
    """Pairs worth a question, each with its correlation and its standardised training rows."""
    train = fitted.matrix.take(fitted.split.train, 1)
    varying = np.flatnonzero(np.ptp(train, axis=1))[:MOST_COLUMNS].tolist()
    # Dividing by the range first keeps the squares of very large and very small values finite.
    values = train[varying] / np.ptp(train[varying], axis=1, keepdims=True)
    values = (values - values.mean(axis=1, keepdims=True)) / values.std(axis=1, keepdims=True)
    # Nine places keep a last bit of BLAS from deciding how the second is rounded.
    correlations = (values @ values.T / values.shape[1]).round(9).round(2)
    binary = [bool(np.isin(train[column], (0, 1)).all()) for column in varying]
    names = [fitted.origins[column][0] for column in varying]
    pairs = [
        (i, j)
        for i, j in combinations(range(len(varying)), 2)
        if WEAKEST <= abs(correlations[i, j]) <= STRONGEST
        and (fitted.table.source or (names[i], names[j]) != COLUMNS)  # the lesson works that pair
    ]
    # Measured columns make a better question than 0/1 columns.
    pairs.sort(key=lambda pair: (binary[pair[0]] + binary[pair[1]], -abs(correlations[pair])))
    return [
        ((varying[i], varying[j]), float(correlations[i, j]), values[[i, j]]) for i, j in pairs[:MOST_PAIRS]
    ]


def two_columns(fitted: Fitted, draws: Stream) -> TwoColumns:
    columns, correlation = None, draw_one(range(20, 91), draws) / 100
    x, y = (draw_one(range(-200, 201), draws) / 100 for _ in range(2))
    if pairs := correlated_pairs(fitted):
        columns, correlation, values = draw_one(pairs, draws)
        if not fitted.table.source:  # a user's rows stay out of the site
            x, y = values[:, draw_one(range(values.shape[1]), draws)].round(2).tolist()
    loading, strength = sqrt(0.5), abs(correlation)
    larger, smaller = (loading, copysign(loading, correlation)), (loading, -copysign(loading, correlation))
    variances = 1 + strength, 1 - strength
    return TwoColumns(
        columns, correlation, (x, y), (larger, smaller), variances, variances[0] / 2, dot((x, y), larger)
    )


def degrees_from(line: Pair, vector: Pair) -> float:
    return degrees(acos(min(1.0, abs(dot(line, vector)) / hypot(*vector))))


def power_step(pair: TwoColumns, draws: Stream) -> PowerStep:
    r, start = pair.correlation, draw_one(STARTS, draws)
    moved = dot((1, r), start), dot((r, 1), start)
    length = hypot(*moved)
    before, after = (degrees_from(pair.directions[0], vector) for vector in (start, moved))
    return PowerStep(r, start, moved, length, (moved[0] / length, moved[1] / length), before, after)
