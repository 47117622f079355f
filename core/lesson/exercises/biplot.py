"""A small made-up table whose biplot can be read by eye. The table gives the key, and the picture agrees."""

from itertools import chain, combinations, product
from math import cos, dist, hypot, radians, sin

import numpy as np

from core.data.streams import Stream, bell
from core.data.table import Floats
from core.lesson.exercises.answers import ARROW, Biplot, Pair, name_place
from core.lesson.exercises.by_hand import draw_one
from core.pca.components import exact_directions

COLUMNS, ROWS = 4, 7
PAIRS = tuple(combinations(range(COLUMNS), 2))
NOISE = 0.25  # beside the two hidden factors, which have about 1

CLOSE, APART = (16, 28), 55  # degrees between the pair's arrows, and between any other two
LEAD = 0.5  # of the highest row over the next, along each of the pair's arrows
FARTHEST = 3  # score; past that the picture would have to shrink
ROOM = 0.5  # between two marks, so that each can be read


def between(low: float, high: float, draws: Stream) -> float:
    return low + (high - low) * next(draws)


def polar(bearing: float, length: float = 1) -> Pair:
    return length * cos(radians(bearing)), length * sin(radians(bearing))


def shuffled(items: list[Pair], draws: Stream) -> Floats:
    return np.array(sorted(items, key=lambda _: next(draws)))


def draw_table(draws: Stream) -> Floats:
    """Standardised (rows, columns). Both lie in the plane of two hidden factors, but for some noise.

    Two columns and one far row point the same way. The other rows are near or far, out of the arrows' way.
    """
    half = between(9, 14, draws)
    columns = [polar(half), polar(-half), polar(between(80, 140, draws)), polar(-between(80, 140, draws))]
    rows = [polar(between(-12, 12, draws), between(1.9, 2.3, draws))]
    for sector in range(1, ROWS):
        bearing = (sector + between(-0.3, 0.3, draws)) * 360 / ROWS
        rows.append(polar(bearing, between(*draw_one(((0.5, 0.9), (1.9, 2.5)), draws), draws)))
    noise = np.array([[bell(draws) for _ in columns] for _ in rows])
    table = shuffled(rows, draws) @ shuffled(columns, draws).T + NOISE * noise
    standard: Floats = (table - table.mean(axis=0)) / table.std(axis=0)
    return standard


def angle(a: Pair, b: Pair) -> int:
    cosine = (a[0] * b[0] + a[1] * b[1]) / (hypot(*a) * hypot(*b))
    return round(float(np.degrees(np.arccos(np.clip(cosine, -1, 1)))))


def points(values: Floats) -> tuple[Pair, ...]:
    # Nine places keep a last bit of LAPACK from deciding how the second is rounded.
    return tuple((x, y) for x, y in values.round(9).round(2).tolist())


def biplot_of(table: Floats) -> Biplot:
    variances, directions = exact_directions(table)
    correlations = (table.T @ table / ROWS).round(9)
    pair = max(PAIRS, key=lambda pair: float(correlations[pair]))
    arrows = points(directions[:2].T)
    return Biplot(
        arrows=arrows,
        rows=points(table @ directions[:2].T),
        share=round(float(variances[:2].sum()) / COLUMNS, 9),
        pair=pair,
        degrees=angle(arrows[pair[0]], arrows[pair[1]]),
        correlation=float(correlations[pair]),
        highest=1 + int(table[:, pair].min(axis=1).argmax()),
    )


def is_legible(plot: Biplot) -> bool:
    """A row's disc may lie on an arrow's shaft, but covers no tip, no name and no other row."""
    tips = [(x * ARROW, y * ARROW) for x, y in plot.arrows]
    marks = [*tips, *map(name_place, plot.arrows)]
    fits = all(abs(score) <= FARTHEST for row in plot.rows for score in row)
    neighbours = chain(combinations(plot.rows, 2), product(plot.rows, marks))
    return fits and all(dist(a, b) >= ROOM for a, b in neighbours)


def is_clear(plot: Biplot, table: Floats) -> bool:
    """One pair of arrows is plainly the closest, and one row plainly the farthest along both."""
    pair, top = plot.pair, plot.highest - 1
    others = (angle(plot.arrows[i], plot.arrows[j]) for i, j in PAIRS if (i, j) != pair)
    if not CLOSE[0] <= plot.degrees <= CLOSE[1] or min(others) < APART:
        return False
    for column in pair:
        shadows = np.array(plot.rows) @ plot.arrows[column] / hypot(*plot.arrows[column])
        if shadows[top] - np.delete(shadows, top).max() < LEAD or table[:, column].argmax() != top:
            return False
    return True


def pick_biplot(draws: Stream) -> Biplot:
    while True:
        plot = biplot_of(table := draw_table(draws))
        if is_clear(plot, table) and is_legible(plot):
            return plot
