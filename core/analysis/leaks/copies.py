"""Columns that are the label under another name."""

from collections.abc import Sequence

import numpy as np

from core.data.screening import FEW_VALUES
from core.data.table import Column, Ints

COPY_MISSES = 0.1  # of a constant answer's errors


def misses(codes: Ints, labels: Ints) -> float:
    """The rows whose class is not alone the commonest among the others with their code, over a constant's."""
    sizes = np.bincount(labels)
    tally = np.bincount(codes * len(sizes) + labels, minlength=(codes.max() + 1) * len(sizes))
    second, first = np.sort(tally.reshape(-1, len(sizes)))[:, -2:].T  # (codes,)
    return float((len(labels) - first[first - 1 > second].sum()) / (len(labels) - sizes.max()))


def label_copies(columns: Sequence[Column], labels: Ints) -> set[str]:
    """The columns of a few categories that give the label away, alone or as a pair."""
    codes = {}
    for column in columns:
        if not (column.values % 1 > 0).any() and len(known := np.unique(column.values)) <= FEW_VALUES:
            codes[column.name] = np.searchsorted(known, column.values)  # a gap is a value too
    alone = {name: misses(codes[name], labels) for name in codes}
    copies = {name for name in codes if alone[name] <= COPY_MISSES}
    others = sorted((name for name in codes if name not in copies), key=alone.__getitem__)
    for name in others[1:]:
        if misses(codes[others[0]] * FEW_VALUES + codes[name], labels) <= min(
            COPY_MISSES, alone[others[0]] / 2
        ):
            copies |= {others[0], name}
    return copies
