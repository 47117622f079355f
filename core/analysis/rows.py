"""Each row's own figures. They are for the private folder, and are in no result that is kept or published."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from core.analysis.candidates import Candidate
from core.analysis.leaks.order import arrange
from core.analysis.learning import learn
from core.analysis.results import Analysis
from core.analysis.structure import fit_whole, kinds_of_row
from core.data.design import FOLDS, Design
from core.data.table import Floats, Ints, Table
from core.scoring.folds import Fold, count_turns, deal_folds
from core.scoring.jobs import Runner
from core.scoring.units import find_units


@dataclass(frozen=True)
class RowFigures:
    numbers: Ints  # as a spreadsheet shows them
    predicted: Floats | None  # by the winner, held out in the first turn. A class is its position.
    scores: Floats  # (components, rows), on those that T² covers
    within: Floats  # T²
    away: Floats | None  # Q
    kinds: list[NDArray[np.bool_]]  # as in the scores plot


def predict_all(table: Table, design: Design, fold: Fold, winner: Candidate) -> Floats:
    """Every held-out row, also of a table so long that only some of them were scored."""
    return learn(table, design, fold, [winner]).predict(winner, fold.held_out)


def held_out_predictions(table: Table, design: Design, analysis: Analysis, run: Runner) -> Floats | None:
    if not analysis.recommendation:
        return None
    winner = Candidate(analysis.recommendation.model, analysis.recommendation.k)
    table, order = arrange(table, design)
    units, turns = find_units(table, design), count_turns(design.repeats)
    folds = deal_folds(units, design.seed, turns, order.shuffled)[:FOLDS]
    said = run([partial(predict_all, table, design, fold, winner) for fold in folds], "Predicting each row")
    predicted = np.full(table.length, np.nan)
    predicted[np.concatenate([fold.held_out for fold in folds])] = np.concatenate(said)
    return predicted


def describe_rows(table: Table, design: Design, analysis: Analysis, run: Runner) -> RowFigures:
    whole, structure = fit_whole(table, design), analysis.structure
    within, away = whole.distances(structure.clear)
    plot = structure.scores
    return RowFigures(
        numbers=table.row_numbers,
        predicted=held_out_predictions(table, design, analysis, run),
        scores=whole.scores(max(2, structure.clear)),
        within=within,
        away=away,
        kinds=kinds_of_row(table.label, table.length, plot.groups, plot.cuts) if plot else [],
    )
