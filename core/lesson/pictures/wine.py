"""The wine table, whole: three columns worked by hand, a biplot of all, and what a change of unit does."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from core.lesson.pictures.regions import Point, point
from core.plain.components import dot

if TYPE_CHECKING:
    from core.data.table import Floats, Table
    from core.pca.components import Components

Vector = tuple[float, ...]

TRIO = ("total_phenols", "flavanoids", "alcohol")
START = (1.0, 0.0, 0.0)  # of the power iteration: its product is the matrix's first column
STEPS = 4
# All thirteen arrows would hide each other's names.
ARROWS = ("alcohol", "proline", "total_phenols", "flavanoids", "hue", "malic_acid", "color_intensity")
MARKED_SPOT = (0.5, -3.9)  # the wine here stands clear of the rest, and far along the arrow of hue
UNIT_FACTOR = 1000


@dataclass(frozen=True)
class Trio:
    """Three columns' correlation matrix. `product` is worked from the figures as they are printed."""

    columns: tuple[str, ...]
    matrix: tuple[Vector, ...]
    steps: tuple[Vector, ...]  # of the power iteration, from START on, each of length 1
    eigenvector: Vector
    product: Vector  # the matrix times the eigenvector
    eigenvalues: Vector  # largest first
    share: float  # of the largest


@dataclass(frozen=True)
class Biplot:
    points: tuple[Point, ...]  # each wine's scores on c0 and c1
    labels: tuple[int, ...]
    arrows: dict[str, Point]  # some columns' loadings on those
    marked: int  # one of the wines
    values: dict[str, float]  # its standardised values, for the arrows' columns


@dataclass(frozen=True)
class FirstComponent:
    """The first component under one scaling, and its heaviest column."""

    column: str
    deviation: float  # of that column, as PCA is given it
    loading: float
    shares: Vector  # of every component


@dataclass(frozen=True)
class Wine:
    rows: int
    columns: int
    classes: int
    trio: Trio
    biplot: Biplot
    standardised: FirstComponent
    centred: FirstComponent
    converted: FirstComponent  # centred, once the heaviest column of that is divided by `factor`
    factor: int


def rounded(values: Floats, places: int = 2) -> Vector:
    return tuple(values.round(places).tolist())


def learn(values: Floats, scale: bool = True) -> Components:
    from core.pca.components import learn_components

    return learn_components([values], "exact", scale)[0]


def work_trio(values: Floats) -> Trio:
    import numpy as np

    matrix, found = np.asarray(np.corrcoef(values)), learn(values)
    steps = [np.array(START)]
    for _ in range(STEPS):
        product = matrix @ steps[-1]
        steps.append(product / np.linalg.norm(product))
    printed, eigenvector = tuple(map(rounded, matrix)), rounded(found.directions[0])
    return Trio(
        columns=TRIO,
        matrix=printed,
        steps=tuple(map(rounded, steps)),
        eigenvector=eigenvector,
        product=tuple(round(dot(row, eigenvector), 2) for row in printed),
        eigenvalues=rounded(found.variances, 3),
        share=float(found.shares[0]),
    )


def place_wines(table: Table, names: list[str], values: Floats) -> Biplot:
    found = learn(values)
    standard = found.scaling.standardise(values)
    scores = (found.directions[:2] @ standard).T  # (rows, 2)
    marked = int(((scores - MARKED_SPOT) ** 2).sum(axis=1).argmin())
    return Biplot(
        points=tuple(point(pair, 2) for pair in scores.tolist()),
        labels=tuple(table.labels.tolist()),
        arrows={name: point(found.directions[:2, names.index(name)].tolist(), 3) for name in ARROWS},
        marked=marked,
        values={name: round(float(standard[names.index(name), marked]), 2) for name in ARROWS},
    )


def first_component(names: list[str], values: Floats, scale: bool) -> FirstComponent:
    found = learn(values, scale)
    column = int(abs(found.directions[0]).argmax())
    return FirstComponent(
        column=names[column],
        deviation=1.0 if scale else round(float(values[column].std()), 6),
        loading=round(float(found.directions[0, column]), 6),
        shares=rounded(found.shares, 6),
    )


def describe_wine(table: Table) -> Wine:
    import numpy as np

    names = [column.name for column in table.columns]
    values = np.array([column.values for column in table.columns])  # (columns, rows)
    centred = first_component(names, values, scale=False)
    converted = values.copy()
    converted[names.index(centred.column)] /= UNIT_FACTOR
    return Wine(
        rows=len(table.labels),
        columns=len(names),
        classes=len(table.classes),
        trio=work_trio(values[[names.index(name) for name in TRIO]]),
        biplot=place_wines(table, names, values),
        standardised=first_component(names, values, scale=True),
        centred=centred,
        converted=first_component(names, converted, scale=False),
        factor=UNIT_FACTOR,
    )
