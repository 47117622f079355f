"""The exercises' givens and solutions. They are kept apart from Results, which is published whole."""

from dataclasses import dataclass
from math import exp, fsum, lgamma, log
from typing import Literal

Pair = tuple[float, float]

ENOUGH_TO_NAME = 0.8  # a rule of thumb, which the question states
MOST_FOR_A_CALCULATOR = 60  # tosses, whose factorial it can still show


def outcome_of(rows_lost: int) -> Literal["loss", "gain", "none"]:
    return "loss" if rows_lost > 0 else "gain" if rows_lost < 0 else "none"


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
