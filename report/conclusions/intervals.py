"""What the intervals of the repeated studies allow the prose to conclude. A single split allows nothing."""

from dataclasses import dataclass
from typing import Literal

from core.data.design import FEWEST_REPEATS
from core.lesson.results import Results
from core.scoring.intervals import Difference
from core.scoring.statistics import wilson

Side = Literal["above", "equal", "below"]
# A lead is hollow where its interval is clear of zero, but the leader does not clearly beat the baseline.
Contest = Side | Literal["hollow"]
Strength = Literal["firm", "usual", "fragile", "untested", "ungraded"]

FIRM, USUAL = 0.9, 0.7  # of the re-splits
FLAT = 0.005  # in accuracy: a difference too small to care about
# Shuffled labels give these on nearly every split.
NO_FINDINGS = ("accuracy_drops_as_share_grows", "c0_not_best_alone")


@dataclass(frozen=True)
class GradedFinding:
    """What the lesson's split shows about a finding, and how many re-splits show the same."""

    holds: bool
    agree: int | None
    strength: Strength
    opposite_is_usual: bool = False


@dataclass(frozen=True)
class Plateau:
    """From this k on, mean accuracy on fresh tables stays between these two."""

    k: int
    low: float
    high: float


def clear_side(difference: Difference) -> Side:
    """The side of zero on which a whole interval lies; "equal" where it has none, or includes zero."""
    return "above" if difference.above_zero else "below" if difference.below_zero else "equal"


def luck_on_resplits(results: Results) -> float:
    """The highest mean score that a constant answer could owe to the luck of this table's rows."""
    assert results.resplits
    counts, baseline = results.class_rows, results.resplits.baseline_mean
    if results.options.metric == "accuracy":
        rows, baseline = sum(counts), max(baseline, max(counts) / sum(counts))
    else:  # a mean over the classes is as unsteady as one over this many rows
        rows = round(len(counts) ** 2 / sum(1 / count for count in counts))
    return wilson(round(baseline * rows), rows).high


def luck_on_fresh(results: Results, tables: int) -> float:
    """The same for a mean over so many fresh tables."""
    assert results.fresh
    rows = tables * results.rows.test
    return wilson(round(results.fresh.baseline_mean * rows), rows).high


def contest(difference: Difference, first_mean: float, luck: float) -> Contest:
    """On shuffled labels the smaller tree is clearly ahead too, as it fits less noise. That is no win."""
    side, leader = clear_side(difference), max(first_mean, first_mean - difference.mean)
    return side if side == "equal" or leader > luck else "hollow"


def shown(outcome: Contest) -> Side:
    return "equal" if outcome == "hollow" else outcome


def learns(results: Results) -> bool:
    study = results.resplits
    return study is not None and max(study.raw_mean, study.chosen_k_mean) > luck_on_resplits(results)


def graded(name: str, results: Results) -> GradedFinding:
    """A finding is firm only where an interval agrees with the count, as re-splits share their rows."""
    finding, study = results.findings[name], results.resplits
    if finding.resplits is None or study is None:
        return GradedFinding(finding.holds, None, "untested")
    agree = finding.resplits if finding.holds else study.count - finding.resplits
    if name in NO_FINDINGS or not learns(results):
        return GradedFinding(finding.holds, agree, "ungraded")
    if study.count < FEWEST_REPEATS:
        return GradedFinding(finding.holds, agree, "untested")
    evidence = {"raw_beats_every_k": study.difference, "all_components_below_raw": study.all_less_raw}
    supported = name in evidence and clear_side(evidence[name]) == ("below" if finding.holds else "above")
    if agree >= FIRM * study.count and supported:
        return GradedFinding(finding.holds, agree, "firm")
    strength: Strength = "usual" if agree >= USUAL * study.count else "fragile"
    return GradedFinding(finding.holds, agree, strength, opposite_is_usual=2 * agree < study.count)


def c1_against_c0(results: Results) -> Side | None:
    """Of two components that do no better than the baseline, neither is the more useful."""
    fresh, study = results.fresh, results.fresh or results.resplits
    if not study or not study.c1_less_c0 or study.c1_less_c0.low is None:
        return None
    if fresh:
        return shown(contest(study.c1_less_c0, fresh.alone_mean[1], luck_on_fresh(results, fresh.count)))
    return clear_side(study.c1_less_c0) if learns(results) else "equal"


def plateau(results: Results) -> Plateau | None:
    """The fewest components to which more add next to nothing on fresh tables, if they beat the baseline."""
    if not (fresh := results.fresh):
        return None
    means = fresh.first_k_mean
    enough = max(max(means) - FLAT, luck_on_fresh(results, fresh.count))
    return next((Plateau(i + 1, min(means[i:]), max(means)) for i, x in enumerate(means) if x > enough), None)
