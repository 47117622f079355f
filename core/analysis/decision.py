"""Comparing several models on the re-splits, and recommending one."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from core.analysis.catalogue import MODELS
from core.analysis.models import predict_each
from core.data.design import MODEL_REPEATS, Design
from core.data.table import Table
from core.lesson.comparison import Gathered, first_k, tally_all, whole
from core.lesson.engine.model import Classifier, tree_model
from core.lesson.fitted import Case, Fitted, fit_cases
from core.lesson.results import FOR_COMPONENTS, Model, Recommendation, Rows
from core.lesson.series import Series, series
from core.scoring.split import Sets, evenly, split_table
from core.scoring.statistics import chance_above_zero, leaning

MOST_ROWS = Rows(train=6_000, validation=2_000, test=2_000)  # for models other than the tree
SLOW_SHARE = 0.9  # on a user's table, a slow model gets the first k whose components hold this much


def is_large(table: Table) -> bool:
    return len(table.labels) > sum(vars(MOST_ROWS).values())


def thinned(table: Table, split: Sets) -> Sets:
    if not is_large(table):
        return split
    return Sets(*(rows[evenly(len(rows), getattr(MOST_ROWS, name))] for name, rows in vars(split).items()))


def shared_splits(design: Design, repeats: int) -> list[int]:
    """Those on which all models are compared. Blocks move along the file, so they come from all over it."""
    most = repeats if set(design.models) == {"tree"} else min(repeats, MODEL_REPEATS)
    return evenly(repeats if design.split == "blocks" else most, most)


def ks_by_model(first: Fitted) -> dict[str, tuple[int, ...]]:
    """The ks that each model is tried at, which split 0 decides."""
    enough = next(k for k in first.ks if first.components.shares[:k].sum().round(9) >= SLOW_SHARE)
    slow = {name for name in MODELS if MODELS[name].slow and first.table.source}
    return {name: (enough,) if name in slow else tuple(first.ks) for name in first.design.models}


def run_models(table: Table, design: Design, ks: dict[str, tuple[int, ...]], number: int) -> Gathered:
    """What the tree's own re-splits do not cover: the other models, and the tree too on thinned rows."""
    (fitted,) = fit_cases([Case(table, design, split_table(table, design, number))])
    fitted, classes = replace(fitted, split=thinned(table, fitted.split)), len(table.classes)
    standard = fitted.components.scaling.standardise(fitted.matrix)
    found: Gathered = {}
    for name in ks:
        if name == "tree" and not is_large(table):
            continue
        model: Classifier = partial(predict_each, name, design, classes)
        model, values = (tree_model(design, classes), fitted.matrix) if name == "tree" else (model, standard)
        raw, components = tally_all(model, [whole(fitted, values), first_k(fitted, ks[name])])
        found |= {(name, "raw"): [raw], (name, "components"): [components]}
    return found


def is_within(mean: Fraction, goal: Fraction, margin: float) -> bool:
    return mean >= goal - Fraction(str(margin))


def describe_model(name: str, ks: tuple[int, ...], table: Table, design: Design, found: Gathered) -> Model:
    def study(features: str, shared: bool) -> Series:
        """The tree has a record of its own, on more re-splits and rows than the models share."""
        tallies = found[features] if name == "tree" else found[name, features]
        if shared:
            tallies = found.get((name, features)) or [tallies[i] for i in shared_splits(design, len(tallies))]
        return series(tallies, design.balanced)[: len(ks)]

    raw, components = study("raw", shared=False), study("components", shared=False)
    means = components.validation_means
    keep = next(i for i, mean in enumerate(means) if is_within(mean, max(means), design.margin))
    chance = chance_above_zero(components.chosen - raw.chosen, raw.overlap)
    verdict = leaning(components.less(raw), chance)
    if table.source and verdict in FOR_COMPONENTS and not components[keep].less(raw.baseline).above_zero:
        verdict = "no_difference"  # between two ways of learning nothing
    features, position = ("components", keep) if verdict in FOR_COMPONENTS else ("raw", 0)
    return Model(
        name=name,
        count=len(raw.test),
        ks=ks,
        raw_mean=raw.mean,
        first_k_mean=components.means,
        chosen_k_mean=components.mean,
        difference=components.less(raw),
        chance=chance,
        keep=ks[keep],
        keep_less_raw=components[keep].less(raw),
        verdict=verdict,
        validation_mean=float(study(features, shared=True).validation_means[position]),
        over_baseline=study(features, shared=False)[position].less(raw.baseline),
        thinned_to=MOST_ROWS if is_large(table) and name != "tree" else None,
    )


def recommend(models: Sequence[Model]) -> Recommendation:
    best = max(models, key=lambda model: (model.validation_mean, -list(MODELS).index(model.name)))
    if best.prefers_components:
        return Recommendation(best.name, "components", best.keep)
    return Recommendation(best.name, "raw", None)
