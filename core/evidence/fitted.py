"""The lesson's own split, prepared and turned into components."""

from dataclasses import dataclass

from core.data.design import POWER_COLUMNS, Design
from core.data.split import Split, split_rows
from core.data.table import Floats, Table, prepare
from core.engine.components import LEAST_DEVIATION, Components, learn_scaling, score, solve
from core.errors import InputError
from core.models.tree import measured_ks


@dataclass(frozen=True)
class Fitted:
    table: Table
    design: Design
    split: Split
    origins: list[tuple[str, str | None]]
    matrix: Floats  # (columns, rows)
    components: Components
    scores: Floats  # (components, rows)

    @property
    def ks(self) -> list[int]:
        return measured_ks(len(self.scores))


def fit(table: Table, design: Design) -> Fitted:
    if design.solver == "power" and table.width > POWER_COLUMNS:
        raise InputError(
            f"--solver power takes up to {POWER_COLUMNS} columns, and this table has {table.width}. "
            "Use --solver exact."
        )
    split = split_rows(len(table.labels), design.seed, 0)
    origins, matrix = prepare(table, split.train)
    scaling = learn_scaling(matrix.take(split.train, 1), design.solver)
    if (scaling.deviation <= LEAST_DEVIATION).all():
        raise InputError(
            f"No usable column: none varies among the training rows by more than {LEAST_DEVIATION:.9f}. "
            "Add rows, use smaller units, or try another --seed."
        )
    (components,) = solve([scaling], design.solver)
    return Fitted(table, design, split, origins, matrix, components, score(matrix, components, design.solver))
