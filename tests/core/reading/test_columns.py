import numpy as np
import pytest

from core.errors import InputError
from tests.core.reading.files import INCOME, column, left_out, notes, read, sample, save

MOSTLY_NUMBERS = [*INCOME[:36], "a", "b", "c", "d"]


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("x", [7, 7.0, ""], "constant"),
        ("x", ["a", "A "], "constant"),
        ("x", ["", "NA"], "empty"),
        ("x", ["a", "b", "", "", ""], "mostly_empty"),
        ("x", [f"w{row}" for row in range(21)], "many_levels"),
        ("x", MOSTLY_NUMBERS, "many_levels"),
        ("x", ["31.01.2024", "2024-02-01T10:00:00Z", "3 Şubat 2024", "Feb 4, 2024", "9:30 PM"], "dates"),
        ("x", [20240131, 20240201], "dates"),
        ("Kayıt tarihi", [45300, 45310], "dates"),
        ("x", range(101, 141), "identifier"),
        ("CustomerID", range(0, 140, 10), "identifier"),
        ("Müşteri Numarası", range(0, 140, 10), "identifier"),
        ("Region id", range(13), None),
        ("humid", range(0, 400, 10), None),
        ("x", [f"w{row}" for row in range(20)], None),
    ],
)
def test_what_is_left_out(tmp_path, name, cells, reason):
    assert left_out(read(save(tmp_path, sample(**{name: cells})))).get(name) == reason


def test_keep_and_drop_overrule(tmp_path):
    path = save(tmp_path, sample(no=range(40), x=MOSTLY_NUMBERS, same=[1]))
    table = read(path, keep=("NO", "x"), drop=("ŞEHİR",))
    assert [column.name for column in table.columns] == ["gelir", "no", "x"]
    assert table.source.strays[0].rows == (38, 39, 40, 41)
    assert left_out(table) == {"şehir": "dropped", "same": "constant"}
    for flags, cause in [
        ({"keep": ("same",)}, "cannot keep"),
        ({"keep": ("x",), "drop": ("x",)}, "both"),
        ({"drop": ("durum",)}, "is the --target"),
        ({"drop": ("gelir", "şehir")}, "No usable column"),
    ]:
        with pytest.raises(InputError, match=cause):
            read(path, **flags)


def test_levels_take_their_commonest_spelling(tmp_path):
    table = read(save(tmp_path, sample(x=["ISPARTA", "Isparta ", "Isparta", "None", "ısparta"])))
    assert column(table, "x").levels == ("Isparta", "None")


@pytest.mark.parametrize(
    ("cells", "classes", "labels"),
    [
        (["10", "1", "1.0", "1,0", "2"], ("1", "2", "10"), [2, 0, 0, 0, 1]),
        (["10", "2", "x", "X", "x"], ("10", "2", "x"), [0, 1, 2, 2, 2]),
        (["-", "+"], ("+", "-"), [1, 0, 1, 0, 1]),
    ],
)
def test_classes(tmp_path, cells, classes, labels):
    table = read(save(tmp_path, sample(durum=cells)))
    assert (table.classes, table.labels[:5].tolist()) == (classes, labels)


@pytest.mark.parametrize(
    ("cells", "cause"),
    [(["a", "A"], "one class"), (INCOME, "continuous"), (["a", "", "b", "", ""], "Too few rows: 16 of 40")],
)
def test_labels_that_cannot_be_learned(tmp_path, cells, cause):
    with pytest.raises(InputError, match=cause):
        read(save(tmp_path, sample(durum=cells)))


def test_unlabelled_and_duplicate_rows_are_counted(tmp_path):
    rows = sample(x=[1, "", 2])
    rows += [rows[1], rows[2], [1.5, "Van", 1, "?"]]
    table = read(save(tmp_path, rows), drop=("gelir",))
    assert (table.source.rows, table.source.unlabelled, table.source.duplicates) == (43, 1, 2)
    assert "Van" not in column(table, "şehir").levels


def test_a_long_table_keeps_its_rows_in_step(tmp_path):
    rows = [[row / 8, "ab"[row % 2], row % 3] + [""] * (row > 9000) for row in range(15_000)]
    table = read(save(tmp_path, [["x", "y", "durum"], *rows]))
    assert table.columns[0].values.tolist() == [row[0] for row in rows]
    assert table.labels.tolist() == [row[2] for row in rows]


