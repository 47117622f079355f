"""An analysis's figures as CSV files. They have commas and decimal points in any language, for programs."""

from __future__ import annotations

from collections.abc import Sequence
from math import isnan
from typing import TYPE_CHECKING

from core.analysis.results import Analysis
from report.documents.results_file import to_digits
from report.documents.spreadsheet import Cell, write_csv

if TYPE_CHECKING:
    from core.analysis.rows import RowFigures
    from core.data.table import Floats, Ints, Table

PLAIN = "en"


def component_names(count: int) -> list[str]:
    return [f"PC{number}" for number in range(1, count + 1)]


def loadings_csv(analysis: Analysis) -> bytes:
    loadings = analysis.structure.loadings
    rows = zip(analysis.origins, zip(*loadings, strict=True), strict=True)
    head = ["column", "level", *component_names(len(loadings))]
    return write_csv([head, *([name, level, *weights] for (name, level), weights in rows)], PLAIN)


def cells(values: Floats | Ints, levels: Sequence[str] = ()) -> list[Cell]:
    """With `levels`, each value is a position among them."""
    return [None if isnan(at) else levels[int(at)] if levels else to_digits(at) for at in values.tolist()]


def rows_csv(table: Table, rows: RowFigures, unusual: Sequence[int]) -> bytes:
    numbers, label = rows.numbers.tolist(), table.label
    columns: list[tuple[str, Sequence[Cell]]] = [("row", numbers)]
    columns += [(column.name, cells(column.values, column.levels)) for column in table.identifiers]
    if label:
        columns.append(
            (label.name, cells(label.values, label.classes) if label.classes else label.values.tolist())
        )
    if label and rows.predicted is not None:
        columns.append(("predicted", cells(rows.predicted, label.classes)))
    columns += zip(component_names(len(rows.scores)), map(cells, rows.scores.round(6)), strict=True)
    columns.append(("T2", cells(rows.within.round(6))))
    if rows.away is not None:
        columns.append(("Q", cells(rows.away.round(6))))
    far = set(unusual)
    columns.append(("unusual", [int(number in far) for number in numbers]))
    names, values = zip(*columns, strict=True)
    return write_csv([names, *zip(*values, strict=True)], PLAIN)
