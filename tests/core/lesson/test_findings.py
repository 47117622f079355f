import numpy as np
import pytest

from core.lesson.comparison import Tally
from core.lesson.resplits import findings


@pytest.mark.parametrize(
    ("raw", "first_k", "alone", "holding"),
    [
        (5, [5, 5, 5], [5, 5, 5], set()),
        (6, [4, 5, 5], [4, 3, 2], {"raw_beats_every_k", "all_components_below_raw", "same_best_k"}),
        (5, [3, 5, 4], [3], {"accuracy_drops_as_share_grows", "all_components_below_raw", "same_best_k"}),
        (5, [3, 4, 6], [3, 2, 4], {"c0_not_best_alone"}),
    ],
)
def test_findings_need_a_strict_difference(raw, first_k, alone, holding):
    tallies = (Tally(np.array([right, right])[:, :, None], None) for right in ([raw], first_k + alone))
    found = findings(*tallies, len(first_k), lesson_best=1)
    assert {name for name, holds in found.items() if holds} == holding
