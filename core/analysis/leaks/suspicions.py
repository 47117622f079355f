"""The rules that change nothing, and only warn."""

from dataclasses import replace

import numpy as np

from core.analysis.leaks import SUSPICIONS
from core.analysis.leaks.one_unit import one_unit
from core.analysis.results import Warnings
from core.data.design import Design
from core.data.table import Table
from core.scoring.folds import Fold, deal_folds
from core.scoring.units import find_units


def trial_fold(table: Table, design: Design, shuffled: bool) -> Fold:
    """Three fifths of the rows to learn from, and the rest to try a simple rule on."""
    folds = deal_folds(find_units(table, design), design.seed, 1, shuffled)
    unseen = np.union1d(folds[-2].held_out, folds[-1].held_out)
    return Fold(np.setdiff1d(np.arange(table.length), unseen), unseen)


def find_warnings(table: Table, design: Design, shuffled: bool) -> Warnings:
    if not table.label:
        return Warnings(one_unit=one_unit(table, design))
    fold = trial_fold(table, design, shuffled)
    found = Warnings(**{name: rule(table, design, fold) for name, rule in SUSPICIONS.items()})
    return replace(found, too_good=None) if found.giveaways else found  # a giveaway says why it is so good
