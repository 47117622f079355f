"""A new row is read as it would be at the end of the training file."""

import gzip
from datetime import date, timedelta

import numpy as np
import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from core.data.table import RARE_LEVEL
from core.errors import InputError
from core.reading.again import read_new, read_training
from tests.core.reading.files import CASES, INCOME, LABELS, cells_of, read, sample, save

NO_TABLES = "roster", "new-rows", "far-cell", "infinite", "weights"
FLAGS = {"turkish-windows.csv": {"target": "Risk"}, "no-header.csv": {"target": "4", "header": False}}
TABLES = sorted(path.name for path in CASES.glob("*.*") if not path.name.startswith(NO_TABLES))


def new_rows(folder, training, rows, kind="csv", delimiter=";", **flags):
    """Train on the sample with the column x, and read these rows."""
    recipe = read(
        save(folder, sample(gelir=[1, 2], x=training), delimiter=";"), drop=("gelir", "şehir"), **flags
    ).source.recipe
    return read_new(save(folder, rows, kind, delimiter), recipe)


def new_cells(folder, training, cells, **options):
    """The values of new cells of x, with its cause in place of each that is in doubt."""
    rows = new_rows(folder, training, [["x", "no"], *([cell, 1] for cell in cells)], **options)
    causes = {row: doubt.cause for doubt in rows.doubts for row in doubt.rows}
    return [
        causes.get(row, cell) for row, cell in zip(rows.numbers, cells_of(rows.columns)["x"], strict=True)
    ]


@pytest.mark.parametrize("name", TABLES)
def test_every_case_reads_the_same_as_new_rows(name):
    table = read(CASES / name, **{"target": "y"} | FLAGS.get(name, {}))
    rows = read_new(CASES / name, table.source.recipe)
    assert rows.doubts == ()
    assert cells_of(rows.columns, np.isin(rows.numbers, table.rows)) == cells_of(table.columns)


def turkish(text):
    return text.translate(str.maketrans(",.", ".,"))


# Each is one column's habit. It spells a number, and is given the row's luck, from 0 to 9.
HABITS = [
    lambda value, luck: f"{value:.2f}",
    lambda value, luck: turkish(f"{value:.{3 if luck > 2 else 1}f}"),
    lambda value, luck: f"{value * 100:,.1f}",
    lambda value, luck: turkish(f"{value * 100:,.{luck % 2}f}"),
    lambda value, luck: (turkish if luck < 3 else str)(f"{value:.{luck % 3 + 1}f}"),
    lambda value, luck: "%" + turkish(f"{value:.{luck % 4}f}"),
    lambda value, luck: f" ${value * 50:,.2f} " if luck else " $-   ",
    lambda value, luck: f"({value:.1f})" if luck < 4 else f"{value:.1f}",
    lambda value, luck: f"{value:.2f} kg",
    lambda value, luck: f"{value:.1f}" if luck else "<0.5",
    lambda value, luck: f"{value:.1f}" if luck > 2 else ["-999", "NA", ""][luck],
    lambda value, luck: str(int(value) % 5 + 1) if luck > 1 else ["98", "99"][luck],
    lambda value, luck: ["Evet", "EVET ", "hayır", "Hayır.", "?"][luck % 5],
    lambda value, luck: ["a", "b"][luck % 2] if luck else f"remark {value:.0f}",
    lambda value, luck: ["TRUE", "yanlış", "Doğru", "false"][luck % 4],
    lambda value, luck: ["1", ""][luck % 2],
]
FORMS = st.sampled_from([("csv", ","), ("csv", ";"), ("csv", "\t"), ("xlsx", "")])
QUICK = settings(max_examples=60, deadline=None, derandomize=True, database=None)


def habitual(habits, seed, rows):
    random = np.random.default_rng(seed)
    cells = [
        [HABITS[habit](random.uniform(1, 90), random.integers(10)) for habit in habits] for _ in range(rows)
    ]
    header = [*(f"c{at}" for at in range(len(habits))), "durum"]
    return [header, *([*row, "ab"[label]] for row, label in zip(cells, LABELS * 3, strict=False))]


TABLE = {
    "habits": st.lists(st.integers(0, len(HABITS) - 1), min_size=2, max_size=5),
    "seed": st.integers(0, 999),
}


