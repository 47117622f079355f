"""Components of a few columns, with pencil and paper. Solutions start from the givens as they are printed."""

from collections.abc import Sequence
from itertools import combinations, permutations, product
from math import acos, copysign, degrees, hypot, sqrt
from typing import TypeVar

import numpy as np

from core.data.streams import Stream
from core.data.table import Floats
from core.lesson.exercises.answers import Eigenvector, NewUnit, Pair, PowerStep, Stretch, TwoColumns
from core.lesson.fitted import Fitted
from core.lesson.pictures.cloud import COLUMNS
from core.plain.components import dot

T = TypeVar("T")

MOST_COLUMNS = 40  # the pair is sought among so many
MOST_PAIRS = 12
WEAKEST, STRONGEST = 0.1, 0.95  # correlations; beyond them one component is arbitrary or all but empty
# None lies on a component, where a step would change nothing, and none is a multiple of another.
STARTS = [(x, y) for x, y in product(range(1, 6), range(-5, 6)) if abs(y) != x and y and np.gcd(x, y) == 1]

CORRELATIONS = [hundredths / 100 for hundredths in range(-90, 91) if abs(hundredths) >= 10]
LEAST_VARIANCE = 0.05  # of a made-up matrix's last component
LEAST_LOADING = 0.35  # dividing by a smaller one would magnify its rounding
# The spread of the factors by which a vector's entries grow: for a printed eigenvector, and for its rival.
ALIKE, UNLIKE = 0.02, 0.4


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


def stretch(matrix: Floats, vector: Sequence[float]) -> Stretch:
    moved = tuple(round(dot(row, vector), 4) for row in matrix.tolist())
    factors = tuple(after / before for after, before in zip(moved, vector, strict=True))
    return Stretch(tuple(vector), moved, factors)


def spread(tried: Stretch) -> float:
    return max(tried.factors) - min(tried.factors)


def eigenvector(draws: Stream) -> Eigenvector:
    """The first component to two decimals, beside a rival that has its entries in another order."""
    while True:
        a, b, c = (draw_one(CORRELATIONS, draws) for _ in range(3))
        matrix = np.array([[1, a, b], [a, 1, c], [b, c, 1]])
        variances, directions = (part.round(9) for part in np.linalg.eigh(matrix))
        first = directions[:, -1] * np.sign(directions[0, -1])
        if variances[0] < LEAST_VARIANCE or np.abs(first).min() < LEAST_LOADING:
            continue
        right = stretch(matrix, first.round(2).tolist())
        shuffled = (stretch(matrix, entries) for entries in permutations(right.vector) if entries[0] > 0)
        rivals = [rival for rival in shuffled if spread(rival) >= UNLIKE]
        if spread(right) <= ALIKE and rivals:
            break
    rival, which, eigenvalue = draw_one(rivals, draws), draw_one((0, 1), draws), float(variances[-1])
    tried = (rival, right) if which else (right, rival)
    return Eigenvector(tuple(map(tuple, matrix.tolist())), tried, which, eigenvalue, eigenvalue / 3)


def first_share(a: float, b: float, correlation: float) -> float:
    """Of two columns with the variances a and b."""
    return 0.5 + sqrt((a - b) ** 2 + 4 * correlation**2 * a * b) / (2 * (a + b))


def new_unit(draws: Stream) -> NewUnit:
    """The change of unit always hands c0 from one column to the other."""
    smaller, correlation = draw_one(range(20, 61), draws) / 10, draw_one(range(20, 71), draws) / 100
    larger = round(smaller * draw_one(range(15, 31), draws) / 10, 1)
    in_metres = draw_one((False, True), draws)
    weight, length = (smaller, larger) if in_metres else (larger, smaller)
    old_length = round(length / 100 if in_metres else length * 10, 3)
    return NewUnit(
        unit="m" if in_metres else "mm",
        weight=weight,
        old_length=old_length,
        length=length,
        correlation=correlation,
        variances=(weight**2, length**2),
        leader="length" if in_metres else "weight",
        old_share=first_share(weight**2, old_length**2, correlation),
        share=first_share(weight**2, length**2, correlation),
        standardised_share=first_share(1, 1, correlation),
    )
