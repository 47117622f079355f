"""Survey codes, accounting zeros, numbers that became dates, and rows of types and roles."""

from datetime import date

import numpy as np
import pytest

from core.data.screening import gap_codes
from core.errors import InputError
from tests.core.reading.files import (
    CASES,
    INCOME,
    assert_is_sample,
    column,
    left_out,
    notes,
    read,
    sample,
    save,
)

READING = CASES / "reading"


def test_98_and_99_are_gaps():
    table = read(READING / "codes-98-99.csv", "voted")
    assert sum(gaps.count for gaps in table.source.gaps) == 111
    assert max(np.nanmax(own.values) for own in table.columns) == 5
    assert column(read(READING / "codes-98-99.csv", "voted", keep=("q1",)), "q1").values.max() == 99


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        ([1, 2, 3, 97, 98, 99], {97, 98, 99}),
        ([*range(11), 77, 88, 99], {77, 88, 99}),
        ([-9, -8, *range(11)], {-9, -8}),
        ([-9, -8, 1, 2, 98, 99, 999], {-9, -8, 98, 99, 999}),
        ([18, 77, 88, 97, 998, 999], {998, 999}),
        ([1, 2, 5, 98], {98}),
        ([0, 30, 98], set()),
        ([0, 1, 88], set()),
        ([1, 2, 3, 8, 9], set()),
        ([0, 60, 98, 99], set()),  # marks
        ([0, 1, 98, 99, 100], set()),
        ([-9, -8, -3, 0, 4], set()),  # temperatures
        ([0.5, 1, 2, 98, 99], set()),
        ([97, 98, 99], set()),
    ],
)
def test_codes_lie_apart_from_a_scale(values, codes):
    assert set(gap_codes(np.array(values, float))) == codes


def test_an_accounting_zero_is_zero():
    path = READING / "accounting-dollar.csv"
    table, dashes = read(path, "renewed"), path.read_text().count("$-")
    assert (sum((own.values == 0).sum() for own in table.columns[1:]), table.source.gaps) == (dashes, ())
    restored = read(path, "renewed", gaps=notes(table)["zeros"].shown)
    assert sum(gaps.count for gaps in restored.source.gaps) == dashes


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        ([" -   ₺ ", " 1.250,50 ₺ ", " 3,00 ₺ "], 0),
        (["- TL", "12,5 TL", "3 TL"], 0),
        ([" -   ", " 1,250.50 ", " (3.00)"], 0),
        (["-", "$12.5", "$3"], np.nan),
        (["-   ", "12.5", "3   "], np.nan),  # aligned text
    ],
)
def test_a_dash_is_zero_only_in_an_accounting_format(tmp_path, cells, first):
    np.testing.assert_equal(
        column(read(save(tmp_path, sample(x=cells), delimiter=";")), "x").values[0], first
    )


def test_numbers_that_became_dates_are_refused_with_the_cause():
    path = READING / "numbers-as-dates.xlsx"
    with pytest.raises(
        InputError, match=r'"length".* 43 cells are dates \(rows 7, 9, 13, 17.*spreadsheet turns'
    ):
        read(path, "ok")
    assert left_out(read(path, "ok", drop=("length",))) == {"length": "dropped"}
    assert read(path, "ok", keep=("length",)).source.strays[0].count == 43


@pytest.mark.parametrize(
    "cells",
    [["5.Oca", "4.0", "3.Şub", "7.0"], ["13.4", "8-Sep", *[15.5, 2.25] * 19], ["01.05.2026"] * 5 + [3, 4]],
)
@pytest.mark.parametrize("name", ["x", "durum"])
def test_they_are_refused_in_text_files_and_in_the_label(tmp_path, cells, name):
    with pytest.raises(InputError, match=f'"{name}" holds numbers, but'):
        read(save(tmp_path, sample(**{name: cells}), delimiter=";"))


@pytest.mark.parametrize(
    "cells",
    [
        [date(2024, 1, 5), date(2024, 2, 7), 0],
        [date(2024, 1, 5), 1990, 1987],
        ["2.1", "2.1.10", "2.1.3", "3.4"],
        ["9:30", 1.5, 2.5],
    ],
)
def test_other_mixtures_are_not_refused(tmp_path, cells):
    assert read(save(tmp_path, sample(x=cells), "xlsx")).length == 40


def test_oranges_three_line_header():
    path = READING / "three-line-header.tab"
    table = read(path, "left")
    assert (table.source.rows, table.length, table.classes) == (200, 200, ("no", "yes"))
    assert (notes(table)["second_header"].rows, left_out(table)) == ((2, 3), {"customer_id": "declared"})
    assert [own.name for own in table.identifiers] == ["customer_id"]
    assert read(path, None).length == 200
    assert read(path, "left", keep_rows=True, keep=("left",), gaps=("no yes",)).classes == (
        "class",
        "no",
        "yes",
    )


def test_a_column_that_is_declared_no_feature_is_left_out(tmp_path):
    header, *rows = sample(x=INCOME[::-1])
    path = save(tmp_path, [header, ["c", "d", "c", "d"], ["", "", "i", "class"], *rows], delimiter="\t")
    assert_is_sample(table := read(path))
    assert (left_out(table), left_out(read(path, keep=("x",)))) == ({"x": "declared"}, {})


def test_types_are_skipped_above_text_and_letters_that_are_levels_are_not(tmp_path):
    header, *rows = sample(gelir=["c", "d", "s"], şehir=["t", "s"])
    assert read(save(tmp_path, [header, ["nominal"] * 3, *rows])).source.rows == 40
    assert read(save(tmp_path, [header, ["c", "t", ""], *rows])).source.rows == 41


def test_a_unit_is_no_role(tmp_path):
    header, *rows = sample(x=INCOME[::-1])
    assert left_out(read(save(tmp_path, [header, ["m", "", "s", ""], *rows]))) == {}
