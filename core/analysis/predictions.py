"""Held-out predictions. Once they are made, every score is arithmetic on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice

import numpy as np

from core.analysis.candidates import Candidate
from core.analysis.learning import learn, thinned
from core.data.design import Design
from core.data.label import Label
from core.data.table import Floats, Ints, Table
from core.scoring.bootstrap import mean_loss
from core.scoring.folds import Fold
from core.scoring.jobs import Runner


@dataclass(frozen=True)
class Trial:
    """Some candidates, to be tried on a table's folds."""

    table: Table
    design: Design
    folds: Sequence[Fold]
    in_blocks: bool
    candidates: Sequence[Candidate]


@dataclass(frozen=True)
class Predictions:
    """A row has a prediction for each turn, or fewer on a table that is thinned."""

    rows: Ints  # (predictions,)
    label: Label  # of those rows
    balanced: bool
    said: Floats  # (candidates, predictions)
    baselines: Floats  # (baselines, predictions): their losses. The first is the constant answer.

    @property
    def strata(self) -> Ints:
        """The kinds of row that count the same in a score."""
        return self.label.strata if self.balanced else np.zeros_like(self.rows)

    @cached_property
    def losses(self) -> Floats:
        """Each candidate's mean loss."""
        return mean_loss(self.label.losses(self.said), self.strata)

    @cached_property
    def baseline_losses(self) -> Floats:
        return mean_loss(self.baselines, self.strata)

    @property
    def plain(self) -> list[float]:
        """Each candidate's accuracy, balanced accuracy or RMSE."""
        return [float(self.label.plain(loss)) for loss in self.losses]

    @property
    def scores(self) -> list[float]:
        """The same, but R² for a number."""
        return [float(self.label.score(loss, self.baseline_losses[0])) for loss in self.losses]


def predict_fold(table: Table, design: Design, fold: Fold, candidates: Sequence[Candidate]) -> Floats:
    learner, rows = learn(table, design, fold, candidates), thinned(table, fold).held_out
    return np.array([learner.predict(candidate, rows) for candidate in candidates])


def join_folds(trial: Trial, said: Sequence[Floats]) -> Predictions:
    """`said` has each fold's answers, as (candidates, held-out rows)."""
    label, balanced = trial.table.labelled, trial.design.balanced
    folds = [thinned(trial.table, fold) for fold in trial.folds]
    rows = np.concatenate([fold.held_out for fold in folds])
    baselines = [label.baselines(fold.train, fold.held_out, balanced, trial.in_blocks) for fold in folds]
    return Predictions(rows, label.taking(rows), balanced, np.hstack(said), np.hstack(baselines))


def predict(trials: Sequence[Trial], run: Runner, title: str) -> list[Predictions]:
    jobs = [
        partial(predict_fold, trial.table, trial.design, fold, trial.candidates)
        for trial in trials
        for fold in trial.folds
    ]
    said = iter(run(jobs, title))
    return [join_folds(trial, list(islice(said, len(trial.folds)))) for trial in trials]
