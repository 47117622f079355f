"""The exercises' givens and solutions. They are kept apart from Results, which is published whole."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Squares:
    """How much of a component do its largest loadings carry?"""

    component: int
    columns: tuple[int, ...]
    loadings: tuple[float, ...]
    squares: tuple[float, ...]
    carried: float


@dataclass(frozen=True)
class Reach:
    """How few components reach a share, and what do they cost?"""

    share: float
    k: int
    reached: float
    accuracy: float
    right: int
    rows_lost: int  # negative for a gain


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


@dataclass(frozen=True)
class SampleSize:
    """How many held-out rows pin an accuracy down to a margin?"""

    accuracy: float
    margin: float
    rows: int


@dataclass(frozen=True)
class Answers:
    squares: Squares
    reach: Reach
    confusion: Confusion
    chance: Chance
    shift: Shift
    without_seal: WithoutSeal | None  # where there is no seal record, sample_size takes its place
    sample_size: SampleSize | None

    def numeric(self) -> dict[str, tuple[float | None, float]]:
        """Each numeric answer with its tolerance, named by exercise number."""
        answers = {
            "1_carried": (self.squares.carried, 0.005),
            "2_k": (self.reach.k, 0),
            "2_rows_lost": (self.reach.rows_lost, 0),
            "3_recall": (self.confusion.recall, 0.005),
            "3_precision": (self.confusion.precision, 0.005),
            "4_p": (self.chance.p, 0.005),
            "5_change": (self.shift.change, 0.005),
        }
        if self.without_seal:
            answers["6_accuracy"] = (self.without_seal.accuracy, 0.0005)
        if self.sample_size:
            answers["6_rows"] = (self.sample_size.rows, 1)
        return answers
