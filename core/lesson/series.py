"""The same fits on many splits or tables, summed up.

A score is an accuracy or a balanced accuracy. Scores are kept as whole numbers over one denominator, so
that those which are equal on paper tie.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import lcm
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from core.data.table import Ints
from core.lesson.comparison import Tally
from core.scoring.intervals import Difference
from core.scoring.statistics import mean_difference

Whole = NDArray[np.object_]  # of Python's integers, which do not overflow


@dataclass(frozen=True)
class Series:
    """Where it has several fits, each split answers with its best on the validation rows: the chosen one."""

    validation: Whole  # (splits, fits)
    test: Whole  # (splits, fits)
    constant: Whole  # (splits,): the held-out score of a constant answer
    denominator: int
    overlap: float  # held-out rows over training rows; 0 where the splits share no rows

    def __getitem__(self, fits: int | slice) -> "Series":
        kept = [fits] if isinstance(fits, int) else fits
        return replace(self, validation=self.validation[:, kept], test=self.test[:, kept])

    @property
    def baseline(self) -> "Series":
        return replace(self, validation=self.constant[:, None], test=self.constant[:, None])

    @property
    def choices(self) -> Ints:
        """Each split's chosen fit, the first on a tie."""
        choices: Ints = self.validation.argmax(axis=1)
        return choices

    @property
    def chosen(self) -> Whole:
        """Each split's held-out score, as a fraction."""
        scores = self.test[np.arange(len(self.test)), self.choices]
        return np.array([Fraction(score, self.denominator) for score in scores])

    @property
    def mean(self) -> float:
        return float(self.chosen.mean())

    @property
    def means(self) -> tuple[float, ...]:
        """Each fit's mean held-out score."""
        return tuple(self.test.sum(axis=0) / (self.denominator * len(self.test)))

    def less(self, other: "Series") -> Difference:
        return mean_difference(self.chosen - other.chosen, self.overlap)


def mean_recalls(found: Ints, rows: Ints, denominator: int) -> Whole:
    """From (splits, fits, classes) and (splits, classes), to (splits, fits).

    A class that a split lacks takes its mean over those that have it. One that all lack is left out.
    """
    found, rows = found[:, :, rows.any(axis=0)], rows[:, None, rows.any(axis=0)]
    recalls = found * (denominator // max(rows.shape[2], 1) // np.maximum(rows, 1).astype(object))
    scores: Whole = np.where(rows, recalls, recalls.sum(axis=0) // (rows > 0).sum(axis=0).astype(object))
    return scores.sum(axis=2)  # type: ignore[no-any-return]


def series(tallies: Sequence[Tally], balanced: bool = False, share_rows: bool = True) -> Series:
    """Of the fits that every split has. Re-splits share rows, and fresh tables do not."""
    fits = min(item.found.shape[1] for item in tallies)
    found = np.stack([item.found[:, :fits] for item in tallies], axis=1)  # (2 sets, splits, fits, classes)
    train, *rows = np.stack([item.rows for item in tallies], axis=1)  # each (splits, classes)
    overlap = fmean(rows[1].sum(axis=1) / train.sum(axis=1)) if share_rows else 0.0
    in_majority = rows[1][np.arange(len(train)), train.argmax(axis=1)]
    if not balanced:  # accuracy is the recall of all the rows, taken as one class
        found, rows = found.sum(axis=3, keepdims=True), [part.sum(axis=1, keepdims=True) for part in rows]

    def multiple(*counts: Ints) -> int:
        return lcm(*np.unique(np.maximum(counts, 1)).tolist())

    present = np.array(rows) > 0
    denominator = multiple(*rows) * multiple(present.sum(axis=1)) * multiple(present.any(axis=1).sum(axis=1))
    if balanced:
        constant = np.full(len(train), denominator // int(present[1].any(axis=0).sum()), object)
    else:
        constant = in_majority * (denominator // rows[1][:, 0].astype(object))
    validation, test = (mean_recalls(*pair, denominator) for pair in zip(found, rows, strict=True))
    return Series(validation, test, constant, denominator, overlap)
