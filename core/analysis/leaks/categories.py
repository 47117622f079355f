"""A column of a few categories that is the classes under another name, alone or with one other."""

from collections.abc import Callable, Sequence

import numpy as np

from core.data.label import Classes, Label
from core.data.screening import FEW_VALUES
from core.data.table import Column, Ints

COPY_MISSES = 0.1  # of a constant answer's errors


def tally_of(codes: Ints, labels: Ints) -> Ints:
    """The rows, as (codes, classes)."""
    classes = labels.max() + 1
    return np.bincount(codes * classes + labels, minlength=(codes.max() + 1) * classes).reshape(-1, classes)


def plain_misses(tally: Ints) -> float:
    """The rows whose class is not alone the commonest among the others with their code, over a constant's."""
    second, first = np.sort(tally)[:, -2:].T  # (codes,)
    return float((tally.sum() - first[first - 1 > second].sum()) / (tally.sum() - tally.sum(axis=0).max()))


def balanced_misses(tally: Ints) -> float:
    """The same, with every class weighing the same. A near copy of a rare class then shows."""
    sizes = tally.sum(axis=0)
    second = np.sort(tally / sizes)[:, -2:-1]  # (codes, 1)
    is_right = (tally - 1) / sizes > second
    # Half a miss is added to each class, as a handful of rows can share a code by chance.
    missed = (sizes - (tally * is_right).sum(axis=0) + 0.5) / sizes
    return float(missed.sum() / (len(sizes) - 1))


def copies_by(misses: Callable[[Ints], float], columns: Sequence[Column], label: Label) -> set[str]:
    if not isinstance(label, Classes):
        return set()
    codes = {}
    for column in columns:
        if not (column.values % 1 > 0).any() and len(known := np.unique(column.values)) <= FEW_VALUES:
            codes[column.name] = np.searchsorted(known, column.values)  # a gap is a value too
    alone = {name: misses(tally_of(codes[name], label.values)) for name in codes}
    copies = {name for name in codes if alone[name] <= COPY_MISSES}
    others = sorted((name for name in codes if name not in copies), key=alone.__getitem__)
    for name in others[1:]:
        together = misses(tally_of(codes[others[0]] * FEW_VALUES + codes[name], label.values))
        if together <= min(COPY_MISSES, alone[others[0]] / 2):
            copies |= {others[0], name}
    return copies


def plain_copies(columns: Sequence[Column], label: Label) -> set[str]:
    return copies_by(plain_misses, columns, label)


def rare_class_copies(columns: Sequence[Column], label: Label) -> set[str]:
    return copies_by(balanced_misses, columns, label)
