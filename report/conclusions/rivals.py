"""Keep some columns, or mix them all? What the fresh tables and their noisy copies show."""

from dataclasses import dataclass
from typing import Literal

from core.data.design import SEAL
from core.lesson.pictures import SHOWN_COLUMNS
from core.lesson.results import Results
from core.scoring.intervals import Difference
from report.conclusions.intervals import FLAT, Contest, Side, contest, luck_on_fresh, shown


@dataclass(frozen=True)
class Keeping:
    """The tree on the best k columns, and that on the label's direction."""

    k: int | None  # the fewest columns, at most half, whose interval rules out a loss of `margin` to raw
    margin: float
    less_raw: Difference | None  # at that k
    columns: tuple[int, ...]  # that many, or else three, of those that rank highest on average
    has_seal: bool  # among those
    few: int  # how many those are; the next three are at this k
    kept_mean: float
    mixed_mean: float
    against_mixed: Side
    # Against components at the same k: ahead at every k, at some, behind at some, both, or neither.
    same_k: Literal["always", "sometimes", "behind", "mixed", "unclear"]
    ahead: tuple[int, ...]  # the ks at which kept columns are
    behind: tuple[int, ...]
    least_lead: float  # over the ks in `ahead`
    most_lead: float
    direction: Side  # the label's direction against the raw columns
    direction_leads: bool  # it beats them, and no number of kept columns or components has so high a mean


@dataclass(frozen=True)
class Noisy:
    """The noisy copies. The sides are those at the most noise."""

    against_raw: Side  # components against the raw copies
    against_kept: Side
    raw_below_baseline: bool


def keeping(results: Results) -> Keeping | None:
    rivals, fresh = results.rivals, results.fresh
    if not (rivals and fresh):
        return None
    kept, luck = rivals.columns, luck_on_fresh(results, rivals.count)
    ks = range(1, len(kept.best_k_mean) + 1)

    def costs_nothing(k: int) -> bool:
        low = kept.less_raw_by_k[k - 1].low
        return low is not None and low > -FLAT and kept.best_k_mean[k - 1] > luck

    fewest = next(filter(costs_nothing, ks[: len(ks) // 2]), None)
    ranked = sorted(range(len(ks)), key=kept.mean_rank.__getitem__)[: fewest or SHOWN_COLUMNS]
    sides = {k: contest(kept.less_components_by_k[k - 1], kept.best_k_mean[k - 1], luck) for k in ks}
    ahead, behind = (tuple(k for k in ks if sides[k] == side) for side in ("above", "below"))
    leads = [kept.less_components_by_k[k - 1].mean for k in ahead]
    same_k: Literal["always", "sometimes", "behind", "mixed", "unclear"]
    if behind:
        same_k = "mixed" if ahead else "behind"
    else:
        same_k = "always" if len(ahead) == len(ks) else "sometimes" if ahead else "unclear"
    few, label = len(ranked), rivals.label_direction
    direction = shown(contest(label.less_raw, label.mean, luck))
    best_rival = max(*kept.best_k_mean, *fresh.first_k_mean, fresh.chosen_k_mean)
    return Keeping(
        k=fewest,
        margin=FLAT,
        less_raw=kept.less_raw_by_k[fewest - 1] if fewest else None,
        columns=tuple(ranked),
        has_seal=any(results.columns[column] == SEAL for column in ranked),
        few=few,
        kept_mean=kept.best_k_mean[few - 1],
        mixed_mean=fresh.first_k_mean[few - 1],
        against_mixed=shown(sides[few]),
        same_k=same_k,
        ahead=ahead,
        behind=behind,
        least_lead=min(leads, default=0),
        most_lead=max(leads, default=0),
        direction=direction,
        direction_leads=direction == "above" and label.mean > best_rival,
    )


def without_seal(results: Results) -> Contest | None:
    if not (results.rivals and (dropped := results.rivals.without_seal)):
        return None
    return contest(dropped.difference, dropped.chosen_k_mean, luck_on_fresh(results, results.rivals.count))


def noisy(results: Results) -> Noisy | None:
    if not (results.fresh and results.copies and results.rivals):
        return None
    level, kept = results.copies.levels[-1], results.rivals.copies[-1]
    luck, baseline = luck_on_fresh(results, results.copies.count), results.fresh.baseline_mean
    kept_side = contest(kept.columns_less_components, kept.columns_mean, luck)
    return Noisy(
        against_raw=shown(contest(level.difference, level.chosen_k_mean, luck)),
        against_kept="above" if kept_side == "below" else "below" if kept_side == "above" else "equal",
        raw_below_baseline=baseline - level.raw_mean > luck - baseline,
    )
