"""Principal components by power iteration."""

# This runs on Python 3.9, whose zip has no `strict`.

from collections.abc import Iterable
from math import frexp, inf, sqrt

Vector = list[float]
Matrix = list[Vector]

ITERATIONS = 200
TINY = 1e-12


def total(terms: Iterable[float]) -> float:
    """Add left to right. The built-in sum rounds differently from Python 3.12 on."""
    result = 0.0
    for term in terms:
        result += term
    return result


def dot(a: Iterable[float], b: Iterable[float]) -> float:
    return total(x * y for x, y in zip(a, b))


def learn_scale(rows: Matrix) -> list[tuple[float, float]]:
    """Each column's mean and standard deviation. A constant column gets inf, and so becomes zeros."""
    scale = []
    for column in zip(*rows):
        mean = total(column) / len(rows) if len(set(column)) > 1 else column[0]
        # Dividing by a power of two changes no digit, and keeps the squares of tiny values above zero.
        unit = 2.0 ** frexp(max(abs(x - mean) for x in column))[1]
        centred = [(x - mean) / unit for x in column]
        scale.append((mean, unit * sqrt(dot(centred, centred) / len(rows)) or inf))
    return scale


def standardise(rows: Matrix, scale: list[tuple[float, float]]) -> Matrix:
    return [[(x - mean) / sd for x, (mean, sd) in zip(row, scale)] for row in rows]


def covariance(rows: Matrix) -> Matrix:
    columns = list(zip(*rows))
    return [[dot(a, b) / len(rows) for b in columns] for a in columns]


def components(train: Matrix) -> list[tuple[float, Vector]]:
    a = covariance(standardise(train, learn_scale(train)))
    n, found = len(a), []
    for _ in range(n):
        v = [1 / (i + 1) for i in range(n)]
        for _ in range(ITERATIONS):
            av = [dot(row, v) for row in a]
            length = sqrt(dot(av, av))
            if length < TINY:
                break
            v = [x / length for x in av]
        variance = dot(v, [dot(row, v) for row in a])
        found.append((max(0.0, variance), v))
        for i in range(n):
            for j in range(n):
                a[i][j] -= variance * v[i] * v[j]
    return found


def scores(rows: Matrix, train: Matrix, directions: Matrix) -> Matrix:
    """Each row's position along each direction, on the training rows' scale."""
    return [[round(dot(row, v), 4) for v in directions] for row in standardise(rows, learn_scale(train))]
