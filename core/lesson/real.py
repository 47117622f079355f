"""The lesson's contest again, on two real tables that come with scikit-learn."""

from dataclasses import replace
from functools import cache

import numpy as np

from core.data.design import Design
from core.data.label import Classes
from core.data.table import Column, Table
from core.lesson.comparison import Gathered, first_k, tally_all
from core.lesson.engine.model import tree_model
from core.lesson.fitted import Case, Fitted, fit_cases
from core.lesson.fresh import kept_then_raw, merit_order
from core.lesson.results import Real, RealTable
from core.lesson.series import series
from core.pca.components import learn_components, score
from core.scoring.split import split_rows

KS = (1, 2, 3, 5, 8, 13)
RESPLITS = {"wine": 200, "digits": 30}  # at most


@cache
def real_table(name: str) -> Table:
    from sklearn.datasets import load_digits, load_wine

    data = {"wine": load_wine, "digits": load_digits}[name]()
    columns = tuple(map(Column, data.feature_names, np.ascontiguousarray(data.data.T)))
    return Table(columns, Classes(name, data.target.astype(np.intp), tuple(map(str, data.target_names))))


def only_centred(fitted: Fitted) -> Fitted:
    """The components of the columns in their own units.

    Without `scale` the columns would still share a divisor, and rounding would then merge the small scores.
    """
    (found,) = learn_components([fitted.matrix.take(fitted.split.train, 1)], "exact", scale=False)
    found = replace(found, scaling=replace(found.scaling, deviation=np.ones_like(found.scaling.deviation)))
    return replace(fitted, components=found, scores=score(fitted.matrix, found, "exact", max(KS)))


def run_real(name: str, lesson: Design, numbers: range) -> Gathered:
    """These re-splits of one table, with the lesson's seed and depth."""
    table, design = real_table(name), Design(lesson.seed, lesson.depth, solver="exact")
    cases = [Case(table, design, split_rows(len(table.labels), design.seed, number)) for number in numbers]
    scaled = fit_cases(cases, most=max(KS))
    tried = {
        "columns": (kept_then_raw(fitted, merit_order(fitted), KS) for fitted in scaled),
        "components": (first_k(fitted, KS) for fitted in scaled),
        "unscaled": (first_k(only_centred(fitted), KS) for fitted in scaled),
    }
    tree = tree_model(design, len(table.classes))
    return {(name, way): tally_all(tree, features) for way, features in tried.items()}


def sum_up(name: str, found: Gathered) -> RealTable:
    columns, components, unscaled = (
        series(found[name, way]) for way in ("columns", "components", "unscaled")
    )
    raw, kept, places = columns[-1], columns[:-1], range(len(KS))
    return RealTable(
        count=len(found[name, "columns"]),
        ks=KS,
        baseline_mean=raw.baseline.mean,
        raw_mean=raw.mean,
        first_k_mean=components.means,
        best_k_mean=kept.means,
        unscaled_mean=unscaled.means,
        less_raw_by_k=tuple(components[i].less(raw) for i in places),
        less_kept_by_k=tuple(components[i].less(kept[i]) for i in places),
        less_unscaled_by_k=tuple(components[i].less(unscaled[i]) for i in places),
    )


def sum_up_real(found: Gathered) -> Real:
    return Real(wine=sum_up("wine", found), digits=sum_up("digits", found))
