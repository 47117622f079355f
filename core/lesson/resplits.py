"""Repeating the tree's experiment on other splits, and summing up."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from core.data.design import Design
from core.data.table import Table
from core.lesson.comparison import Features, Gathered, Tally, first_k, tally_all, whole
from core.lesson.engine.model import MOST_MEASURED, tree_model
from core.lesson.fitted import Case, Fitted, fit_cases
from core.lesson.results import Finding, Resplits, Results
from core.lesson.series import series
from core.scoring.intervals import Interval
from core.scoring.split import split_table
from core.scoring.statistics import mean_difference, verdict


def fit_resplits(table: Table, design: Design, numbers: range) -> tuple[list[Fitted], list[Fitted]]:
    """Each re-split, and each again with the leak."""
    cases = [Case(table, design, split_table(table, design, number)) for number in numbers]
    # With nothing to prepare, every re-split has the same matrix, and so the same leaked components.
    leaks = [replace(case, leak=True) for case in (cases if table.needs_preparation else cases[:1])]
    fits = fit_cases(cases + leaks)
    honest, leaked = fits[: len(cases)], fits[len(cases) :] * (len(cases) // len(leaks))
    return honest, [replace(leak, split=case.split) for leak, case in zip(leaked, cases, strict=True)]


def tree_features(fits: list[Fitted], leaked: list[Fitted], ks: Sequence[int]) -> dict[str, list[Features]]:
    return {
        "raw": [whole(fitted, fitted.matrix) for fitted in fits],
        "components": [first_k(fitted, ks, alone=MOST_MEASURED) for fitted in fits],
        "leaked": [first_k(fitted, ks) for fitted in leaked],
    }


def run_resplits(table: Table, design: Design, ks: Sequence[int], numbers: range) -> Gathered:
    tree, tried = (
        tree_model(design, len(table.classes)),
        tree_features(*fit_resplits(table, design, numbers), ks),
    )
    return {name: tally_all(tree, features) for name, features in tried.items()}


def findings(raw: Tally, components: Tally, ks: int, lesson_best: int | None = None) -> dict[str, bool]:
    """The lesson's findings, as tests on the held-out rows that one split's trees get right."""
    raw_right, right = int(raw.found[1].sum()), components.found[1].sum(axis=1).tolist()
    by_k, alone = right[:ks], right[ks:]
    return {
        "raw_beats_every_k": max(by_k) < raw_right,
        "accuracy_drops_as_share_grows": any(after < before for before, after in pairwise(by_k)),
        "all_components_below_raw": by_k[-1] < raw_right,
        "c0_not_best_alone": any(count > by_k[0] for count in alone),
        "same_best_k": lesson_best in (None, by_k.index(max(by_k))),
    }


def with_resplits(results: Results, found: Gathered) -> Results:
    """The results with the re-splits' means, bands, counts and verdict."""
    ks, rows, balanced = len(results.first_k), results.rows.test, results.options.metric == "balanced"
    raw, mixed, leaked = (series(found[name], balanced) for name in ("raw", "components", "leaked"))
    components, alone = mixed[:ks], mixed[ks:]
    # The 5 to 95% bands are interpolated in whole rows, where that is what the scores are.
    counts = (np.hstack([raw.test, components.test]) * rows / raw.denominator).astype(float)
    raw_band, *first_k_band = map(Interval, *(np.percentile(counts, [5, 95], axis=0) / rows).tolist())
    gains, each = (leaked.test - components.test).sum(axis=1), ks * raw.denominator
    leak_gain = replace(mean_difference(gains / each, raw.overlap), mean=gains.sum() / (each * len(gains)))
    best = results.first_k.index(results.best)
    tests = [findings(*pair, ks, best) for pair in zip(found["raw"], found["components"], strict=True)]
    return replace(
        results,
        resplits=Resplits(
            count=len(tests),
            raw_mean=raw.mean,
            raw_band=raw_band,
            baseline_mean=raw.baseline.mean,
            first_k_mean=components.means,
            first_k_band=tuple(first_k_band),
            chosen_k_mean=components.mean,
            difference=components.less(raw),
            leak_gain_mean=leak_gain.mean,
            leak_gain=leak_gain,
            all_less_raw=components[-1].less(raw),
            c1_less_c0=alone[1].less(alone[0]) if len(alone.means) > 1 else None,
        ),
        findings={
            name: Finding(finding.holds, sum(test[name] for test in tests))
            for name, finding in results.findings.items()
        },
        verdict=verdict(components.less(raw)),
    )