def test_groups_are_numbered_as_they_appear_and_are_no_feature(tmp_path):
    path = save(tmp_path, sample(kişi=["z", "a", "", "Z", "NA"]))
    table = read(path, group="KİŞİ")
    assert (table.group, table.groups[:10].tolist()) == ("kişi", [0, 1, 2, 0, 3, 0, 1, 4, 0, 5])
    assert [column.name for column in table.columns] == ["gelir", "şehir"]
    with pytest.raises(InputError, match="is the --target"):
        read(path, group="durum")


@pytest.mark.parametrize("distinct", [20, 17])
def test_nearly_distinct_text_is_left_out_of_a_short_table(tmp_path, distinct):
    path = save(tmp_path, sample(x=[f"p{row}@example.org" for row in range(distinct)])[:21])
    assert left_out(read(path)) == {"x": "distinct"}
    assert len(column(read(path, keep=("x",)), "x").levels) == distinct


def test_a_label_has_up_to_100_classes_or_20_numbers(tmp_path):
    def label(values, **flags):
        return read(save(tmp_path, [["x", "durum"], *enumerate([*values] * 3)]), keep=("x",), **flags).classes

    assert len(label(f"c{at}" for at in range(100))) == 100
    assert len(label(range(20))) == 20
    assert len(label(range(21), as_text=("durum",))) == 21
    with pytest.raises(InputError, match=r"continuous.*no regression.*--as-text"):
        label(range(21))
    with pytest.raises(InputError, match="too many classes"):
        label(range(101), as_text=("durum",))


def test_as_text_reads_categories_as_written(tmp_path):
    path = save(tmp_path, sample(x=["01", "1", "1.0 ", "NA", ""], zip=range(34000, 34025)))
    table = read(path, as_text=("x", "zip"))
    assert column(table, "x").levels == ("", "01", "1", "1.0", "NA")
    assert (len(column(table, "zip").levels), table.source.notes) == (25, ())


def test_gaps_adds_spellings_to_every_column(tmp_path):
    rows = sample(x=[1.5, "-999", "-999,00", "YOK"], y=["a", "b", "yok"], z=[-999], durum=[*"abab", "Yok"])
    table = read(save(tmp_path, rows), gaps=("-999", "yok"))
    assert left_out(table) == {"x": "constant", "z": "empty"}
    assert (column(table, "y").levels, table.classes, table.source.unlabelled) == (
        ("", "a", "b"),
        ("a", "b"),
        8,
    )


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["<4", "> 9,5", "≤1", "≥-2", "<=3", "7"], [4, 9.5, 1, -2, 3, 7]),
        ([f"{row},5 mg/dL" for row in range(30)], [0.5, 1.5]),
        (["<1°C", "NA", *(f"{row}.5°C" for row in range(30))], [1, np.nan, 0.5]),
    ],
)
def test_limits_and_units_are_numbers(tmp_path, cells, values):
    table = read(save(tmp_path, sample(x=cells)))
    np.testing.assert_array_equal(column(table, "x").values[: len(values)], values)
    assert {"limits", "unit"} & notes(table).keys()


@pytest.mark.parametrize("cells", [["<5", ">5"], ["36 months", "60 months"], ["<=50K", ">50K"]])
def test_a_few_ranges_or_amounts_are_levels(tmp_path, cells):
    table = read(save(tmp_path, sample(x=cells, durum=cells)))
    assert column(table, "x").levels == table.classes == tuple(cells)


@pytest.mark.parametrize("units", [("GB", "MB"), ("k", ""), ("A", "A")])
def test_mixed_units_and_codes_are_not_numbers(tmp_path, units):
    cells = [f"{row}{units[row % 2]}" for row in range(100, 140)]
    assert left_out(read(save(tmp_path, sample(x=cells)))) == {"x": "many_levels"}


@pytest.mark.parametrize(
    ("cells", "code"),
    [
        ([1, 2, 3, 5, 99], "99"),
        ([-3.5, 2, 3, 5, -9999.9], "-9999.9"),
        ([0, 20_000, 35_000, 90_000, -999], "-999"),
        ([60, 75, 81, 98, 99], None),
        ([-99, -80, -20, 0, 40], None),
        ([1, 2, 3, 5, 500], None),
    ],
)
def test_likely_gap_codes(tmp_path, cells, code):
    found = read(save(tmp_path, sample(x=cells))).source.notes
    assert [(note.kind, note.count, note.shown) for note in found] == [("gap_code", 8, (code,))] * bool(code)
