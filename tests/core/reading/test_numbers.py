import numpy as np
import pytest

from core.data.source import Gaps, Strays
from core.errors import InputError
from tests.core.reading.files import column, notes, read, sample, save


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["6739,5362", "1,234"], [6739.5362, 1.234]),
        (["1.234,5", "1.234", "12"], [1234.5, 1234, 12]),
        (["1,234.5", "1,234"], [1234.5, 1234]),
        (["1.234.567", "1.234"], [1234567, 1234]),
        (["0,123", "1,234"], [0.123, 1.234]),
        (["1\u00a0234,5", "1\u202f000", "1'200"], [1234.5, 1000, 1200]),
        (["1.5", "2,5"], [1.5, 2.5]),
        (["−3", "(4)", "5-", "+6", "１２"], [-3, -4, -5, 6, 12]),
        (["%12,5", "7 %", "0"], [12.5, 7, 0]),
        (["₺1.200,50", "-3 TL", "4"], [1200.5, -3, 4]),
        (["1,5E-03", "2e3"], [0.0015, 2000]),
    ],
)
def test_spellings_of_numbers(tmp_path, cells, values):
    table = read(save(tmp_path, sample(x=cells, gelir=[3, 8, 1]), delimiter=";"))
    assert column(table, "x").values[: len(values)].tolist() == values


@pytest.mark.parametrize("gap", ["", "NA", "?", "-", "nan", "#YOK", "#SAYI/0!", "#DEĞER!", "#N/A", "#DIV/0!"])
def test_gaps_are_not_stray_words(tmp_path, gap):
    table = read(save(tmp_path, sample(x=[1.5, gap, 2, 3], y=["a", "b", gap, "a"])))
    assert np.isnan(column(table, "x").values[1])
    assert column(table, "y").levels == ("", "a", "b")
    assert table.source.gaps == (Gaps("x", 10, "median"), Gaps("y", 10, "level"))
    assert table.source.strays == ()


def test_decimal_settles_only_what_reads_both_ways(tmp_path):
    path = save(tmp_path, sample(gelir=["1,5", "2,125"], x=["1.234", "2.500"]), delimiter=";")
    with pytest.raises(InputError, match=r'"x", row 2: 1.234 could be 1.234 or 1234.*--decimal'):
        read(path)
    for decimal, value in [("point", 1.234), ("comma", 1234)]:
        table = read(path, decimal=decimal)
        assert (column(table, "x").values[0], column(table, "gelir").values[1]) == (value, 2.125)
    assert len(read(path, drop=("x",)).columns) == 2


@pytest.mark.parametrize(
    ("cells", "values", "is_told"),
    [
        (["0,829", "1.021", "0,7"], [0.829, 1.021, 0.7], True),
        (["71.5", "68,125", "80.25"], [71.5, 68.125, 80.25], True),
        (["1.5", "2,5", "1.234"], [1.5, 2.5, 1.234], True),
        (["850,5", "1.021", "905.125", "990,25"], [850.5, 1021, 905.125, 990.25], True),
        (["850,5", "1.021", "0,5"], [850.5, 1021, 0.5], False),
        (["1.234,5", "250.000", "0,5"], [1234.5, 250_000, 0.5], False),
    ],
)
def test_beside_the_other_mark_a_cell_takes_the_nearer_reading(tmp_path, cells, values, is_told):
    table = read(save(tmp_path, sample(x=cells), delimiter=";"))
    assert column(table, "x").values[: len(values)].tolist() == values
    assert ("mixed_marks" in notes(table)) == is_told


def test_decimal_overrules_the_nearer_reading(tmp_path):
    path = save(tmp_path, sample(x=["0,829", "1.021"], y=["850,5", "1.021"]), delimiter=";")
    for decimal, value in [("point", 1.021), ("comma", 1021)]:
        table = read(path, decimal=decimal)
        assert column(table, "x").values[1] == column(table, "y").values[1] == value


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_ticked_boxes_are_levels(tmp_path, kind):
    path = save(tmp_path, sample(x=[1, "1,2", 3], durum=["1,1", "1,10", "2", "2", "1,1"]), kind)
    table = read(path)
    assert (column(table, "x").levels, table.classes) == (("1", "1,2", "3"), ("1,1", "1,10", "2"))
    assert column(read(path, decimal="comma"), "x").values[1] == 1.2


def test_three_ticks_show_a_list_in_a_file_of_whole_numbers(tmp_path):
    rows = sample(gelir=[3, 8, 1], x=["1,2,3", *["1,2", "3"] * 20], y=["1,5", "2"])
    table = read(save(tmp_path, rows))
    assert (column(table, "x").levels, column(table, "y").values[0]) == ((" (rare)", "1,2", "3"), 1.5)


def test_other_columns_settle_a_mark_that_they_share(tmp_path):
    path = save(tmp_path, sample(x=["1.234", "2.500"]), delimiter=";")
    assert column(read(path), "x").values[0] == 1.234


@pytest.mark.parametrize("word", ["bilinmiyor", "1_0", "1.2.3"])
def test_one_word_in_a_short_column_is_a_stray(tmp_path, word):
    table = read(save(tmp_path, sample(x=[1, 2, word, 1, 2] + [""] * 35)))
    assert column(table, "x").levels == ()
    assert table.source.strays == (Strays("x", 1, (4,)),)


@pytest.mark.parametrize("value", ["inf", "-Infinity", "∞", "1e999", "1e200"])
def test_infinite_values(tmp_path, value):
    path = save(tmp_path, sample(x=[1, value, 2]))
    with pytest.raises(InputError, match=f'"x", row 3: the value is infinite.*--gaps={value},'):
        read(path)
    assert np.isnan(column(read(path, gaps=(value,)), "x").values[1])


@pytest.mark.parametrize("cells", [["$5", "€6"], ["5%", "0.06"]])
def test_mixed_units(tmp_path, cells):
    with pytest.raises(InputError, match="mixes units"):
        read(save(tmp_path, sample(x=cells)))
