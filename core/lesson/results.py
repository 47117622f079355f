"""Everything that the lesson measures. Format 1 of results.json is this tree, on disk."""

from dataclasses import dataclass

from core.data.design import Options
from core.data.source import Source
from core.scoring.intervals import Difference, Interval, Verdict


@dataclass(frozen=True)
class Rows:
    train: int
    validation: int
    test: int


@dataclass(frozen=True)
class Score:
    """One tree's accuracies. The fields after those describe the held-out rows."""

    train: float
    validation: float
    test: float
    right: int
    interval: Interval
    found: tuple[int, ...]  # by class: its rows that the tree gets right
    recall: tuple[float | None, ...]
    precision: tuple[float | None, ...]
    balanced: float


@dataclass(frozen=True)
class McNemar:
    """The held-out rows on which a tree and the raw tree disagree about being right."""

    gained: int
    lost: int
    p: float


@dataclass(frozen=True)
class FirstK(Score):
    k: int
    share: float
    mcnemar: McNemar


@dataclass(frozen=True)
class Component:
    """An empty component has a share alone, and so has any past the twentieth."""

    share: float
    loadings: tuple[float, ...] | None = None
    top: tuple[int, ...] | None = None  # the columns of the four largest loadings
    rest: float | None = None  # the summed magnitude of the others
    train: float | None = None
    validation: float | None = None
    test: float | None = None
    interval: Interval | None = None


@dataclass(frozen=True)
class SplitUsage:
    raw: tuple[float, ...]
    components: tuple[float, ...]


@dataclass(frozen=True)
class Step:
    column: int
    threshold: float
    below: bool
    binary: bool  # the column holds only 0 and 1
    value: float | None  # None on a user's table, whose rows stay out of the site


@dataclass(frozen=True)
class Route:
    steps: tuple[Step, ...]
    prediction: int


@dataclass(frozen=True)
class Paths:
    """One held-out row's way through the raw tree and the tree on all components."""

    label: int | None  # None on a user's table
    raw: Route
    components: Route


@dataclass(frozen=True)
class Scatter:
    """Training rows on c0 and c1, counted on a grid. Rows beyond its edges count in the outer cells."""

    x: Interval
    y: Interval
    bins: int
    groups: tuple[
        tuple[int, ...], ...
    ]  # the classes in each panel; one of under five training rows is in none
    cells: tuple[tuple[tuple[int, int, int], ...], ...]  # by panel: (x bin, y bin, rows)
    means: tuple[tuple[float, float], ...]  # by panel


@dataclass(frozen=True)
class Convergence:
    """The power iteration against LAPACK."""

    unconverged: tuple[int, ...]
    angles: tuple[float, ...]  # in degrees, for each of those


@dataclass(frozen=True)
class Logistic:
    raw: float
    first_k: tuple[float, ...]


@dataclass(frozen=True)
class Resplits:
    count: int
    raw_mean: float
    raw_band: Interval
    baseline_mean: float
    first_k_mean: tuple[float, ...]
    first_k_band: tuple[Interval, ...]
    chosen_k_mean: float
    difference: Difference  # chosen k less raw
    leak_gain_mean: float
    leak_gain: Difference
    all_less_raw: Difference
    c1_less_c0: Difference | None  # each alone; None unless every re-split has both


@dataclass(frozen=True)
class Fresh:
    """Held-out accuracies over newly drawn subscriber tables."""

    count: int
    baseline_mean: float
    raw_mean: float
    first_k_mean: tuple[float, ...]  # k runs from 1 to the number of columns
    chosen_k_mean: float
    difference: Difference  # chosen k less raw
    alone_mean: tuple[float, ...]  # c0 and c1; c0 only, where there is one component
    c1_less_c0: Difference | None


@dataclass(frozen=True)
class NoiseLevel:
    noise: float  # in standard deviations of the column
    raw_mean: float
    chosen_k_mean: float
    averaged_mean: float
    difference: Difference  # chosen k less raw


@dataclass(frozen=True)
class Copies:
    """Held-out accuracies over fresh tables with several noisy readings of each column."""

    count: int
    levels: tuple[NoiseLevel, ...]


