"""The exercises' givens and solutions. They are kept apart from Results, which is published whole."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from math import exp, fsum, hypot, lgamma, log
from typing import Literal

Pair = tuple[float, float]

ENOUGH_TO_NAME = 0.8  # a rule of thumb, which the question states
MOST_FOR_A_CALCULATOR = 60  # tosses, whose factorial it can still show
ARROW = 2.2  # in a biplot's picture, an arrow is its loadings times this


def outcome_of(rows_lost: int) -> Literal["loss", "gain", "none"]:
    return "loss" if rows_lost > 0 else "gain" if rows_lost < 0 else "none"


def name_place(arrow: Pair) -> Pair:
    """Where a column's name stands, just past its arrow's tip."""
    scale = ARROW + 0.35 / hypot(*arrow)
    return arrow[0] * scale, arrow[1] * scale


@dataclass(frozen=True)
class Squares:
    """How much of a component do its largest loadings carry?"""

    component: int
    columns: tuple[int, ...]
    loadings: tuple[float, ...]
    squares: tuple[float, ...]
    carried: float
    enough: float = ENOUGH_TO_NAME

    @property
    def left_over(self) -> float:
        return 1 - self.carried

    @property
    def named_after(self) -> tuple[tuple[int, bool], ...]:
        """The columns that a name can rest on, if any, and whether each raises the score."""
        if round(self.carried, 3) < self.enough:
            return ()
        weighty = zip(self.columns, self.loadings, strict=True)
        return tuple((column, loading > 0) for column, loading in weighty if loading**2 >= 0.1)


@dataclass(frozen=True)
class Reach:
    """How few components reach a share, and what do they cost?"""

    share: float
    k: int
    reached: float
    accuracy: float
    right: int
    rows_lost: int  # negative for a gain

    @property
    def outcome(self) -> str:
        return outcome_of(self.rows_lost)


@dataclass(frozen=True)
class Confusion:
    """Recall and precision of one class, for the raw tree at another depth."""

    depth: int
    label: int
    found: int
    missed: int
    false_alarms: int
    cleared: int
    recall: float | None
    precision: float | None


@dataclass(frozen=True)
class Chance:
    """Does that tree really differ from the lesson's raw tree?"""

    gained: int
    lost: int
    disagreements: int
    fewer: int
    p: float
    real: bool

    def term(self, i: int) -> float:
        """The chance of exactly `i` heads, with a toss for each disagreement."""
        n = self.disagreements
        return exp(lgamma(n + 1) - lgamma(i + 1) - lgamma(n - i + 1) - n * log(2))

    @property
    def before_last(self) -> float:
        """The sum of all the terms but the last, which the question gives."""
        return fsum(map(self.term, range(self.fewer)))

    @property
    def working(self) -> Literal["one_term", "last_term", "by_ratio"]:
        """What is left for the student to do."""
        if not self.fewer:
            return "one_term"
        return "last_term" if self.disagreements <= MOST_FOR_A_CALCULATOR else "by_ratio"


@dataclass(frozen=True)
class Shift:
    """How far does a score move when one column does?"""

    component: int
    column: int
    loading: float
    deviation: float
    step: float
    change: float


@dataclass(frozen=True)
class WithoutSeal:
    accuracy: float
    rows_lost: int

    @property
    def outcome(self) -> str:
        return outcome_of(self.rows_lost)


@dataclass(frozen=True)
class SampleSize:
    """How many held-out rows pin an accuracy down to a margin?"""

    accuracy: float
    margin: float
    rows: int


@dataclass(frozen=True)
class TwoColumns:
    """The components of two standardised columns, from their correlation alone."""

    columns: tuple[int, int] | None  # None for a made-up pair, where the table has none to offer
    correlation: float
    row: Pair  # standardised; made up on a user's table
    directions: tuple[
        Pair, Pair
    ]  # of the larger component and the smaller, each with its first loading positive
    variances: Pair
    share: float  # of the larger
    score: float  # on the larger


@dataclass(frozen=True)
class PowerStep:
    """One step of the power iteration on the covariance matrix of two standardised columns."""

    correlation: float
    start: tuple[int, int]
    product: Pair
    length: float
    end: Pair
    degrees_before: float  # from the line of the larger component
    degrees_after: float


