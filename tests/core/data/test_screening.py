import numpy as np
import pytest

from core.analysis.leaks.categories import plain_copies, rare_class_copies
from core.data.label import Classes
from core.data.screening import reason_for_numbers, slipped_rows
from core.data.table import Column

RANDOM = np.random.default_rng(0)
A, B, NOISE = RANDOM.integers(0, 2, (3, 200))


def label_copies(columns, labels):
    label = Classes("y", labels, tuple(map(str, np.unique(labels))))
    return plain_copies(columns, label) | rare_class_copies(columns, label)


def columns(**named):
    return [Column(name, np.asarray(values, float)) for name, values in named.items()]


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        (np.arange(200) % 50, "identifier"),  # counts the rows of each batch
        (np.arange(200) % 20, None),  # too few values
        (RANDOM.integers(842_000, 880_000, 200), "identifier"),
        (RANDOM.integers(100_000, 880_000, 200), None),  # prices
        (RANDOM.integers(84_200, 88_000, 200), None),
        (np.sort(RANDOM.integers(18, 70, 200)), None),  # ages, sorted
    ],
)
def test_serial_numbers(values, reason):
    assert reason_for_numbers(*columns(x=values)) == reason


@pytest.mark.parametrize(
    ("named", "labels", "copies"),
    [
        ({"a": 5 - A, "b": B}, A, {"a"}),
        ({"a": A ^ (np.arange(200) < 5)}, A, {"a"}),
        ({"a": A ^ (np.arange(200) < 20)}, A, set()),
        ({"a": np.where(A, np.nan, B)}, A, {"a"}),
        ({"a": A, "b": B, "noise": NOISE}, 2 * A + B, {"a", "b"}),
        ({"width": A + 0.5}, A, set()),  # a measurement
        ({"age": 30 * A + np.arange(200) % 25}, A, set()),
    ],
)
def test_copies_of_the_label(named, labels, copies):
    assert label_copies(columns(**named), labels) == copies


def test_a_small_table_with_shuffled_labels_has_no_copy():
    random = np.random.default_rng(1)
    for _ in range(100):
        named = {f"x{size}": random.integers(0, size, 40) for size in (2, 3, 5, 10, 20)}
        assert label_copies(columns(**named), random.permutation(np.arange(40) % 2)) == set()


def test_usual_spreads_have_no_slipped_cell():
    random = np.random.default_rng(2)
    draws = (
        draw(size=200) for draw in (random.normal, random.lognormal, random.exponential) for _ in range(100)
    )
    assert sum(len(slipped_rows(values)) > 0 for values in draws) <= 1
