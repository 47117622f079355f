"""A table on one split, prepared and turned into components."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.data.design import Design
from core.data.label import Classes
from core.data.table import Floats, Ints, Table, prepare
from core.errors import InputError
from core.lesson.engine.model import measured_ks
from core.pca.components import Components, check_solver, learn_components, score
from core.scoring.split import Sets, split_table


@dataclass(frozen=True)
class Case:
    """What to fit."""

    table: Table
    design: Design
    split: Sets
    leak: bool = False  # learn the scaling and the components from all rows


@dataclass(frozen=True)
class Fitted:
    table: Table
    design: Design
    split: Sets
    origins: list[tuple[str, str | None]]
    matrix: Floats  # (columns, rows)
    components: Components
    scores: Floats  # (components, rows)

    @property
    def ks(self) -> list[int]:
        return measured_ks(len(self.scores))

    @property
    def majority(self) -> int:
        """The commonest class of the training rows, which the baseline answers."""
        return int(np.bincount(self.table.labels[self.split.train]).argmax())


def merits(standard: Floats, labels: Ints) -> Floats:
    return Classes("", labels, ()).merits(standard)


def fit_cases(cases: Sequence[Case], most: int | None = None) -> list[Fitted]:
    """Fit cases that share a solver and a scaling all together, and score the first `most` components."""
    solver, scale = cases[0].design.solver, cases[0].design.scale
    # Cases that differ only in the leak have one matrix.
    distinct = {(id(case.table), id(case.split)): case for case in cases}
    made = {key: prepare(case.table, case.split.train) for key, case in distinct.items()}
    prepared = [made[id(case.table), id(case.split)] for case in cases]
    learned_from = (
        matrix if case.leak else matrix.take(case.split.train, 1)
        for case, (_, matrix) in zip(cases, prepared, strict=True)
    )
    learned = learn_components(learned_from, solver, scale)
    return [
        Fitted(
            case.table, case.design, case.split, origins, matrix, found, score(matrix, found, solver, most)
        )
        for case, (origins, matrix), found in zip(cases, prepared, learned, strict=True)
    ]


def fit_all(tables: Sequence[Table], designs: Sequence[Design]) -> list[Fitted]:
    """Each table on its own split, refusing one that has no components to give."""
    cases = []
    for table, design in zip(tables, designs, strict=True):
        check_solver(design.solver, table.width)
        cases.append(Case(table, design, split_table(table, design)))
    fits = fit_cases(cases)
    if any(np.isinf(fitted.components.scaling.deviation).all() for fitted in fits):
        raise InputError(
            "No usable column: none varies among the training rows. Add rows, or try another --seed."
        )
    return fits


def fit(table: Table, design: Design) -> Fitted:
    return fit_all([table], [design])[0]
