"""The same comparison on many splits or tables, summed up."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import fmean

from core.evidence.comparison import Outcome
from core.evidence.results import Difference
from core.evidence.statistics import chance_above_zero, mean, mean_difference


@dataclass(frozen=True)
class Series:
    """Means and differences are of held-out marks."""

    outcomes: Sequence[Outcome]
    share_rows: bool  # as re-splits do, and fresh tables do not

    @property
    def overlap(self) -> float:
        return fmean(outcome.overlap for outcome in self.outcomes) if self.share_rows else 0.0

    @property
    def baseline_mean(self) -> float:
        return float(mean(outcome.test.baseline for outcome in self.outcomes))

    @property
    def raw_mean(self) -> float:
        return float(mean(outcome.test.raw for outcome in self.outcomes))

    @property
    def first_k_mean(self) -> tuple[float, ...]:
        by_k = zip(*(outcome.test.first_k for outcome in self.outcomes), strict=True)
        return tuple(float(mean(marks)) for marks in by_k)

    @property
    def alone_mean(self) -> tuple[float, ...]:
        """For the components that every outcome has."""
        by_component = zip(*(outcome.test.alone for outcome in self.outcomes), strict=False)
        return tuple(float(mean(marks)) for marks in by_component)

    @property
    def chosen_k_mean(self) -> float:
        return float(mean(outcome.chosen_mark for outcome in self.outcomes))

    @property
    def gains(self) -> list[Fraction]:
        return [outcome.chosen_mark - outcome.test.raw for outcome in self.outcomes]

    @property
    def chosen_less_raw(self) -> Difference:
        return self.difference(self.gains)

    @property
    def chance(self) -> float:
        return chance_above_zero(self.gains, self.overlap)

    @property
    def c1_less_c0(self) -> Difference | None:
        alone = [outcome.test.alone for outcome in self.outcomes]
        return self.difference(c1 - c0 for c0, c1, *_ in alone) if min(map(len, alone)) > 1 else None

    def first_k_less_raw(self, position: int) -> Difference:
        return self.difference(outcome.test.first_k[position] - outcome.test.raw for outcome in self.outcomes)

    def difference(self, differences: Iterable[Fraction]) -> Difference:
        return mean_difference(differences, self.overlap)
