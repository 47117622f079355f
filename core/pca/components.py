"""Components for many tables at once. Matrices here are (columns, rows)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from core.data.design import POWER_COLUMNS
from core.data.rounding import round_all
from core.data.table import Floats, Ints
from core.errors import InputError
from core.plain.components import ITERATIONS, TINY

FARTHEST = 1e160  # standard deviations: a row further out could make a score overflow
TIE = 1e-9  # loadings this close in magnitude count as equal, as processors round them differently
RANK_FLOOR = 1e-10  # the exact solver leaves out eigenvalues at or below this part of the largest


@dataclass(frozen=True)
class Scaling:
    mean: Floats  # (columns, 1)
    deviation: Floats  # (columns, 1): what to divide by. It is infinite for a constant column.

    def standardise(self, values: Floats) -> Floats:
        standard = values - self.mean
        with np.errstate(over="ignore"):
            standard /= self.deviation
        return np.clip(standard, -FARTHEST, FARTHEST, out=standard)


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


def learn_scaling(values: Floats, scale: bool = True) -> tuple[Scaling, Floats]:
    """The scaling, and the rows under it as (rows, columns). Without `scale` all columns share a divisor."""
    rows = values.T.copy()
    low, high = values.min(axis=1), values.max(axis=1)
    # A constant column's sum can round, and standardising would blow that error up into a component.
    mean = np.where(low == high, low, total(rows) / len(rows))
    rows -= mean
    # Dividing by a power of two changes no digit, and keeps the squares of tiny values above zero.
    unit = np.ldexp(1.0, np.frexp(np.maximum(high - mean, mean - low))[1])
    squares = rows / unit
    squares *= squares
    deviation = unit * np.sqrt(total(squares) / len(rows))
    varies = deviation > 0
    if not scale and varies.any():
        deviation[:] = deviation.max() * np.sqrt(np.mean((deviation / deviation.max()) ** 2))
    deviation[~varies] = np.inf
    rows /= deviation
    return Scaling(mean[:, None], deviation[:, None]), rows


def covariance(rows: Floats, solver: str) -> Floats:
    return product(rows.T, rows, solver) / len(rows)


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


def exact_directions(rows: Floats) -> tuple[Floats, Floats]:
    """LAPACK's directions, largest variance first, each with its leading loading positive."""
    # The rows-by-rows matrix has the same eigenvalues, and its eigenvectors mix the rows into the directions.
    wide = len(rows) < rows.shape[1]
    ascending, vectors = np.linalg.eigh(rows @ rows.T / len(rows) if wide else covariance(rows, "exact"))
    rank = max(1, int(np.count_nonzero(ascending > RANK_FLOOR * ascending[-1])))
    variances, directions = ascending[::-1][:rank], vectors.T[::-1][:rank]
    if wide:
        directions = np.ascontiguousarray(directions) @ rows
        directions /= np.maximum(np.linalg.norm(directions, axis=1, keepdims=True), TINY)
    magnitude = np.abs(directions)
    leading = np.argmax(magnitude >= magnitude.max(axis=1, keepdims=True) - TIE, axis=1)
    return variances, directions * np.sign(directions[np.arange(rank), leading])[:, None]


def check_solver(solver: str, columns: int) -> None:
    if solver == "power" and columns > POWER_COLUMNS:
        raise InputError(
            f"--solver power takes up to {POWER_COLUMNS} columns, and this table has {columns}. "
            "Use --solver exact."
        )


def learn_components(matrices: Iterable[Floats], solver: str, scale: bool = True) -> list[Components]:
    """The components of each matrix."""
    scaled = (learn_scaling(values, scale) for values in matrices)
    if solver == "exact":
        return [Components(scaling, *exact_directions(rows)) for scaling, rows in scaled]
    learned = [(scaling, covariance(rows, solver)) for scaling, rows in scaled]
    solved: dict[int, tuple[Floats, Floats]] = {}
    for size in {len(matrix) for _, matrix in learned}:
        batch = {i: matrix for i, (_, matrix) in enumerate(learned) if len(matrix) == size}
        solved.update(zip(batch, power_directions(list(batch.values())), strict=True))
    return [Components(scaling, *solved[i]) for i, (scaling, _) in enumerate(learned)]


def score(values: Floats, components: Components, solver: str, most: int | None = None) -> Floats:
    """Every row's scores on the first `most` components, (components, rows), rounded to 4 decimals."""
    standard = components.scaling.standardise(values)
    return round_all(product(components.directions[:most], standard, solver), 4)


def by_magnitude(loadings: Floats) -> Ints:
    """The columns, largest loading first, and in their own order where loadings tie."""
    magnitude = np.abs(loadings)
    order = np.argsort(-magnitude)
    tier = np.cumsum(np.diff(magnitude[order], prepend=magnitude.max()) < -TIE)
    return order[np.lexsort((order, tier))]


def angles_from_exact(components: Components, training: Floats) -> Floats:
    """How many degrees each direction lies from LAPACK's; where eigenvalues tie, from the space they span."""
    ascending, vectors = np.linalg.eigh(covariance(components.scaling.standardise(training).T, "exact"))
    variances, vectors = ascending[::-1], vectors[:, ::-1]
    unit = components.directions / np.linalg.norm(components.directions, axis=1, keepdims=True)
    tied = np.abs(variances[: len(unit), None] - variances) < 1e-9
    cosine = np.sqrt(((unit @ vectors) ** 2 * tied).sum(axis=1))
    degrees: Floats = np.degrees(np.arccos(np.minimum(cosine, 1.0)))
    return degrees
