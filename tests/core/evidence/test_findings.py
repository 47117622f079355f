import pytest

from core.evidence.comparison import Marks
from core.evidence.findings import findings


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
    found = findings(Marks(0, raw, first_k, alone), lesson_best=1)
    assert {name for name, holds in found.items() if holds} == holding
