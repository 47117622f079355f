import pytest

from core.data.split import split_rows


@pytest.mark.parametrize(("count", "sizes"), [(20, [12, 4, 4]), (23, [13, 4, 6]), (1260, [756, 252, 252])])
def test_every_row_falls_in_exactly_one_set(count, sizes):
    sets = [rows.tolist() for rows in vars(split_rows(count, 7, 0)).values()]
    assert [len(rows) for rows in sets] == sizes
    assert sorted(row for rows in sets for row in rows) == list(range(count))
    assert sets == [sorted(rows) for rows in sets]


def test_each_split_number_holds_out_other_rows():
    assert len({tuple(split_rows(100, 7, number).test) for number in range(50)}) == 50