@QUICK
@given(**TABLE, cut=st.integers(1, 59), forms=st.tuples(FORMS, FORMS), order=st.randoms())
def test_a_table_cut_in_two_reads_the_same_in_its_parts_as_whole(
    tmp_path_factory, habits, seed, cut, forms, order
):
    folder, (header, *rows) = tmp_path_factory.mktemp("cut"), habitual(habits, seed, 60)
    table = read(save(folder, [header, *rows], delimiter=";"))
    for part, form in zip((slice(cut), slice(cut, None)), forms, strict=True):
        places = order.sample(range(len(habits)), len(habits))
        moved = [[row[at] for at in places] for row in [[name.upper() for name in header], *rows[part]]]
        is_filled = np.array([any(map(str.strip, row)) for row in moved[1:]])
        assume(is_filled.all())
        found = read_new(save(folder, moved, *form), table.source.recipe)
        assert (found.doubts, cells_of(found.columns)) == ((), cells_of(table.columns, part))


@QUICK
@given(**TABLE, count=st.integers(1, 4))
@example(habits=list(range(len(HABITS))), seed=0, count=4)
def test_new_rows_read_as_they_do_at_the_end_of_the_training_file(tmp_path_factory, habits, seed, count):
    folder, (header, *rows) = tmp_path_factory.mktemp("end"), habitual(habits, seed, 100 + count)
    whole = read(save(folder, [header, *rows], delimiter=";"))
    recipe = read(save(folder, [header, *rows[:100]], delimiter=";")).source.recipe
    found = read_new(save(folder, [header, *rows[100:]], delimiter=";"), recipe)
    assert (found.doubts, cells_of(found.columns)) == ((), cells_of(whole.columns, slice(100, None)))


SMALL, SCALE = ["1,5", "22,25", "9"], [1, 2, 3, 4, 5, 1, 2]


@pytest.mark.parametrize(
    ("training", "cells", "values"),
    [
        (
            SMALL,
            ["9.25", "12,500", "12.500", "(3)", "<1", "NA", "-999", "999"],
            [9.25, 12.5, 12.5, -3, 1, *[None] * 3],
        ),
        (["1.234,5", "20.000", "800"], ["12.500", "12,500"], [12500, 12.5]),
        (["1,234.5", "20,000", "800"], ["12.500", "900,5"], [12500, 900.5]),
        (["%5", "%12,5", "%40"], ["%12,500", "7%", "0"], [12.5, 7, 0]),
        (SCALE, ["98", "99", "-9", "7"], [None, None, None, 7]),
        ([f"{value} GB" for value in INCOME], ["5 GB", "7GB", "8"], [5, 7, 8]),
        (["$5", "$7.50", "$20"], ["$ -", "6"], [0, 6]),
        (["1", ""], ["", "1", "0"], [0, 1, 0]),
        (["soon", *INCOME[1:]], ["5", "later"], [5, None]),
        (["Kadın", "erkek", ""], ["KADIN", "Erkek.", "?", "diğer"], ["Kadın", "erkek", "", "diğer"]),
        (["one remark", *["a", "b"] * 20], ["A", "one remark", "another"], ["a", RARE_LEVEL, RARE_LEVEL]),
        (["True", "False"], ["DOĞRU", "yanlış"], ["True", "False"]),
    ],
)
def test_a_new_cell_is_read_as_the_training_cells_were(tmp_path, training, cells, values):
    assert new_cells(tmp_path, training, cells) == values


@pytest.mark.parametrize(
    ("training", "good", "bad", "cause"),
    [
        (SMALL, "200", "300", "far outside"),
        (SMALL, "-200", "inf", "far outside"),
        (SMALL, "2", "iki", "text"),
        (SMALL, "2", "8.Eyl", "a date"),
        (["%5", "%12,5", "%40"], "%3", "0,12", "sign"),
        (["$5", "$7.50", "$20"], "$3", "€3", "sign"),
        (SMALL, "3", "<3%", "sign"),
        ([f"{value} GB" for value in INCOME], "5 GB", "5 MB", "text"),
        (["1", ""], "1", "2", "other than"),
        ([800, 2000, 1500], "900", "1.234", "decimal"),
    ],
)
def test_a_cell_that_cannot_be_trusted_costs_its_row_alone(tmp_path, training, good, bad, cause):
    first, doubted, last = new_cells(tmp_path, training, [good, bad, good])
    assert isinstance(first, float) and first == last and cause in doubted


def test_the_flags_hold_for_new_rows(tmp_path):
    assert new_cells(tmp_path, SCALE, ["yok", "9.0", "2"], gaps=("yok", "9")) == [None, None, 2]
    assert new_cells(tmp_path, [*SCALE, 99], ["99", "-9"], keep=("x",)) == [99, -9]
    assert new_cells(tmp_path, ["AA", "aa", "NA"], ["aa", "NA", "Aa"], as_text=("x",)) == ["aa", "NA", "Aa"]
    assert new_cells(tmp_path, ["1.200", "2.500", "900"], ["1.234"], decimal="comma") == [1234]


