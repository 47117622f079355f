import numpy as np

from core.data.table import Column, Table, prepare

TRAIN = np.array([0, 1, 2, 3])


def prepared(values, levels=()):
    table = Table((Column("x", np.array(values, float), levels),), None)
    origins, matrix = prepare(table, TRAIN)
    return origins, matrix.tolist()


def test_gaps_take_the_median_of_the_training_rows_alone():
    assert prepared([1, 2, np.nan, 9, 1000, np.nan]) == ([("x", None)], [[1, 2, 2, 9, 1000, 2]])


def test_gaps_become_zero_where_the_training_rows_hold_nothing_else():
    assert prepared([np.nan] * 4 + [5, np.nan])[1] == [[0, 0, 0, 0, 5, 0]]


def test_a_gap_in_text_is_a_level_and_an_unseen_level_is_all_zeros():
    origins, matrix = prepared([2, 0, 2, 0, 1, 2], levels=("", "a", "b"))
    assert origins == [("x", ""), ("x", "b")]
    assert matrix == [[0, 1, 0, 1, 0, 0], [1, 0, 1, 0, 0, 1]]
