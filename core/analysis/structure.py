"""The whole table's components: which stand clear of chance, and which rows lie far out."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from core.analysis.grids import FEWEST_SHOWN, count_cells, round_cuts, round_range
from core.analysis.learning import places_of
from core.analysis.results import Scores, Structure
from core.data.design import Design
from core.data.label import Label, Number
from core.data.table import Floats, Ints, Table, prepare
from core.errors import InputError
from core.pca.components import Components, learn_components, learn_scaling

SHUFFLES = 20
FALSE_ALARM = 0.005  # the chance that a table of normal rows has one called unusual, by either distance
FEWEST_LOADED, MOST_LOADED = 10, 50  # components whose loadings are kept
MOST_KINDS = 6  # of row, in the scores plot
LEAST_MERIT = 0.1
TIE = 1e-9


@dataclass(frozen=True)
class Whole:
    """All of a table's rows, prepared as for a fit."""

    origins: list[tuple[str, str | None]]
    standard: Floats  # (columns, rows)
    components: Components

    def scores(self, k: int) -> Floats:
        """(components, rows)"""
        return self.components.directions[:k] @ self.standard

    def distances(self, clear: int) -> tuple[Floats, Floats | None]:
        """Each row's T² within the first components, and its squared distance Q from them, if any."""
        scores = self.scores(max(2, clear))
        within: Floats = (scores**2 / self.components.variances[: len(scores), None]).sum(axis=0)
        if len(scores) == len(self.components.variances):
            return within, None
        whole = np.einsum("ij,ij->j", self.standard, self.standard)
        return within, np.maximum(whole - (scores**2).sum(axis=0), 0.0)


def fit_whole(table: Table, design: Design) -> Whole:
    origins, matrix = prepare(table, np.arange(table.length))
    (components,) = learn_components([matrix], "exact", design.scale)
    if np.isinf(components.scaling.deviation).all():
        raise InputError("No usable column: none varies once its gaps are filled. Add rows or columns.")
    return Whole(origins, components.scaling.standardise(matrix), components)


def shares_by_chance(whole: Whole, seed: int) -> Floats:
    """Horn's parallel analysis: the largest share that each place gets when each column is shuffled.

    The levels of a text column move together, as they would exclude each other in any table.
    """
    random, places = np.random.RandomState(seed), list(places_of(whole.origins).values())
    (columns, rows), rank = whole.standard.shape, len(whole.components.variances)
    shuffled, largest = np.empty_like(whole.standard), np.zeros(rank)
    for _ in range(SHUFFLES):
        for own in places:
            together = slice(own[0], own[-1] + 1)
            shuffled[together] = whole.standard[together].take(random.permutation(rows), 1)
        variances = np.linalg.eigvalsh(shuffled @ shuffled.T if columns <= rows else shuffled.T @ shuffled)
        largest = np.maximum(largest, variances[::-1][:rank] / variances.sum())
    return largest


def unusual_rows(whole: Whole, clear: int) -> Ints:
    """Furthest first. Cube roots make the two distances nearly normal."""
    rows = whole.standard.shape[1]
    furthest = np.zeros(rows)
    for distances in whole.distances(clear):
        if distances is not None:
            above = np.cbrt(distances) - np.median(np.cbrt(distances))
            spread = np.median(np.abs(above)) / NormalDist().inv_cdf(0.75)
            furthest = np.maximum(furthest, above / spread) if spread > 1e-4 else furthest
    order = np.argsort(-furthest.round(9), kind="stable")
    return order[furthest[order] > -NormalDist().inv_cdf(FALSE_ALARM / rows)]


def shown_classes(labels: Ints) -> list[tuple[int, ...]]:
    """Those with enough rows to hide each one. Where there are too many, the smaller ones are one kind."""
    counts = np.bincount(labels)
    by_size = [int(label) for label in np.argsort(-counts, kind="stable") if counts[label] >= FEWEST_SHOWN]
    if len(by_size) <= MOST_KINDS:
        return [(label,) for label in sorted(by_size)]
    largest, others = by_size[: MOST_KINDS - 1], by_size[MOST_KINDS - 1 :]
    return [*((label,) for label in sorted(largest)), tuple(sorted(others))]


def kinds_of_row(
    label: Label | None, rows: int, groups: Sequence[Sequence[int]], cuts: Sequence[float]
) -> list[NDArray[np.bool_]]:
    if label and groups:
        return [np.isin(label.values, group) for group in groups]
    if label and cuts:
        return [np.digitize(label.values, cuts) == band for band in range(len(cuts) + 1)]
    return [np.ones(rows, bool)]


def label_bands(label: Number) -> list[float]:
    """Round cuts that give three bands about as many rows each, and none too few to hide one."""
    terciles = np.percentile(label.values, [100 / 3, 200 / 3]).tolist()
    cuts = sorted(set(round_cuts(terciles, round_range(label.values))))
    while cuts:
        sizes = np.bincount(np.digitize(label.values, cuts), minlength=len(cuts) + 1)
        if sizes.min() >= FEWEST_SHOWN:
            break
        cuts.pop(min(int(sizes.argmin()), len(cuts) - 1))
    return cuts


def merits_past_chance(label: Label, scores: Floats, seed: int) -> tuple[float | None, ...]:
    """How far the label follows each score, where that is worth telling and shuffled labels do not."""
    standard, random = learn_scaling(scores)[1].T, np.random.RandomState(seed)
    shuffled = [label.taking(random.permutation(len(label.values))).merits(standard) for _ in range(SHUFFLES)]
    pairs = zip(label.merits(standard).tolist(), np.max(shuffled, axis=0).tolist(), strict=True)
    return tuple(merit if merit > chance + LEAST_MERIT else None for merit, chance in pairs)


def plot_scores(whole: Whole, label: Label | None, seed: int) -> Scores:
    points = whole.scores(2).round(6)
    groups = shown_classes(label.strata) if label and label.classes else []
    cuts = label_bands(label) if isinstance(label, Number) else []
    kinds = kinds_of_row(label, points.shape[1], groups, cuts)
    return Scores(
        grid=count_cells(points, round_range(points[0]), round_range(points[1]), kinds),
        groups=tuple(groups),
        cuts=tuple(cuts),
        merits=merits_past_chance(label, points, seed) if label else (None, None),
    )


def find_structure(table: Table, whole: Whole, seed: int) -> Structure:
    shares, chance = whole.components.shares, shares_by_chance(whole, seed)
    clear = int(np.cumprod(shares > chance + TIE).sum())
    loaded = whole.components.directions[: min(max(clear, FEWEST_LOADED), MOST_LOADED)]
    return Structure(
        shares=tuple(shares.tolist()),
        chance=tuple(chance.tolist()),
        clear=clear,
        unusual=tuple(table.row_numbers[unusual_rows(whole, clear)].tolist()),
        scores=plot_scores(whole, table.label, seed) if len(shares) > 1 else None,
        loadings=tuple(map(tuple, loaded.round(6).tolist())),
    )