def test_a_workbook_follows_text_and_text_a_workbook(tmp_path):
    typed = new_cells(tmp_path, ["1.234,5", "20.000", "800"], [12.125, date(2024, 9, 8), 3], kind="xlsx")
    assert typed[::2] == [12.125, 3] and "date" in typed[1]
    rows = sample(x=[timedelta(hours=30), timedelta(minutes=5), timedelta(hours=2)])
    recipe = read(save(tmp_path, rows, "xlsx")).source.recipe
    found = read_new(save(tmp_path, "x,şehir,gelir\n1:00:30,Muş,1.5"), recipe)
    assert cells_of(found.columns) == {"gelir": [1.5], "şehir": ["Muş"], "x": [3630]}


@pytest.mark.parametrize("kind", ["csv", "xlsx", "xls", "ods"])
def test_the_new_files_own_form_is_found_afresh(tmp_path, kind):
    table = read(save(tmp_path, sample(no=range(40))))
    rows = [
        ["Yeni"],
        [],
        ["", "NO", "ŞEHİR", "Gelir"],
        ["", "", "", "TL"],
        ["", "007", "Muş", 5.5],
        ["", 8, "", ""],
    ]
    path = save(tmp_path, [*rows, ["", "Toplam", "", 5.5], ["Kaynak: TÜİK"]], kind, ";", "cp1254")
    path.write_bytes(gzip.compress(path.read_bytes()))
    found = read_new(path, table.source.recipe)
    assert (found.numbers.tolist(), found.doubts) == ([5, 6], ())
    assert cells_of(found.columns + found.identifiers) == {
        "gelir": [5.5, None],
        "şehir": ["Muş", ""],
        "no": ["007", "8"],
    }
    assert [(note.kind, note.rows) for note in found.skipped] == [("second_header", (4,)), ("footer", (7, 8))]


def test_a_last_row_with_a_known_level_is_no_total(tmp_path):
    found = new_rows(tmp_path, ["Good", "Average", "Poor"], [["x", "no"], ["Good", 1], ["Average", 2]])
    assert cells_of(found.columns) == {"x": ["Good", "Average"]}


@pytest.mark.parametrize("encoding", ["cp1250", "utf-8", "utf-16"])
def test_a_stated_encoding_is_tried_where_the_new_file_is_not_unicode(tmp_path, encoding):
    rows = [
        ["x", "miasto", "y"],
        *([value, ["Łódź", "Kraków"][at % 2], LABELS[at]] for at, value in enumerate(INCOME)),
    ]
    table = read(save(tmp_path, rows, encoding="cp1250"), "y", encoding="cp1250")
    found = read_new(save(tmp_path, rows[:2], encoding=encoding), table.source.recipe)
    assert cells_of(found.columns)["miasto"] == ["Łódź"]


def test_without_a_header_the_labels_column_may_be_absent(tmp_path):
    rows = [row[::-1] for row in sample()[1:]]
    table = read(save(tmp_path, rows), "1", header=False)
    for own in rows, [row[1:] for row in rows]:
        assert cells_of(read_new(save(tmp_path, own), table.source.recipe).columns) == cells_of(table.columns)
    with pytest.raises(InputError, match="has 1 columns"):
        read_new(save(tmp_path, [row[2:] for row in rows]), table.source.recipe)


def test_after_a_transposed_file_new_samples_may_lie_either_way(tmp_path):
    rows = sample(x=[1.5, 2, 4])
    table = read(save(tmp_path, list(zip(*rows, strict=True))), transpose=True)
    for own in rows[:4], list(zip(*rows[:4], strict=True)):
        found = read_new(save(tmp_path, own), table.source.recipe)
        assert cells_of(found.columns) == cells_of(table.columns, slice(3))


def test_a_training_file_may_grow_but_not_by_a_class(tmp_path):
    recipe = read(save(tmp_path, rows := sample())).source.recipe
    grown = read_training(save(tmp_path, [*rows, [7, "Van", "GİTTİ"], [8, "Muş", "gtiti"]]), recipe)
    assert (grown.numbers[-1], grown.label.values[-1], grown.doubts) == (42, 0, ())
    (doubt,) = read_training(save(tmp_path, [*rows, *[[7, "Van", "yeni"]] * 5]), recipe).doubts
    assert str(doubt).startswith('Rows 42-46, column "durum": a class that the report has not seen')
