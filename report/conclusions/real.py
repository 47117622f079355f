"""What the contest on a real table shows, at the few features that the lesson reads out."""

from dataclasses import dataclass

from core.lesson.results import RealTable
from core.scoring.intervals import Difference
from report.conclusions.intervals import Side, clear_side

WINE_K, DIGITS_K = 2, 3  # those that the biplot and the pictures show


@dataclass(frozen=True)
class Rival:
    """Something that k standardised components are set against."""

    mean: float
    lead: Difference  # the components less this
    side: Side  # of the components, by the interval
    on_average: Side  # and by the means alone


@dataclass(frozen=True)
class RealContest:
    k: int
    mean: float  # of the first k components
    kept: Rival
    raw: Rival
    unscaled: Rival
    # The first larger k at which kept columns do as well on average, or else come closest.
    caught_up: bool
    later_k: int
    later_mean: float
    later_kept: float


def rival(mean: float, lead: Difference) -> Rival:
    on_average: Side = "above" if lead.mean > 0 else "below" if lead.mean < 0 else "equal"
    return Rival(mean, lead, clear_side(lead), on_average)


def real_contest(table: RealTable, k: int) -> RealContest:
    at = table.ks.index(k)
    leads = {i: table.less_kept_by_k[i].mean for i in range(at + 1, len(table.ks))}
    later = min(leads, key=lambda i: max(leads[i], 0))
    return RealContest(
        k=k,
        mean=table.first_k_mean[at],
        kept=rival(table.best_k_mean[at], table.less_kept_by_k[at]),
        raw=rival(table.raw_mean, table.less_raw_by_k[at]),
        unscaled=rival(table.unscaled_mean[at], table.less_unscaled_by_k[at]),
        caught_up=leads[later] <= 0,
        later_k=table.ks[later],
        later_mean=table.first_k_mean[later],
        later_kept=table.best_k_mean[later],
    )
