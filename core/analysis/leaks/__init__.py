"""What would make a score too good. A rule is a file: what it finds, and what is then done."""

from dataclasses import dataclass

import numpy as np

from core.analysis.leaks.drift import tells_time
from core.analysis.leaks.giveaways import giveaways
from core.analysis.leaks.interpolation import is_interpolated
from core.analysis.leaks.one_unit import one_unit
from core.analysis.leaks.sorted_file import sorted_feature
from core.analysis.leaks.too_good import too_good
from core.analysis.results import Warnings, Withheld
from core.data.design import Design
from core.data.label import Classes
from core.data.table import Table, prepare
from core.scoring.folds import Fold, deal_folds
from core.scoring.units import find_units


@dataclass(frozen=True)
class Order:
    """What the order of the rows allows."""

    shuffled: bool
    sorted_by: str | None = None
    withheld: Withheld | None = None


def judge_order(table: Table, design: Design) -> Order:
    """Shuffling is the user's word that the rows are independent."""
    if design.split == "shuffled":
        return Order(shuffled=True)
    matrix = prepare(table, np.arange(table.length))[1]
    withheld: Withheld | None = None
    if is_interpolated(table, matrix):
        withheld = "interpolated"
    elif isinstance(table.label, Classes) and tells_time(table, matrix, design):
        withheld = "time"
    return Order(shuffled=False, sorted_by=sorted_feature(table), withheld=withheld)


def trial_fold(table: Table, design: Design) -> Fold:
    """Three fifths of the rows to learn from, and the rest to try a simple rule on."""
    folds = deal_folds(find_units(table, design), design.seed, 1, design.split == "shuffled")
    unseen = np.union1d(folds[-2].held_out, folds[-1].held_out)
    return Fold(np.setdiff1d(np.arange(table.length), unseen), unseen)


def find_warnings(table: Table, design: Design) -> Warnings:
    if not isinstance(table.label, Classes):
        return Warnings(one_unit=one_unit(table, design))
    fold = trial_fold(table, design)
    alone = giveaways(table, fold)
    return Warnings(alone, None if alone else too_good(table, design, fold), one_unit(table, design))
