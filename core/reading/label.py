"""The label's column: which rows have a label, and the classes."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from core.data.table import GAP_LEVEL, Ints
from core.errors import InputError
from core.reading.cells import read_levels
from core.reading.limits import MAX_CLASSES, MIN_ROWS
from core.reading.numbers import DecimalHints, read_numbers, settle


def find_labelled(cells: Sequence[str], name: str, hint: str) -> NDArray[np.bool_]:
    """Which rows have a label, if enough do."""
    levels, codes = read_levels(cells)
    labelled = np.array([level != GAP_LEVEL for level in levels])[codes]
    if (count := int(labelled.sum())) < MIN_ROWS:
        raise InputError(
            f'Too few rows: {count} of {len(cells)} have a label in "{name}", and at least {MIN_ROWS} '
            f"are needed. Add rows, or choose another --target.{hint}"
        )
    return labelled


def read_label(
    cells: Sequence[str], name: str, rows: Ints, hints: DecimalHints
) -> tuple[tuple[str, ...], Ints]:
    """The sorted classes of the labelled rows, and each row's position among them."""
    classes, labels = read_levels(cells)
    numbers = read_numbers(cells)
    if numbers.count == len(cells):
        values, first, by_value = np.unique(
            settle(numbers, name, rows, hints), return_index=True, return_inverse=True
        )
        if np.abs(values).max() < 2**53:  # longer codes would merge as floats
            with_unit = any(numbers.units)
            classes = tuple(
                classes[labels[row]] if with_unit else repr(float(value)).removesuffix(".0")
                for value, row in zip(values, first, strict=True)
            )
            labels = by_value
    if len(classes) == 1:
        raise InputError(
            f'The label "{name}" has one class, "{classes[0][:60]}". Choose a --target with 2 to '
            f"{MAX_CLASSES} classes."
        )
    if len(classes) > min(MAX_CLASSES, len(cells) // 2):
        fault = "is continuous" if numbers.is_numeric else "has too many classes"
        raise InputError(
            f'The label "{name}" {fault}: {len(classes):,} different values in {len(cells):,} rows. '
            f"Group them into 2 to {min(MAX_CLASSES, len(cells) // 2)} classes, or choose another --target."
        )
    return classes, labels
