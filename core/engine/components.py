"""Components for many tables at once. Matrices here are (columns, rows)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.data.table import Floats
from core.plain.components import ITERATIONS, TINY

LEAST_DEVIATION = 1e-9
RANK_FLOOR = 1e-10  # the exact solver leaves out eigenvalues at or below this part of the largest


@dataclass(frozen=True)
class Scaling:
    """All that the components need from the rows they are learned from."""

    mean: Floats  # (columns, 1)
    deviation: Floats  # (columns, 1)
    covariance: Floats  # (columns, columns)

    def standardise(self, values: Floats) -> Floats:
        return (values - self.mean) / self.deviation


@dataclass(frozen=True)
class Components:
    scaling: Scaling
    variances: Floats  # (components,)
    directions: Floats  # (components, columns)

    @property
    def shares(self) -> Floats:
        return self.variances / (total(self.variances) or 1.0)


def total(terms: Floats) -> Floats:
    """Add along the first axis, left to right as the plain code does."""
    # NumPy adds pairwise along the axis that is contiguous in memory, and in order along any other.
    in_order = terms.flags.c_contiguous and terms.size > len(terms)
    result: Floats = np.add.reduce(terms) if in_order else np.add.accumulate(terms)[-1]
    return result


def product(a: Floats, b: Floats, solver: str) -> Floats:
    """a @ b. The power solver promises the plain code's bits, and BLAS adds in an order of its own."""
    if solver == "exact":
        return a @ b
    b = np.ascontiguousarray(b)
    return np.array([total(row[:, None] * b) for row in a])


def learn_scaling(values: Floats, solver: str) -> Scaling:
    rows = np.ascontiguousarray(values.T)
    # A constant column's sum can round, and standardising would blow that error up into a component.
    mean = np.where((values == values[:, :1]).all(axis=1), rows[0], total(rows) / len(rows))
    rows = rows - mean
    deviation = np.maximum(np.sqrt(total(rows * rows) / len(rows)), LEAST_DEVIATION)
    rows /= deviation
    return Scaling(mean[:, None], deviation[:, None], product(rows.T, rows, solver) / len(rows))


def power_directions(matrices: Sequence[Floats]) -> list[tuple[Floats, Floats]]:
    """The power iteration on matrices of one size, all in step."""
    size = len(matrices[0])
    a = np.ascontiguousarray(np.stack(matrices).T)  # (j, i, matrices), so that Av sums over the first axis
    variances = np.empty((len(matrices), size))
    directions = np.empty((len(matrices), size, size))
    for component in range(size):
        v = np.tile(1 / np.arange(1.0, size + 1)[:, None], len(matrices))  # (i, matrices)
        for _ in range(ITERATIONS):
            av = total(a * v[:, None])
            length = np.sqrt(total(av * av))
            # A matrix that has stopped keeps its v, and so stays stopped.
            np.divide(av, length, out=v, where=length >= TINY)
        variance = total(v * total(a * v[:, None]))
        variances[:, component], directions[:, component] = np.maximum(variance, 0.0), v.T
        a -= variance * v * v[:, None]
    return list(zip(variances, directions, strict=True))


def exact_directions(matrix: Floats) -> tuple[Floats, Floats]:
    """LAPACK's directions, largest variance first, each with its leading loading positive."""
    ascending, vectors = np.linalg.eigh(matrix)
    rank = max(1, int(np.count_nonzero(ascending > RANK_FLOOR * ascending[-1])))
    variances, directions = ascending[::-1][:rank], vectors.T[::-1][:rank]
    magnitude = np.abs(directions)
    leading = np.argmax(magnitude >= magnitude.max(axis=1, keepdims=True) - 1e-9, axis=1)
    return variances, directions * np.sign(directions[np.arange(rank), leading])[:, None]


def solve(scalings: Sequence[Scaling], solver: str) -> list[Components]:
    """The components of each covariance matrix."""
    if solver == "exact":
        return [Components(scaling, *exact_directions(scaling.covariance)) for scaling in scalings]
    solved: dict[int, tuple[Floats, Floats]] = {}
    for size in {len(scaling.covariance) for scaling in scalings}:
        batch = {
            i: scaling.covariance for i, scaling in enumerate(scalings) if len(scaling.covariance) == size
        }
        solved.update(zip(batch, power_directions(list(batch.values())), strict=True))
    return [Components(scaling, *solved[i]) for i, scaling in enumerate(scalings)]


def score(values: Floats, components: Components, solver: str) -> Floats:
    """Every row's scores, (components, rows), rounded to 4 decimals as Python's round does it."""
    exact = product(components.directions, components.scaling.standardise(values), solver)
    scaled = exact * 1e4
    rounded = np.rint(scaled)
    # Scaling can move a value onto a half, where only the original knows which way to go.
    halves = np.abs(scaled - rounded) == 0.5
    rounded /= 1e4
    rounded[halves] = [round(value, 4) for value in exact[halves].tolist()]
    return rounded


def angles_from_exact(components: Components) -> Floats:
    """How many degrees each direction lies from LAPACK's; where eigenvalues tie, from the space they span."""
    ascending, vectors = np.linalg.eigh(components.scaling.covariance)
    variances, vectors = ascending[::-1], vectors[:, ::-1]
    unit = components.directions / np.linalg.norm(components.directions, axis=1, keepdims=True)
    tied = np.abs(variances[: len(unit), None] - variances) < 1e-9
    cosine = np.sqrt(((unit @ vectors) ** 2 * tied).sum(axis=1))
    degrees: Floats = np.degrees(np.arccos(np.minimum(cosine, 1.0)))
    return degrees
