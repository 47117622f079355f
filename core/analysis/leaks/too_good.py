"""A label that a few rules get almost wholly right, as if it had been worked out from the columns."""

from collections import Counter

import numpy as np

from core.analysis.catalogue import estimator_of
from core.analysis.leaks.giveaways import constant_errors
from core.analysis.learning import thinned
from core.analysis.results import TooGood
from core.data.design import Design
from core.data.table import Table, prepare
from core.pca.components import learn_scaling
from core.scoring.classifiers import FARTHEST, unchecked
from core.scoring.folds import Fold

TOO_GOOD_ERRORS = 0.03  # of the errors that the baseline makes
LEANS_ON = 0.8  # the part of the tree's cuts, by their rows, that the named columns make up
MOST_NAMED = 4


def too_good(table: Table, design: Design, fold: Fold) -> TooGood | None:
    fold = thinned(table, fold)
    origins, matrix = prepare(table, fold.train)
    rows = learn_scaling(matrix[:, fold.train])[0].standardise(matrix).T.clip(-FARTHEST, FARTHEST)
    with unchecked():
        tree = estimator_of("tree", "classes").make(design).fit(rows[fold.train], table.labels[fold.train])
        errors = np.count_nonzero(tree.predict(rows[fold.held_out]) != table.labels[fold.held_out])
    # One error is added, so that a clean sheet on a handful of rows is not enough.
    if errors + 1 > TOO_GOOD_ERRORS * constant_errors(table, fold):
        return None
    usage: Counter[str] = Counter()
    for place, passing in zip(tree.tree_.feature, tree.tree_.n_node_samples.tolist(), strict=True):
        if place >= 0:  # and so no leaf
            usage[origins[place][0]] += passing
    names, counts = zip(*usage.most_common(), strict=True)
    needed = int(np.searchsorted(np.cumsum(counts), LEANS_ON * usage.total())) + 1
    return TooGood(1 - int(errors) / len(fold.held_out), names[: min(max(needed, 2), MOST_NAMED)])
