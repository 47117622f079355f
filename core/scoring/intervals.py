"""A figure's interval, as results hold it."""

from dataclasses import dataclass
from typing import Literal

Verdict = Literal["components", "raw", "unclear"]


@dataclass(frozen=True)
class Interval:
    low: float
    high: float


@dataclass(frozen=True)
class Difference:
    """The mean of one accuracy less another, with its 95% interval. One re-split gives no interval."""

    mean: float
    low: float | None
    high: float | None

    @property
    def above_zero(self) -> bool:
        """Whether the whole interval is."""
        return self.low is not None and self.low > 0

    @property
    def below_zero(self) -> bool:
        return self.high is not None and self.high < 0
