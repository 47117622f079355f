"""Files as pandas holds them, read under a recipe."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import pandas as pd

from core.data.label import Classes
from core.data.recipe import Levels, Numbers, Recipe
from core.data.table import Column
from core.errors import InputError
from core.reading.again import Rows, read_new, read_training


def cells_of(column: Column) -> Any:
    """Numbers or text, with NaN for a gap."""
    if not column.levels:
        return column.values
    return np.array([level or np.nan for level in column.levels], object)[column.values.astype(np.intp)]


def features_of(rows: Rows) -> pd.DataFrame:
    index = pd.Index(rows.numbers, name="row")
    columns = {
        own.name: pd.Series(cells_of(own), index, object if own.levels else float) for own in rows.columns
    }
    return pd.DataFrame(columns)


def labels_of(rows: Rows) -> "pd.Series | None":
    if (label := rows.label) is None:
        return None
    values = np.array(label.classes, object)[label.values] if isinstance(label, Classes) else label.values
    return pd.Series(values, pd.Index(rows.numbers, name="row"), name=label.name)


class Reader:
    """Its methods raise ValueError, with the rows and the column, rather than return a doubtful value."""

    def __init__(self, recipe: dict[str, Any]) -> None:
        self.recipe = msgspec.convert(recipe, Recipe)
        self.numbers = [name for name, own in self.recipe.columns.items() if isinstance(own, Numbers)]
        self.texts = [name for name, own in self.recipe.columns.items() if isinstance(own, Levels)]

    def load(self, path: str | Path) -> "tuple[pd.DataFrame, pd.Series | None]":
        """The features and the labels, as the report read them. With no label, None stands for the labels."""
        rows = self.trusted(read_training, path)
        features, labels = features_of(rows).reset_index(drop=True), labels_of(rows)
        return features, None if labels is None else labels.reset_index(drop=True)

    def load_features(self, path: str | Path) -> pd.DataFrame:
        """The features of every row, by its number as a spreadsheet shows it. The label may be absent."""
        return features_of(self.trusted(read_new, path))

    def read(self, read: Callable[[Path, Recipe], Rows], path: str | Path) -> Rows:
        try:
            return read(Path(path), self.recipe)
        except InputError as error:
            raise ValueError(str(error).removeprefix("--data ")) from None

    def trusted(self, read: Callable[[Path, Recipe], Rows], path: str | Path) -> Rows:
        rows = self.read(read, path)
        if rows.doubts:
            raise ValueError(f"{path}: " + " ".join(map(str, rows.doubts[:5])))
        return rows