@dataclass(frozen=True)
class KeptColumns:
    """The tree on the k columns of highest merit. Lists by k run from 1 to the number of columns."""

    best_k_mean: tuple[float, ...]
    chosen_k_mean: float
    less_raw: Difference  # at the chosen k
    less_components: Difference  # each at its own chosen k
    less_raw_by_k: tuple[Difference, ...]
    less_components_by_k: tuple[Difference, ...]
    mean_rank: tuple[float, ...]  # by column, from 1


@dataclass(frozen=True)
class LabelDirection:
    """The tree on the first direction of partial least squares."""

    mean: float
    less_raw: Difference
    less_c0: Difference


@dataclass(frozen=True)
class SealDropped:
    raw_mean: float
    chosen_k_mean: float
    difference: Difference  # chosen k less raw
    change: Difference  # that difference, less the one with the seal record


@dataclass(frozen=True)
class RivalsOnCopies:
    noise: float
    columns_mean: float  # at the chosen k
    columns_less_components: Difference
    label_direction_mean: float


@dataclass(frozen=True)
class Rivals:
    """The other ways to fewer features, on the fresh tables."""

    count: int
    columns: KeptColumns
    label_direction: LabelDirection
    without_seal: SealDropped | None  # None where --drop took the seal record, or every other column
    copies: tuple[RivalsOnCopies, ...]


@dataclass(frozen=True)
class RealTable:
    """Held-out accuracies over the re-splits of a real table. Lists follow `ks`."""

    count: int
    ks: tuple[int, ...]
    baseline_mean: float
    raw_mean: float
    first_k_mean: tuple[float, ...]
    best_k_mean: tuple[float, ...]  # kept columns
    unscaled_mean: tuple[float, ...]  # components of columns that are only centred
    # The first k components, less each of those three.
    less_raw_by_k: tuple[Difference, ...]
    less_kept_by_k: tuple[Difference, ...]
    less_unscaled_by_k: tuple[Difference, ...]


@dataclass(frozen=True)
class Real:
    wine: RealTable
    digits: RealTable


@dataclass(frozen=True)
class Finding:
    holds: bool
    resplits: int | None


@dataclass(frozen=True)
class Warnings:
    rare_classes: tuple[int, ...]  # absent from one of the three sets
    raw_not_above_baseline: bool
    chosen_not_above_baseline: bool


@dataclass(frozen=True)
class Results:
    seed: int
    depth: int
    solver: str
    source: Source | None  # None for the subscriber table
    target: str
    classes: tuple[str, ...]
    class_rows: tuple[int, ...]
    class_test_rows: tuple[int, ...]
    columns: tuple[str, ...]
    origins: tuple[tuple[str, str | None], ...]  # each column's name in the file, and its level
    rows: Rows
    majority: int
    baseline: float
    baseline_interval: Interval
    raw: Score
    first_k: tuple[FirstK, ...]
    chosen_k: int
    components: tuple[Component, ...]
    empty: tuple[int, ...]
    split_usage: SplitUsage
    paths: Paths
    scatter: Scatter | None  # None with one component, or with no class to show
    convergence: Convergence | None  # None with the exact solver
    warnings: Warnings
    findings: dict[str, Finding]
    options: Options
    logistic: Logistic | None = None
    resplits: Resplits | None = None
    verdict: Verdict | None = None  # None without an interval
    fresh: Fresh | None = None  # None on a user's table, or with fewer than two repeats
    copies: Copies | None = None  # None where `fresh` is
    rivals: Rivals | None = None  # None where `fresh` is
    real: Real | None = None  # None where `fresh` is

    @property
    def chosen(self) -> FirstK:
        return next(row for row in self.first_k if row.k == self.chosen_k)

    @property
    def best(self) -> FirstK:
        """The best k on the held-out rows, the smallest on a tie. It is reported, and never chosen."""
        return max(self.first_k, key=lambda row: row.right)

    @property
    def focus(self) -> int:
        """The class to look for: the suspects, or on a user's table the commonest after the majority."""
        others = (label for label in range(len(self.classes)) if label != self.majority)
        return max(others, key=self.class_test_rows.__getitem__) if self.source else 1
