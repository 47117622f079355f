"""The settings that decide the figures."""

from dataclasses import dataclass
from typing import Literal

# What is never parted: a row, identical rows, a group, or the rows with one value of a number label.
Unit = Literal["row", "repeats", "group", "replicates", "stretches"]

DEFAULT_SEED = 20260218
LARGEST_SEED = 2_000_000_000
DEFAULT_DEPTH = 6
DEFAULT_MARGIN = 0.01
SPLITS = ("blocks", "shuffled")
FULL_REPEATS = 200
TABLE_REPEATS = 30  # the most that the tree gets by default on a user's table
FEWEST_REPEATS = 10
FOLDS, USUAL_FOLDS, MOST_TURNS = 5, 10, 6  # in a turn, and in all the turns by default
SEAL = "a_muhur"  # the subscriber column that is drawn from the label
COPIES_PER_COLUMN = 8
POWER_COLUMNS = 100  # the power iteration's work grows with the cube of the columns


@dataclass(frozen=True)
class Design:
    seed: int = DEFAULT_SEED
    depth: int = DEFAULT_DEPTH
    solver: str = "power"
    repeats: int | None = None  # the tree's re-splits, and the models' folds; None for the usual number
    models: tuple[str, ...] = ()  # none for all that suit the label
    metric: str = "accuracy"
    margin: float = DEFAULT_MARGIN
    stratify: bool = False
    scale: bool = True
    split: str = "shuffled"
    split_given: bool = False  # by the user, and so no rule overrules it

    @property
    def balanced(self) -> bool:
        return self.metric == "balanced"


@dataclass(frozen=True)
class Options:
    """How the rows were split, the columns scaled and the models scored."""

    metric: str = "accuracy"
    margin: float = DEFAULT_MARGIN
    group: str | None = None
    stratify: bool = False
    scale: bool = True
    split: str = "shuffled"
    unit: Unit = "row"
