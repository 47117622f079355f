"""The lesson's findings, as tests on one split's held-out accuracies."""

from itertools import pairwise

from core.evidence.comparison import Marks


def findings(accuracy: Marks, lesson_best: int) -> dict[str, bool]:
    raw, first_k = accuracy.raw, accuracy.first_k
    return {
        "raw_beats_every_k": max(first_k) < raw,
        "accuracy_drops_as_share_grows": any(after < before for before, after in pairwise(first_k)),
        "all_components_below_raw": first_k[-1] < raw,
        "c0_not_best_alone": any(alone > first_k[0] for alone in accuracy.alone),
        "same_best_k": accuracy.best == lesson_best,
    }
