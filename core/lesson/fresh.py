"""The lesson's studies on newly drawn subscriber tables, which share no rows, and on their noisy copies."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from math import ceil

import numpy as np

from core.data.design import COPIES_PER_COLUMN, LARGEST_SEED, SEAL, Design
from core.data.rounding import round_all
from core.data.table import Column, Ints
from core.lesson.comparison import Features, Gathered, first_k, tally_all, whole
from core.lesson.engine.model import tree_model
from core.lesson.fitted import Case, Fitted, fit_cases, merits
from core.lesson.results import (
    Copies,
    Fresh,
    KeptColumns,
    LabelDirection,
    NoiseLevel,
    Results,
    Rivals,
    RivalsOnCopies,
    SealDropped,
)
from core.lesson.series import Series, series
from core.lesson.subscribers import subscriber_table
from core.scoring.split import split_table
from core.scoring.statistics import mean_difference

COPIED_TABLES = 50
NOISES = (0.0, 0.5, 1.0, 1.5)  # in standard deviations of the column


def fresh_seed(seed: int, number: int) -> int:
    """A hash, as neighbouring seeds share nearly all their subscribers."""
    return int.from_bytes(sha256(f"{seed}:fresh:{number}".encode()).digest()[:8]) % (LARGEST_SEED + 1)


def fresh_case(names: Sequence[str], design: Design, number: int) -> Case:
    """Fresh table `number`, with the columns that the lesson's own table has."""
    design = replace(design, seed=fresh_seed(design.seed, number), solver="exact")
    table = subscriber_table(design.seed)
    return Case(table.keeping(names), design, split_table(table, design))


def noisy_cases(case: Case) -> Iterator[Case]:
    """The table at each noise. All are made from the same draws."""
    columns = case.table.columns
    names = [f"{column.name} {reading}" for column in columns for reading in range(COPIES_PER_COLUMN)]
    values = np.array([column.values for column in columns])
    values, deviations = (part.repeat(COPIES_PER_COLUMN, axis=0) for part in (values, values.std(axis=1)))
    # NumPy has frozen this generator's stream, and not that of default_rng.
    draws = np.random.RandomState(case.design.seed).standard_normal(values.shape[::-1]).T.copy()
    for noise in NOISES:
        readings = values + draws * (noise * deviations)[:, None]
        yield replace(case, table=replace(case.table, columns=tuple(map(Column, names, readings))))


def merit_order(fitted: Fitted) -> Ints:
    """The columns, highest merit on the training rows first."""
    train = fitted.split.train
    training = fitted.components.scaling.standardise(fitted.matrix.take(train, 1))
    return np.argsort(-merits(training, fitted.table.labels[train]), kind="stable")


def supervised(fitted: Fitted) -> tuple[Ints, Features]:
    """The two uses of the label: the columns in order of merit, and the label's direction."""
    standard, train = fitted.components.scaling.standardise(fitted.matrix), fitted.split.train
    training, labels = standard.take(train, 1), fitted.table.labels[train]
    weights = training @ (labels - labels.mean())
    direction = round_all(weights / (np.linalg.norm(weights) or 1.0) @ standard, 4)
    return merit_order(fitted), whole(fitted, direction[None])


def kept_then_raw(fitted: Fitted, order: Ints, ks: Sequence[int], alike: int = 1) -> Features:
    """The k best columns at each k, and then all. In order of merit, these trees share their ranks and nodes.

    Of a run of `alike` equal columns a tree only ever reads the first, so it is given no other.
    """
    spans = [range(ceil(k / alike)) for k in (*ks, len(order))]
    return Features(fitted, fitted.matrix[order[::alike]], spans, precedence=order[::alike])


