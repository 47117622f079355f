"""What the winner leans on: how far its score falls when a column is shuffled among the held-out rows."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from core.analysis.candidates import Candidate
from core.analysis.learning import learn, thinned
from core.analysis.predictions import Trial, join_folds
from core.analysis.results import Importance
from core.data.design import Design
from core.data.table import Floats, Table
from core.scoring.folds import Fold
from core.scoring.jobs import Runner

MOST_SHUFFLED = 50  # columns
BATCH_CELLS = 4_000_000  # shuffled copies are predicted together, up to this size


def shuffle_each(
    table: Table, design: Design, fold: Fold, winner: Candidate, names: Sequence[str], number: int
) -> tuple[Floats, float | None]:
    """The answers with nothing shuffled and then with each column, and for two classes the AUC."""
    from sklearn.metrics import roc_auc_score

    learner, rows = learn(table, design, fold, [winner]), thinned(table, fold).held_out
    trained, unseen, label = learner.fit(winner), learner.standard.take(rows, 1), table.labelled.taking(rows)
    order = np.random.RandomState([design.seed, number]).permutation(len(rows))

    def with_shuffled(name: str) -> Floats:
        copy, places = unseen.copy(), learner.places[name]
        copy[places] = unseen[places][:, order]
        return copy

    evidence, size = [trained(unseen)], max(1, BATCH_CELLS // unseen.size)
    for start in range(0, len(names), size):
        evidence.append(trained(np.hstack([with_shuffled(name) for name in names[start : start + size]])))
    has_auc = len(label.classes) == 2 == len(np.unique(label.values))
    auc = float(roc_auc_score(label.values, evidence[0][:, 1])) if has_auc else None
    return label.answers(np.vstack(evidence)).reshape(-1, len(rows)), auc


def measure_importance(trial: Trial, run: Runner) -> tuple[tuple[Importance, ...], float | None]:
    """Of the trial's one candidate, largest first; and its mean AUC, which the same fits give."""
    table, design, (winner,) = trial.table, trial.design, trial.candidates
    names = [column.name for column in table.columns]
    if len(names) > MOST_SHUFFLED:
        names = learn(table, design, trial.folds[0], [winner]).by_merit[:MOST_SHUFFLED]
    jobs = [
        partial(shuffle_each, table, design, fold, winner, names, i) for i, fold in enumerate(trial.folds)
    ]
    said, aucs = zip(*run(jobs, "Studying the winner"), strict=True)
    whole, *fallen = join_folds(trial, said).scores
    falls = [Importance(name, round(whole - score, 12)) for name, score in zip(names, fallen, strict=True)]
    known = [auc for auc in aucs if auc is not None]
    return tuple(sorted(falls, key=lambda item: -item.fall)), float(np.mean(known)) if known else None
