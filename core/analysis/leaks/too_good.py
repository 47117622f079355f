"""A label that a few rules get almost wholly right, as if it had been worked out from the columns."""

from collections import Counter

import numpy as np

from core.analysis.catalogue import estimator_of
from core.analysis.leaks.giveaways import constant_losses
from core.analysis.learning import thinned
from core.analysis.results import TooGood
from core.data.design import Design
from core.data.table import Table, prepare
from core.pca.components import learn_scaling
from core.scoring.classifiers import FARTHEST, unchecked
from core.scoring.folds import Fold

TOO_GOOD_ERROR = 0.03  # of a constant answer's
LEANS_ON = 0.8  # the part of the tree's cuts, by their rows, that the named columns make up
MOST_NAMED = 4


def too_good(table: Table, design: Design, fold: Fold) -> TooGood | None:
    label, fold = table.labelled, thinned(table, fold)
    origins, matrix = prepare(table, fold.train)
    rows = learn_scaling(matrix[:, fold.train])[0].standardise(matrix).T.clip(-FARTHEST, FARTHEST)
    with unchecked():
        tree = estimator_of("tree", label.task).make(design).fit(rows[fold.train], label.values[fold.train])
        loss = label.taking(fold.held_out).losses(tree.predict(rows[fold.held_out])).mean()
    constant = constant_losses(label, fold)
    # One bad miss is added, so that a clean sheet on a handful of rows is not enough.
    error = label.error(loss) + label.error(constant.max()) / len(constant)
    if not constant.any() or error > TOO_GOOD_ERROR * label.error(constant.mean()):
        return None
    usage: Counter[str] = Counter()
    for place, passing in zip(tree.tree_.feature, tree.tree_.n_node_samples.tolist(), strict=True):
        if place >= 0:  # and so no leaf
            usage[origins[place][0]] += passing
    names, counts = zip(*usage.most_common(), strict=True)
    needed = int(np.searchsorted(np.cumsum(counts), LEANS_ON * usage.total())) + 1
    return TooGood(float(label.score(loss, constant.mean())), names[: min(max(needed, 2), MOST_NAMED)])
