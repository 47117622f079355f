import numpy as np
import pytest

from core.analysis.leaks.groups import by_stem, find_subjects, number_groups
from core.data.label import Classes
from core.data.table import Column
from core.errors import InputError

RANDOM = np.random.default_rng(0)
SUBJECTS = np.repeat(np.arange(24), 6)
OF_SUBJECT = RANDOM.integers(0, 2, 24)[SUBJECTS]
OF_ROW = RANDOM.integers(0, 2, len(SUBJECTS))


def classes(labels):
    return Classes("y", labels, tuple(map(str, np.unique(labels))))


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
        (numbers("Patient Number"), OF_ROW, True),
        (text("variety"), SUBJECTS % 9, False),
        (text("subject"), SUBJECTS % 9, True),
        (numbers("age"), SUBJECTS // 12, False),
        (text("city"), OF_ROW, False),
        (text("island", SUBJECTS // 6), SUBJECTS // 12, False),
        (text("patient", np.arange(144)), OF_ROW, False),
        (text("city"), (np.arange(144) == 7).astype(int), False),
    ],
)
def test_what_looks_like_a_group(column, labels, is_group):
    assert find_subjects([column], classes(labels)) == (column.name if is_group else None)


def test_shuffled_labels_show_no_group():
    shuffles = (np.random.default_rng(seed).permutation(OF_SUBJECT) for seed in range(200))
    assert not any(
        find_subjects([text("name"), text("pair", np.arange(144) // 2)], classes(labels))
        for labels in shuffles
    )


def spelled(cells):
    levels, values = np.unique(cells, return_inverse=True)
    return Column("x", values.astype(float), tuple(levels.tolist()))


@pytest.mark.parametrize("sign", "_-.")
def test_readings_of_one_subject_share_its_stem(sign):
    column = spelled([f"m{row // 6}{sign}{row % 6 + 7}" for row in range(144)])
    assert number_groups(by_stem(column)).tolist() == SUBJECTS.tolist()


def test_ids_that_repeat_or_share_one_stem_stay_whole():
    for cells in ([f"{at // 2}-{at % 2}" for at in SUBJECTS], [f"P-{min(row, 99)}" for row in range(144)]):
        assert by_stem(column := spelled(cells)) is column


def test_a_group_that_leaves_nearly_every_row_alone_is_refused():
    with pytest.raises(InputError, match="leaves 142 of 144 rows alone"):
        number_groups(text("x", np.minimum(np.arange(144), 142)))
