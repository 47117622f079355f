import pytest

from core.plain.tree import Split, gini, grow, predict, thresholds


def test_gini_of_two_and_of_three_classes():
    assert gini([0, 1, 1, 1], 2) == 0.375
    assert gini([0, 1, 2, 2], 3) == 0.625


def test_under_ten_distinct_values_all_but_the_first_are_thresholds():
    assert thresholds([3, 1, 2, 3, 1]) == [2, 3]


def test_from_ten_distinct_values_on_there_are_nine_thresholds():
    assert thresholds([*range(25), *[0] * 50]) == [2, 5, 7, 10, 12, 15, 17, 20, 22]


def test_the_first_of_two_equal_columns_wins():
    assert grow([[1, 1], [2, 2], [3, 3], [4, 4]], [0, 0, 1, 1], 2, 6) == Split(0, 3, 0, 1)


def test_no_cut_leaves_a_single_row_and_a_tied_leaf_takes_the_first_class():
    assert grow([[1], [2], [3], [4]], [0, 1, 1, 1], 2, 6) == Split(0, 3, 0, 1)


def test_a_cut_that_gains_nothing_is_not_made():
    assert grow([[0, 0], [0, 1], [1, 0], [1, 1]] * 2, [0, 1, 1, 0] * 2, 2, 6) == 0


@pytest.mark.parametrize(("value", "label"), [(2.999, 0), (3, 1)])
def test_a_value_on_the_threshold_goes_right(value, label):
    assert predict(Split(0, 3, 0, 1), [value]) == label
