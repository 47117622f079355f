import pytest

from core.errors import InputError
from tests.core.reading.files import INCOME, column, left_out, read, sample, save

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
