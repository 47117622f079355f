"""What one fold learns from its training rows: the preparation, the components, and each fit."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.analysis.candidates import Candidate
from core.analysis.catalogue import PLS
from core.analysis.models import train
from core.analysis.results import MOST_ROWS, Rows
from core.data.design import Design
from core.data.label import Label
from core.data.table import Floats, Ints, Table, prepare
from core.pca.components import learn_components, learn_scaling, product
from core.scoring.classifiers import unchecked
from core.scoring.folds import Fold

LONG_TABLE = 10_000  # rows, past which the models are given only some
DECIMALS = 9  # of a score, past which processors round differently


def thinned_to(table: Table) -> Rows | None:
    return MOST_ROWS if table.length > LONG_TABLE else None


def thinned(table: Table, fold: Fold) -> Fold:
    most = thinned_to(table)
    return fold.thinned(most.train, most.test) if most else fold


def places_of(origins: Sequence[tuple[str, str | None]]) -> dict[str, list[int]]:
    """Each of the file's columns, with its places in the matrix."""
    places: dict[str, list[int]] = {}
    for place, (name, _) in enumerate(origins):
        places.setdefault(name, []).append(place)
    return places


@dataclass(frozen=True)
class Learner:
    """Its matrices are standardised by the training rows, and shaped (columns, rows)."""

    design: Design
    places: dict[str, list[int]]
    standard: Floats  # of all the table's rows
    training: Floats  # of those that the models are fitted to
    label: Label  # likewise
    directions: Floats  # (components, columns)
    most_k: int

    @cached_property
    def by_merit(self) -> list[str]:
        """The file's columns, best first. Text counts as its best level."""
        merit = self.label.merits(learn_scaling(self.training)[1].T).tolist()
        return sorted(self.places, key=lambda name: -max(merit[place] for place in self.places[name]))

    @cached_property
    def label_directions(self) -> Floats:
        """Those of partial least squares. The first k of them do not depend on how many are found."""
        from sklearn.cross_decomposition import PLSRegression

        rows, targets = self.training.T, self.label.targets
        is_flat = (rows == rows[0]).all() or (targets == targets[0]).all()
        most = 0 if is_flat else min(self.most_k, len(self.directions), len(rows) - 1)  # within the rank
        for count in range(most, 0, -1):
            # scikit-learn fails where fewer directions leave nothing of the label to follow.
            with unchecked(), suppress(ValueError):
                rotations: Floats = PLSRegression(count, scale=False).fit(rows, targets).x_rotations_
                return rotations.T
        return np.zeros((1, rows.shape[1]))

    def reader(self, candidate: Candidate) -> Callable[[Floats], Floats]:
        """From the standardised columns to the candidate's features."""
        if candidate.kept:
            places = sorted(place for name in self.by_merit[: candidate.kept] for place in self.places[name])
            if candidate.model != PLS:
                return lambda standard: standard[places]
            kept = self.training[places]
            directions = learn_components([kept], "exact")[0].directions
            read = replace(self, training=kept, directions=directions).reader(replace(candidate, kept=None))
            return lambda standard: read(standard[places])
        if candidate.model == PLS:
            return lambda standard: self.label_directions[: candidate.k] @ standard
        if candidate.k:
            first = self.directions[: candidate.k]
            return lambda standard: product(first, standard, self.design.solver).round(DECIMALS)
        return lambda standard: standard

    def fit(self, candidate: Candidate) -> Callable[[Floats], Floats]:
        """From the standardised columns of some rows to the candidate's evidence on them."""
        read = self.reader(candidate)
        trained = train(candidate.model, self.design, read(self.training).T, self.label)
        return lambda standard: trained(read(standard).T)

    def predict(self, candidate: Candidate, rows: Ints) -> Floats:
        return self.label.answers(self.fit(candidate)(self.standard.take(rows, 1)))


def learn(table: Table, design: Design, fold: Fold, candidates: Sequence[Candidate]) -> Learner:
    """The components are learned from all the training rows, also where the models get only some."""
    origins, matrix = prepare(table, fold.train)
    (components,) = learn_components([matrix.take(fold.train, 1)], design.solver, design.scale)
    standard, rows = components.scaling.standardise(matrix), thinned(table, fold).train
    return Learner(
        design=design,
        places=places_of(origins),
        standard=standard,
        training=standard.take(rows, 1),
        label=table.labelled.taking(rows),
        directions=components.directions,
        most_k=max(candidate.k or 1 for candidate in candidates),
    )