def run_fresh(names: Sequence[str], design: Design, numbers: range) -> Gathered:
    """Each table is drawn once, for all the studies."""
    cases = [fresh_case(names, design, number) for number in numbers]
    tree, ks, fits = tree_model(design, 2), range(1, len(names) + 1), fit_cases(cases)
    orders, directions = zip(*map(supervised, fits), strict=True)
    found: Gathered = {
        "ranks": [order.argsort() + 1 for order in orders],
        "fresh columns": tally_all(
            tree, (kept_then_raw(*pair, ks) for pair in zip(fits, orders, strict=True))
        ),
        "fresh components": tally_all(tree, (first_k(fitted, ks, alone=2) for fitted in fits)),
        "fresh direction": tally_all(tree, directions),
    }
    if SEAL in names and len(names) > 1:
        fits = fit_cases([replace(case, table=case.table.keeping({*names} - {SEAL})) for case in cases])
        found["raw without seal"] = tally_all(tree, (whole(fitted, fitted.matrix) for fitted in fits))
        found["components without seal"] = tally_all(tree, (first_k(fitted, ks[:-1]) for fitted in fits))
    copied = [
        noisy_cases(case) for case, number in zip(cases, numbers, strict=True) if number < COPIED_TABLES
    ]
    for noise in NOISES if copied else ():
        found |= run_copies(fit_cases([next(noisy) for noisy in copied], most=len(ks)), ks, noise)
    return found


def run_copies(fits: Sequence[Fitted], ks: range, noise: float) -> Gathered:
    tree, alike = tree_model(fits[0].design, 2), 1 if noise else COPIES_PER_COLUMN
    orders, directions = zip(*map(supervised, fits), strict=True)
    tried = {
        "columns": (kept_then_raw(*pair, ks, alike) for pair in zip(fits, orders, strict=True)),
        "components": (first_k(fitted, ks) for fitted in fits),
        "direction": directions,
        "averaged": (
            whole(fitted, fitted.matrix.reshape(len(ks), COPIES_PER_COLUMN, -1).mean(axis=1))
            for fitted in fits
        ),
    }
    return {(name, noise): tally_all(tree, features) for name, features in tried.items()}


def with_fresh(results: Results, found: Gathered) -> Results:
    """The results with the fresh tables, their noisy copies and the rivals."""

    def study(name: object) -> Series:
        return series(found[name], share_rows=False)

    columns, mixed, direction = study("fresh columns"), study("fresh components"), study("fresh direction")
    count, width = len(found["ranks"]), len(found["ranks"][0])
    raw, kept, components, alone = columns[-1], columns[:-1], mixed[:width], mixed[width:]
    fresh = Fresh(
        count=count,
        baseline_mean=raw.baseline.mean,
        raw_mean=raw.mean,
        first_k_mean=components.means,
        chosen_k_mean=components.mean,
        difference=components.less(raw),
        alone_mean=alone.means,
        c1_less_c0=alone[1].less(alone[0]) if len(alone.means) > 1 else None,
    )
    kept_columns = KeptColumns(
        best_k_mean=kept.means,
        chosen_k_mean=kept.mean,
        less_raw=kept.less(raw),
        less_components=kept.less(components),
        less_raw_by_k=tuple(kept[i].less(raw) for i in range(width)),
        less_components_by_k=tuple(kept[i].less(components[i]) for i in range(width)),
        mean_rank=tuple(np.mean(found["ranks"], axis=0).tolist()),
    )
    without_seal = None
    if "raw without seal" in found:
        unmixed, mixed = study("raw without seal"), study("components without seal")
        change = mean_difference((mixed.chosen - unmixed.chosen) - (components.chosen - raw.chosen))
        without_seal = SealDropped(unmixed.mean, mixed.mean, mixed.less(unmixed), change)

    levels, on_copies = [], []
    for noise in NOISES:
        columns, mixed = study(("columns", noise)), study(("components", noise))
        averaged, along = study(("averaged", noise)).mean, study(("direction", noise)).mean
        levels.append(NoiseLevel(noise, columns[-1].mean, mixed.mean, averaged, mixed.less(columns[-1])))
        on_copies.append(RivalsOnCopies(noise, columns[:-1].mean, columns[:-1].less(mixed), along))
    label_direction = LabelDirection(direction.mean, direction.less(raw), direction.less(components[0]))
    return replace(
        results,
        fresh=fresh,
        copies=Copies(min(count, COPIED_TABLES), tuple(levels)),
        rivals=Rivals(count, kept_columns, label_direction, without_seal, tuple(on_copies)),
    )
