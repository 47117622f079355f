import numpy as np
import pytest

from core.data.groups import likely_group
from core.data.table import Column

RANDOM = np.random.default_rng(0)
SUBJECTS = np.repeat(np.arange(24), 6)
OF_SUBJECT = RANDOM.integers(0, 2, 24)[SUBJECTS]
OF_ROW = RANDOM.integers(0, 2, len(SUBJECTS))


def numbers(name, values=SUBJECTS):
    return Column(name, values.astype(float))


def text(name, values=SUBJECTS):
    return Column(name, values.astype(float), tuple(f"v{at:03}" for at in range(values.max() + 1)))


@pytest.mark.parametrize(
    ("column", "labels", "is_group"),
    [
        (text("name"), OF_SUBJECT, True),
        (numbers("batch"), OF_SUBJECT, True),
        (numbers("DogID"), SUBJECTS // 12, True),
        (numbers("Hasta No"), OF_ROW, True),
        (numbers("age"), SUBJECTS // 12, False),
        (text("city"), OF_ROW, False),
        (text("island", SUBJECTS // 6), SUBJECTS // 12, False),
        (text("patient", np.arange(144)), OF_ROW, False),
        (text("city"), (np.arange(144) == 7).astype(int), False),
    ],
)
def test_what_looks_like_a_group(column, labels, is_group):
    assert [(note.column, note.count) for note in likely_group([column], labels)] == [
        (column.name, 24)
    ] * is_group


def test_shuffled_labels_show_no_group():
    shuffles = (np.random.default_rng(seed).permutation(OF_SUBJECT) for seed in range(200))
    assert not any(
        likely_group([text("name"), text("pair", np.arange(144) // 2)], labels) for labels in shuffles
    )
