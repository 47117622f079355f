"""Repeating the experiment on other splits, and summing up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil

import numpy as np

from core.data.design import Design
from core.data.split import Split, split_rows
from core.data.table import Ints, Table, prepare
from core.engine.components import learn_scaling, score, solve
from core.engine.forest import Task
from core.evidence.findings import Outcome, findings
from core.evidence.results import Finding, Interval, Resplits, Results
from core.evidence.statistics import corrected_difference, verdict
from core.models.tree import count_hits, first_k_spans, measured_alone, predict_all, single_spans, task

CHUNK_CELLS = 420_000  # the table cells, over all its re-splits, that one piece of work covers


@dataclass(frozen=True)
class Resplit(Outcome):
    baseline: int
    leaked: Ints  # first_k again, with the components learned from all rows


def chunks(table: Table, repeats: int) -> list[range]:
    """Pieces of work, each short enough to report progress and small enough to hold in memory."""
    cells = max(len(table.labels), table.width) * table.width
    count = min(repeats, ceil(repeats * cells / CHUNK_CELLS))
    return [range(i * repeats // count, (i + 1) * repeats // count) for i in range(count)]


def resplit_tasks(table: Table, design: Design, ks: Sequence[int], splits: Sequence[Split]) -> Iterator[Task]:
    """Three tasks a re-split: raw; first-k, then each alone; first-k with the leak."""
    # With nothing to prepare, every re-split has the same matrix, and so the same leaked components.
    versions = [
        prepare(table, split.train)[1] for split in (splits if table.needs_preparation else splits[:1])
    ]
    matrices = [versions[i % len(versions)] for i in range(len(splits))]
    training = (matrix.take(split.train, 1) for matrix, split in zip(matrices, splits, strict=True))
    scalings = [learn_scaling(matrix, design.solver) for part in (training, versions) for matrix in part]
    solved = solve(scalings, design.solver)
    for i, (split, matrix) in enumerate(zip(splits, matrices, strict=True)):
        yield task(table, split, matrix, [range(len(matrix))])
        scores = score(matrix, solved[i], design.solver)
        spans = first_k_spans(ks, len(scores)) + single_spans(measured_alone(solved[i]))
        yield task(table, split, scores, spans)
        if i < len(versions):
            leaked = score(matrix, solved[len(splits) + i], design.solver)
        yield task(table, split, leaked, first_k_spans(ks, len(leaked)))


def run_resplits(table: Table, design: Design, ks: Sequence[int], numbers: range) -> list[Resplit]:
    splits = [split_rows(len(table.labels), design.seed, number) for number in numbers]
    predictions = predict_all(resplit_tasks(table, design, ks, splits), len(table.classes), design.depth)
    outcomes = []
    for split in splits:
        raw, mixed, leaked = (count_hits(next(predictions), table, split) for _ in range(3))
        majority = np.bincount(table.labels[split.train]).argmax()
        outcomes.append(
            Resplit(
                raw=int(raw.test[0]),
                first_k=mixed.test[: len(ks)],
                alone=mixed.test[len(ks) :],
                chosen=int(np.argmax(mixed.validation[: len(ks)])),
                baseline=int(np.count_nonzero(table.labels[split.test] == majority)),
                leaked=leaked.test,
            )
        )
    return outcomes


def with_resplits(results: Results, outcomes: Sequence[Resplit]) -> Results:
    """The results with the re-splits' means, bands, counts and verdict."""
    rows = results.rows

    def mean(hits: Ints) -> float:
        return int(hits.sum()) / (hits.size * rows.test)

    def band(hits: Ints) -> Interval:
        return Interval(*(np.percentile(hits, [5, 95]) / rows.test).tolist())

    raw = np.array([outcome.raw for outcome in outcomes])
    first_k = np.array([outcome.first_k for outcome in outcomes])  # (re-splits, ks)
    chosen = np.array([outcome.first_k[outcome.chosen] for outcome in outcomes])
    difference = corrected_difference(((chosen - raw) / rows.test).tolist(), rows.train, rows.test)
    tests = [findings(outcome, lesson_best=outcomes[0].best) for outcome in outcomes]
    return replace(
        results,
        resplits=Resplits(
            count=len(outcomes),
            raw_mean=mean(raw),
            raw_band=band(raw),
            baseline_mean=mean(np.array([outcome.baseline for outcome in outcomes])),
            first_k_mean=tuple(map(mean, first_k.T)),
            first_k_band=tuple(map(band, first_k.T)),
            chosen_k_mean=mean(chosen),
            difference=difference,
            leak_gain_mean=mean(np.array([outcome.leaked for outcome in outcomes]) - first_k),
        ),
        findings={
            name: Finding(finding.holds, sum(test[name] for test in tests))
            for name, finding in results.findings.items()
        },
        verdict=verdict(difference),
    )
