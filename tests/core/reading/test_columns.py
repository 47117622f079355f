import numpy as np
import pytest

from core.data.source import Request
from core.errors import InputError
from core.reading import read_file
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
        ("CustomerID", range(0, 400, 10), "identifier"),
        ("Müşteri Numarası", range(0, 390, 10), "identifier"),
        ("Region id", range(13), None),
        ("humid", range(0, 400, 10), None),
        ("x", [f"w{row}" for row in range(20)], "rare"),
        ("x", ["9 am", "10.30 pm", "9h30", "12:00:01:250"], "dates"),
        ("CRSDepTime", [100 * (row % 20) + row for row in range(0, 60, 2)], "dates"),
        ("Giriş saati", [(100 * (row % 20) + row) / 100 for row in range(0, 60, 2)], "dates"),
        ("time", range(50, 2050, 50), None),
        ("Reaction time", range(300, 1500, 31), None),
        ("rownames", range(61000, 61120, 3), "identifier"),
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
    table = read(save(tmp_path, sample(x=["ISPARTA", "Isparta ", "Isparta", "None", "ısparta", "Isparta."])))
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
    [
        (["a", "A"], "one class"),
        ([f"c{at}" for at in range(40)], "too many"),
        (["a", "", "b", "", ""], "Too few rows: 16 of 40"),
    ],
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
        return read(save(tmp_path, [["x", "durum"], *enumerate([*values] * 5)]), keep=("x",), **flags).classes

    assert len(label(f"c{at}" for at in range(100))) == 100
    assert len(label(range(20))) == 20
    assert len(label(range(21), as_text=("durum",))) == 21
    assert len(label(range(21), task="classes")) == 21
    assert read_file(Request(tmp_path / "table.csv", "durum", keep=("x",))).table.label.task == "number"
    with pytest.raises(InputError, match="too many classes"):
        label(range(101), as_text=("durum",))


def test_as_text_reads_categories_as_written(tmp_path):
    path = save(tmp_path, sample(x=["01", "1", "1.0 ", "NA", ""], zip=range(34000, 34025)))
    table = read(path, as_text=("x", "zip"), keep=("zip",))
    assert column(table, "x").levels == ("", "01", "1", "1.0", "NA")
    assert (len(column(table, "zip").levels), table.source.notes) == (25, ())


def test_gaps_adds_spellings_to_every_column(tmp_path):
    rows = sample(x=[1.5, "-999", "-999,00", "YOK"], y=["a", "b", "yok"], z=[-999], durum=[*"abab", "Yok"])
    table = read(save(tmp_path, rows), gaps=("-999", "yok"))
    assert left_out(table) == {"z": "empty"}
    assert column(table, "x").values[:4].tolist() == [1, 0, 0, 0]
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
    table = read(save(tmp_path, sample(x=cells, durum=cells)), keep=("x",))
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
        ([0, 1, 0, 1, 999], "999"),
        ([1, 2, 3, 5, -9], "-9"),
        ([-2, -1, 3, 5, -9], None),
        ([0, 20, 35, 60, 99], None),
    ],
)
def test_a_gap_code_is_a_gap_unless_the_column_is_kept(tmp_path, cells, code):
    table = read(path := save(tmp_path, sample(x=cells)))
    found = [(note.kind, note.count, note.shown) for note in table.source.notes]
    assert found == [("gap_code", 8, (code,))] * bool(code)
    assert np.isnan(column(table, "x").values[4]) == bool(code)
    assert column(read(path, keep=("x",)), "x").values[:5].tolist() == cells


def test_a_column_may_have_two_gap_codes(tmp_path):
    table = read(save(tmp_path, sample(x=[1, 2, 99, 999, -999, 4])))
    np.testing.assert_array_equal(column(table, "x").values[:6], [1, 2, np.nan, np.nan, np.nan, 4])


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_box_that_is_ticked_or_blank_is_a_feature(tmp_path, kind):
    rows = sample(
        one=[1, "", 1, "oops", *[1, "", ""] * 12],
        code=["", 3, ""],
        word=["", "", "x"],
        year=[2020, 2020, ""],
        rare=[1, *[""] * 19],
    )
    table = read(path := save(tmp_path, rows, kind))
    ticks = [column(table, name).values[:3].tolist() for name in ("one", "code", "word")]
    assert ticks == [[1, 0, 1], [0, 1, 0], [0, 0, 1]]
    assert (left_out(table), table.source.gaps[0].column) == (
        {"year": "constant", "rare": "constant"},
        "word",
    )
    assert column(read(path, keep=("rare",)), "rare").values.sum() == 2


def test_lettered_gaps_are_gaps_among_numbers_and_in_the_label(tmp_path):
    rows = sample(x=[1.5, ".a", 2, ".Z", "._"], kind=[".c", ".h", ".py"], durum=[0, 1, 1, 0, 0, 1, ".b"])
    table = read(save(tmp_path, rows))
    assert np.isnan(column(table, "x").values[:5]).tolist() == [False, True, False, True, True]
    assert (column(table, "kind").levels, table.classes) == ((".c", ".h", ".py"), ("0", "1"))


@pytest.mark.parametrize(("factor", "rows"), [(1000, (5, 22)), (100, (5, 22)), (0.01, (5, 22)), (3, None)])
def test_cells_in_another_unit_are_told_and_read_as_they_are(tmp_path, factor, rows):
    weights = np.random.default_rng(0).normal(70, 9, 40).round(1)
    weights[[3, 20]] *= factor
    table = read(save(tmp_path, sample(x=weights.tolist())))
    assert column(table, "x").values.tolist() == weights.tolist()
    assert [note.rows for note in table.source.notes] == [rows] * bool(rows)


def test_one_address_keeps_a_column_off_the_page(tmp_path):
    path = save(tmp_path, sample(x=["none", "phone", "Ali <ali@örnek.org.tr>"], y=["5@2.50", "@home", "a@b"]))
    assert left_out(read(path)) == {"x": "addresses"}
    assert len(column(read(path, keep=("x",)), "x").levels) == 3


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"n" * 1001: [1.5, 2]}, "The name"),
        ({"durum": ["a", "b" * 1001]}, "The class"),
        ({"x": ["a", "b" * 1001]}, 'In "x", the level'),
    ],
)
def test_text_too_long_for_a_page_is_refused_in_a_short_line(tmp_path, columns, cause):
    with pytest.raises(InputError, match=f"^{cause} .{{1,80}} has more than 1,000 characters"):
        read(save(tmp_path, sample(**columns)))
