"""Repeating the experiment on other splits, and summing up."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from core.data.design import Design
from core.data.split import split_table
from core.data.table import Ints, Table
from core.evidence.comparison import (
    Comparison,
    Features,
    Outcome,
    compare_all,
    first_k_spans,
    held_out_marks,
    predict_with,
)
from core.evidence.decision import MODEL_REPEATS, try_models
from core.evidence.findings import findings
from core.evidence.fitted import Case, Fitted, fit_cases
from core.evidence.results import Finding, Interval, Resplits, Results, Warnings
from core.evidence.series import Series
from core.evidence.statistics import mean, verdict
from core.models.tree import MOST_MEASURED, tree_model


@dataclass(frozen=True)
class Resplit:
    tree: Outcome
    leak_gain: Fraction  # the mean over k of what learning the components from all rows adds
    others: int  # the held-out rows outside the commonest class
    others_found: Ints  # how many of them each k gets right
    models: dict[str, Outcome]


def fit_resplits(
    table: Table, design: Design, ks: Sequence[int], numbers: range
) -> tuple[list[Fitted], list[Features]]:
    """Each re-split, and its scores again with the leak."""
    cases = [Case(table, design, split_table(table, design, number)) for number in numbers]
    # With nothing to prepare, every re-split has the same matrix, and so the same leaked components.
    leaks = [replace(case, leak=True) for case in (cases if table.needs_preparation else cases[:1])]
    fits = fit_cases(cases + leaks)
    honest, leaked = fits[: len(cases)], [fitted.scores[: ks[-1]] for fitted in fits[len(cases) :]]
    leaked *= len(honest) // len(leaked)
    return honest, [
        (fitted, scores, first_k_spans(ks, len(scores)))
        for fitted, scores in zip(honest, leaked, strict=True)
    ]


def count_others(comparison: Comparison) -> tuple[int, Ints]:
    table, split = comparison.fitted.table, comparison.fitted.split
    truth, said = table.labels[split.test], comparison.components.classes[:, len(split.validation) :]
    others = truth != table.commonest
    return int(others.sum()), (others & (said[: len(comparison.ks)] == truth)).sum(axis=1)


def run_resplits(table: Table, design: Design, ks: Sequence[int], numbers: range) -> list[Resplit]:
    fits, leaked = fit_resplits(table, design, ks, numbers)
    tree, resplits = tree_model(len(table.classes), design.depth), []
    comparisons = compare_all(fits, tree, ks, alone=MOST_MEASURED)
    for number, comparison, with_leak in zip(numbers, comparisons, predict_with(tree, leaked), strict=True):
        fitted, outcome = comparison.fitted, comparison.outcome()
        leak_gain = mean(held_out_marks(fitted, with_leak)) - mean(outcome.test.first_k)
        models = try_models(fitted, ks) if number < MODEL_REPEATS else {}
        resplits.append(Resplit(outcome, leak_gain, *count_others(comparison), models))
    return resplits


def bands(marks: Iterable[Sequence[Fraction]], rows: int) -> Iterator[Interval]:
    """The 5 to 95% band of each column of marks, interpolated in whole rows where that is what they are."""
    counts = np.array([[mark.numerator * rows / mark.denominator for mark in split] for split in marks])
    return map(Interval, *(np.percentile(counts, [5, 95], axis=0) / rows).tolist())


def with_others_found(results: Results, resplits: Sequence[Resplit]) -> Warnings:
    """One split holds too few of a rare class's rows to say how many its chosen k finds."""
    warnings, chosen = results.warnings, results.first_k.index(results.chosen)
    found = sum(int(resplit.others_found[chosen]) for resplit in resplits)
    rows = sum(resplit.others for resplit in resplits)
    if not warnings.imbalance or not rows:
        return warnings
    return replace(warnings, imbalance=replace(warnings.imbalance, others_found=found / rows))


def with_resplits(results: Results, resplits: Sequence[Resplit]) -> Results:
    """The results with the re-splits' means, bands, counts and verdict."""
    outcomes = [resplit.tree for resplit in resplits]
    series = Series(outcomes, share_rows=True)
    raw_band, *first_k_band = bands(
        ([item.test.raw, *item.test.first_k] for item in outcomes), results.rows.test
    )
    leak_gains = [resplit.leak_gain for resplit in resplits]
    leak_gain = replace(series.difference(leak_gains), mean=float(mean(leak_gains)))
    tests = [findings(outcome.accuracy, lesson_best=outcomes[0].accuracy.best) for outcome in outcomes]
    return replace(
        results,
        resplits=Resplits(
            count=len(outcomes),
            raw_mean=series.raw_mean,
            raw_band=raw_band,
            baseline_mean=series.baseline_mean,
            first_k_mean=series.first_k_mean,
            first_k_band=tuple(first_k_band),
            chosen_k_mean=series.chosen_k_mean,
            difference=series.chosen_less_raw,
            leak_gain_mean=leak_gain.mean,
            leak_gain=leak_gain,
            all_less_raw=series.first_k_less_raw(-1),
            c1_less_c0=series.c1_less_c0,
        ),
        findings={
            name: Finding(finding.holds, sum(test[name] for test in tests))
            for name, finding in results.findings.items()
        },
        verdict=verdict(series.chosen_less_raw),
        warnings=with_others_found(results, resplits),
    )
