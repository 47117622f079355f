"""The lesson's findings, as tests on one split's held-out rows."""

from dataclasses import dataclass

import numpy as np

from core.data.table import Ints


@dataclass(frozen=True)
class Outcome:
    """The held-out rows that each of one split's trees gets right."""

    raw: int
    first_k: Ints
    alone: Ints
    chosen: int  # the position in first_k that the validation rows pick

    @property
    def best(self) -> int:
        return int(np.argmax(self.first_k))


def findings(outcome: Outcome, lesson_best: int) -> dict[str, bool]:
    first_k = outcome.first_k
    return {
        "raw_beats_every_k": bool(first_k.max() < outcome.raw),
        "accuracy_drops_as_share_grows": bool((np.diff(first_k) < 0).any()),
        "all_components_below_raw": bool(first_k[-1] < outcome.raw),
        "c0_not_best_alone": bool((outcome.alone > first_k[0]).any()),
        "same_best_k": outcome.best == lesson_best,
    }
