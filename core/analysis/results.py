"""Everything that the analysis finds. Format 2 of results.json is this tree, on disk.

A *plain* score is a candidate's own over all its held-out predictions: `Options.metric`, or a number's RMSE.
A *score* is the same for classes, and R² for a number.
"""

from dataclasses import dataclass
from typing import Literal

from core.data.design import Options
from core.data.source import Source
from core.scoring.intervals import Difference, Interval

Task = Literal["classes", "number", "none"]
Leaning = Literal["components", "no_difference", "raw"]
# Of a higher score at face value
Cause = Literal["group", "copies", "repeats", "replicates", "stretches", "order"]
Withheld = Literal["interpolated", "time"]  # what no split can mend


@dataclass(frozen=True)
class Rows:
    train: int
    test: int


MOST_ROWS = Rows(train=6_000, test=2_000)  # of a long table's fold


@dataclass(frozen=True)
class Folds:
    count: int  # in all the turns
    shuffled: bool
    sorted_by: str | None  # the column, or the label, that the file is sorted by
    thinned_to: Rows | None  # the most rows that a model is given; None where it has them all
    split_given: bool  # so that no rule chose how to deal


@dataclass(frozen=True)
class Model:
    """One model's plain scores, on the raw columns and on the first k components."""

    name: str
    count: int  # folds
    ks: tuple[int, ...]
    raw_mean: float | None  # None for PLS
    first_k_mean: tuple[float, ...]
    keep: int | None  # the fewest components that come within the margin of its best k; or the winner's own
    # What components gain over raw, with k chosen anew in each draw. None where there are not both.
    difference: Difference | None
    verdict: Leaning | None

    @property
    def keep_mean(self) -> float | None:
        return self.first_k_mean[self.ks.index(self.keep)] if self.keep else None


@dataclass(frozen=True)
class Recommendation:
    model: str
    features: Literal["raw", "components"]
    k: int | None  # None for raw


@dataclass(frozen=True)
class Estimate:
    mean: float
    low: float
    high: float


@dataclass(frozen=True)
class Importance:
    column: str  # as in the file
    fall: float  # of the held-out score, when the column is shuffled


@dataclass(frozen=True)
class Grid:
    """Rows counted in cells, so that none is copied. Rows beyond its edges count in the outer cells."""

    x: Interval
    y: Interval
    bins: int
    cells: tuple[tuple[tuple[int, int, int], ...], ...]  # for each kind of row: (x bin, y bin, rows)


@dataclass(frozen=True)
class Third:
    """A third of the label's range. With under five rows it has no figures."""

    rows: int
    rmse: float | None
    bias: float | None  # the mean of predicted less true


@dataclass(frozen=True)
class Errors:
    """What the winner gets wrong of a number."""

    grid: Grid  # predicted against true
    cuts: tuple[float, float]  # between the thirds
    thirds: tuple[Third, ...]
    band: Interval  # the middle 90% of true less predicted


@dataclass(frozen=True)
class Winner:
    """The recommended model on its features."""

    count: int  # folds
    score: Estimate  # corrected for the choice
    plain: float  # not corrected
    reliable: bool  # only then may a report say "Use"
    baseline: float  # the constant answer's score
    over_baseline: Difference  # the lead over the better baseline
    importance: tuple[Importance, ...]  # largest first
    flattered_by: tuple[Cause, ...]  # the larger first; empty unless face value is over 0.05 higher
    sorted_by: str | None  # a feature that the file is sorted by, where "order" is a cause
    without_giveaways: float | None  # the score without `Warnings.giveaways`, if a column remains
    # For classes:
    accuracy: float | None = None
    baseline_accuracy: float | None = None
    auc: float | None = None  # for two
    confusion: tuple[tuple[int, ...], ...] = ()  # [true class][predicted class], summed over the turns
    # For a number:
    rmse: float | None = None  # corrected for the choice
    baseline_rmse: float | None = None
    position_rmse: float | None = None  # of a guess from the row's place in the file; None if shuffled
    errors: Errors | None = None

    @property
    def recall(self) -> tuple[float | None, ...]:
        return tuple(row[i] / sum(row) if any(row) else None for i, row in enumerate(self.confusion))

    @property
    def precision(self) -> tuple[float | None, ...]:
        said = zip(*self.confusion, strict=True)
        return tuple(column[i] / sum(column) if any(column) else None for i, column in enumerate(said))

    @property
    def never_held_out(self) -> tuple[int, ...]:
        """The classes that thinning passed over, and that the score therefore leaves out."""
        return tuple(i for i, row in enumerate(self.confusion) if not any(row))


@dataclass(frozen=True)
class FewerComponents:
    k: int
    difference: Difference  # its plain score less the winner's own


@dataclass(frozen=True)
class FewerColumns(FewerComponents):
    names: tuple[str, ...]  # the k columns of the file that are kept most often


@dataclass(frozen=True)
class Fewer:
    """How few features the winner can do with. A way is None where no k comes within the margin."""

    components: FewerComponents | None
    columns: FewerColumns | None
    # Plain scores: the winner's own, and (k, score) for each k that was tried.
    score: float
    components_tried: tuple[tuple[int, float], ...]
    columns_tried: tuple[tuple[int, float], ...]


@dataclass(frozen=True)
class Giveaway:
    """A column that predicts the label almost perfectly by itself."""

    column: str
    accuracy: float  # R² for a number


@dataclass(frozen=True)
class TooGood:
    """A tree that is almost never wrong, though no one column gives the label away."""

    accuracy: float  # R² for a number
    columns: tuple[str, ...]  # those that it leans on most, named as in the file


@dataclass(frozen=True)
class Warnings:
    giveaways: tuple[Giveaway, ...] = ()
    too_good: TooGood | None = None
    one_unit: bool = False  # numbered columns of very unequal spread, which may call for --no-scale


@dataclass(frozen=True)
class Scores:
    """The rows on the first two components."""

    grid: Grid
    groups: tuple[tuple[int, ...], ...]  # the classes that each kind of row in the grid stands for
    cuts: tuple[float, ...]  # for a number, the kinds are bands of the label, which these part
    merits: tuple[float | None, ...]  # the part of each one's variance that the label explains, past chance


@dataclass(frozen=True)
class Structure:
    """The whole table's components. They feed no score."""

    shares: tuple[float, ...]
    chance: tuple[float, ...]  # the largest share that each place got with the columns shuffled
    clear: int  # the leading components that beat that
    unusual: tuple[int, ...]  # rows, numbered as a spreadsheet shows them, furthest first
    scores: Scores | None  # None with one component
    loadings: tuple[tuple[float, ...], ...]  # of the first components. loadings.csv publishes these.


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """What the comparison of models gives. It is all None where there is none."""

    models: tuple[Model, ...] | None = None
    withheld: Withheld | None = None  # why there are models and yet none of the four below
    recommendation: Recommendation | None = None
    winner: Winner | None = None
    fewer: Fewer | None = None
    face_value: float | None = None  # the winner's score on shuffled single rows, with the label's copies
    warnings: Warnings = Warnings()


@dataclass(frozen=True, kw_only=True)
class Analysis(Verdict):
    task: Task
    seed: int
    depth: int
    solver: str
    source: Source | None  # None for the subscriber table
    target: str | None
    length: int  # the rows that are used
    classes: tuple[str, ...]
    class_rows: tuple[int, ...]
    columns: tuple[str, ...]
    origins: tuple[tuple[str, str | None], ...]  # each column's name in the file, and its level
    options: Options
    folds: Folds | None  # None where `models` is
    structure: Structure