@dataclass(frozen=True)
class Region:
    """A made-up cloud in which one class fills a region. Which tree fences it with fewer cuts?"""

    inside: tuple[Pair, ...]  # standardised points
    outside: tuple[Pair, ...]
    corners: tuple[Pair, ...]  # they run past the cloud where the region is open
    directions: tuple[Pair, Pair]  # of c0 and c1
    shape: Literal["band", "corner"]
    turned: bool  # its edges follow the components, and not the columns
    raw_cuts: int
    component_cuts: int

    @property
    def slope(self) -> Literal["rises", "falls"]:
        return "rises" if self.directions[0][1] > 0 else "falls"


@dataclass(frozen=True)
class Candidate:
    """A column that might be kept. Its variance is in whole numbers, of a unit that suits it."""

    column: int
    between: int  # the classes
    within: int
    right_without: int  # held-out rows, for the tree on the other candidates

    @property
    def merit(self) -> float:
        return self.between / (self.between + self.within)


@dataclass(frozen=True)
class KeepOrMix:
    """A tree on the k columns of highest merit, against one on the first k components."""

    k: int
    depth: int
    columns: tuple[int, ...]  # best first
    merits: tuple[float, ...]
    kept: float  # held-out accuracy
    mixed: float
    kept_right: int
    mixed_right: int
    candidates: tuple[Candidate, ...] = ()  # k + 1 to choose from, where students have no script

    @property
    def lead(self) -> int:
        return abs(self.kept_right - self.mixed_right)

    @property
    def winner(self) -> Literal["kept", "mixed", "neither"]:
        return "neither" if not self.lead else "kept" if self.kept_right > self.mixed_right else "mixed"

    @property
    def has_tie(self) -> bool:
        return len({candidate.merit for candidate in self.candidates}) < len(self.candidates)


@dataclass(frozen=True)
class Stretch:
    """What multiplying by a matrix does to a vector."""

    vector: tuple[float, ...]
    product: tuple[float, ...]
    factors: tuple[float, ...]  # by which each entry has grown


@dataclass(frozen=True)
class Eigenvector:
    """Which of two vectors is an eigenvector of three made-up columns' correlation matrix?"""

    matrix: tuple[tuple[float, ...], ...]
    tried: tuple[Stretch, Stretch]
    which: int
    eigenvalue: float
    share: float


@dataclass(frozen=True)
class Biplot:
    """A small made-up table's biplot. Which two columns rise together, and which row is highest on them?"""

    arrows: tuple[Pair, ...]  # each column's loadings in c0 and c1
    rows: tuple[Pair, ...]  # their scores
    share: float  # of those two components together
    pair: tuple[int, int]  # the two columns
    degrees: int  # between their arrows
    correlation: float
    highest: int  # the row's number, from 1

    def pair_names(self, names: Sequence[str]) -> list[str]:
        """Every pair, to choose from."""
        return [f"{one}–{other}" for one, other in combinations(names, 2)]

    @property
    def which(self) -> int:
        return list(combinations(range(len(self.arrows)), 2)).index(self.pair)


@dataclass(frozen=True)
class NewUnit:
    """Made-up parcels' length is given in centimetres, where it was in `unit`. What becomes of c0?"""

    unit: Literal["m", "mm"]
    weight: float  # this and the next two are standard deviations
    old_length: float
    length: float
    correlation: float
    variances: Pair  # of weight and length, in the new unit
    leader: Literal["weight", "length"]  # has the larger loading in the new unit; the other had in the old
    old_share: float
    share: float
    standardised_share: float


@dataclass(frozen=True)
class Answers:
    squares: Squares
    reach: Reach
    confusion: Confusion
    chance: Chance
    shift: Shift
    without_seal: WithoutSeal | None  # where there is no seal record, sample_size takes its place
    sample_size: SampleSize | None
    two_columns: TwoColumns
    power_step: PowerStep
    region: Region
    keep_or_mix: KeepOrMix | None  # None where only one column varies
    eigenvector: Eigenvector
    biplot: Biplot
    new_unit: NewUnit
