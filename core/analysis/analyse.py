"""The whole analysis: a table's structure and, where it has a label, the verdict on its models."""

import numpy as np

from core.analysis.candidates import models_for
from core.analysis.leaks.order import arrange
from core.analysis.leaks.suspicions import find_warnings
from core.analysis.learning import thinned_to
from core.analysis.results import Analysis, Folds, Verdict
from core.analysis.structure import find_structure, fit_whole
from core.analysis.winner import compare_models
from core.data.design import FOLDS, Design
from core.data.table import Table, column_names
from core.pca.components import check_solver
from core.scoring.folds import count_turns
from core.scoring.jobs import Runner, one_by_one
from core.scoring.units import options_of


def analyse(table: Table, design: Design, run: Runner = one_by_one) -> Analysis:
    check_solver(design.solver, table.width)
    if table.label:
        models_for(table.label.task, design)  # refuses one that does not suit, before any work is done
    label, whole, turns = table.label, fit_whole(table, design), count_turns(design.repeats)
    structure, origins = find_structure(table, whole, design.seed), tuple(whole.origins)
    del whole  # on a large table, its matrix is much of the memory
    table, order = arrange(table, design)
    verdict, folds = Verdict(warnings=find_warnings(table, design, order.shuffled)), None
    if label and turns:
        folds = Folds(FOLDS * turns, order.shuffled, order.sorted_by, thinned_to(table), design.split_given)
        verdict = compare_models(table, design, order, verdict.warnings, structure.shares, run)
    classes = label.classes if label else ()
    return Analysis(
        **vars(verdict),
        task=label.task if label else "none",
        seed=design.seed,
        depth=design.depth,
        solver=design.solver,
        source=table.source,
        target=label.name if label else None,
        length=table.length,
        classes=classes,
        class_rows=tuple(np.bincount(table.strata, minlength=len(classes)).tolist()) if classes else (),
        columns=column_names(origins),
        origins=origins,
        options=options_of(table, design),
        folds=folds,
        structure=structure,
    )
