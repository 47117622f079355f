"""Comparing several models on the re-splits, and recommending one."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from core.data.design import MODELS, Design
from core.data.split import Split
from core.data.table import Ints
from core.evidence.comparison import Marks, Outcome, compare_all
from core.evidence.fitted import Fitted
from core.evidence.results import FOR_COMPONENTS, Model, Recommendation, Results, Rows
from core.evidence.series import Series
from core.evidence.statistics import leaning, mean
from core.models.others import other_model
from core.models.tree import tree_model

MODEL_REPEATS = 30  # for models other than the tree
MOST_ROWS = Rows(train=6_000, validation=2_000, test=2_000)  # likewise


def is_thinned(rows: int, design: Design) -> bool:
    return rows > sum(vars(MOST_ROWS).values()) and any(name != "tree" for name in design.models)


def evenly(rows: Ints, most: int) -> Ints:
    return rows if len(rows) <= most else rows[np.arange(most) * len(rows) // most]


def try_models(fitted: Fitted, ks: Sequence[int]) -> dict[str, Outcome]:
    """The models that the tree's own re-splits do not cover: the others, and the tree too on thinned rows."""
    design, outcomes = fitted.design, {}
    thinned = is_thinned(len(fitted.table.labels), design)
    if thinned:
        sets = (evenly(rows, getattr(MOST_ROWS, name)) for name, rows in vars(fitted.split).items())
        fitted = replace(fitted, split=Split(*sets))
    if thinned and "tree" in design.models:
        tree = tree_model(len(fitted.table.classes), design.depth)
        outcomes["tree"] = next(compare_all([fitted], tree, ks)).outcome()
    if others := [name for name in design.models if name != "tree"]:
        standard = fitted.standardised()
        for name in others:
            outcomes[name] = next(compare_all([standard], other_model(name, design.seed), ks)).outcome()
    return outcomes


def position_to_keep(outcomes: Sequence[Outcome], margin: float) -> int:
    """Of the smallest k whose mean validation mark is within the margin of the best."""
    means = [mean(marks) for marks in zip(*(item.validation.first_k for item in outcomes), strict=True)]
    enough = max(means) - Fraction(str(margin))
    return next(position for position, value in enumerate(means) if value >= enough)


def describe_model(
    name: str, outcomes: Sequence[Outcome], shared: Sequence[Outcome], results: Results, thinned: bool
) -> Model:
    """`shared` is this model on the re-splits and rows on which all are compared."""
    series, ks = Series(outcomes, share_rows=True), tuple(row.k for row in results.first_k)
    keep = position_to_keep(outcomes, results.options.margin)
    verdict = leaning(series.chosen_less_raw, series.chance)

    def picked(marks: Marks) -> Fraction:
        return marks.first_k[keep] if verdict in FOR_COMPONENTS else marks.raw

    return Model(
        name=name,
        count=len(outcomes),
        ks=ks,
        raw_mean=series.raw_mean,
        first_k_mean=series.first_k_mean,
        chosen_k_mean=series.chosen_k_mean,
        difference=series.chosen_less_raw,
        chance=series.chance,
        keep=ks[keep],
        keep_less_raw=series.first_k_less_raw(keep),
        verdict=verdict,
        validation_mean=float(mean(picked(outcome.validation) for outcome in shared)),
        over_baseline=series.difference(picked(outcome.test) - outcome.test.baseline for outcome in outcomes),
        thinned_to=MOST_ROWS if thinned and name != "tree" else None,
    )


def with_decision(
    results: Results, design: Design, trees: Sequence[Outcome], tried: Sequence[dict[str, Outcome]]
) -> Results:
    """`trees` and `tried` hold, for each re-split, the tree's outcome and what `try_models` gave."""
    if not design.models or len(trees) < 2:
        return results
    count = len(trees) if set(design.models) == {"tree"} else min(len(trees), MODEL_REPEATS)
    thinned, models = is_thinned(sum(results.class_rows), design), []
    for name in dict.fromkeys(design.models):
        shared = [tried[number].get(name, trees[number]) for number in range(count)]
        models.append(describe_model(name, trees if name == "tree" else shared, shared, results, thinned))
    best = max(models, key=lambda model: (model.validation_mean, -MODELS.index(model.name)))
    if best.prefers_components:
        recommendation = Recommendation(best.name, "components", best.keep)
    else:
        recommendation = Recommendation(best.name, "raw", None)
    return replace(results, models=tuple(models), recommendation=recommendation)
