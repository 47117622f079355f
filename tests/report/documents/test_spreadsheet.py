"""CSV for Excel."""

import csv
import io
import re

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from report.documents.spreadsheet import Verbatim, cell, write_csv


def test_each_language_gets_its_regions_separator_and_decimal_mark():
    rows = [["Şule", 0.25, -3, None]]
    assert write_csv(rows, "tr") == "\ufeffŞule;0,25;-3;\r\n".encode()
    assert write_csv(rows, "en") == "\ufeffŞule,0.25,-3,\r\n".encode()


@pytest.mark.parametrize(
    ("number", "text"),
    [(1e-7, "0.0000001"), (100.0, "100"), (-0.0, "0"), (-1.5, "-1.5"), (np.float64(0.5), "0.5")],
)
def test_numbers_are_written_out_plainly(number, text):
    assert cell(number, "en") == text


@pytest.mark.parametrize(
    "student",
    ["007", "123456789012345678", "12E3", "2024-01", "1/2", "MAR21", "1-sept", "5 PM", "50%", "true"],
)
def test_id_that_excel_would_rewrite_is_kept_as_text(student):
    assert cell(Verbatim(student), "en") == f'="{student}"'


@pytest.mark.parametrize("student", ["20240001", "s007", "ab-12", "E12", "A1", "mark21", "May", "cs2021001"])
def test_id_that_excel_leaves_alone_is_written_as_it_is(student):
    assert cell(Verbatim(student), "en") == student


@given(st.text('=+-@,;"\t\r\n a1', max_size=8), st.sampled_from(["tr", "en"]), st.sampled_from(",;"))
@example("=1+1", "en", ",")
@example("a,=1+1", "tr", ",")
@example("a\n=1+1", "tr", ",")
@example('a,"=1+1', "tr", ",")
def test_no_cell_starts_a_formula_whichever_separator_excel_splits_on(text, language, separator):
    written = write_csv([["first", text, "last"]], language).decode("utf-8-sig")
    cells = [
        value for row in csv.reader(io.StringIO(written, newline=""), delimiter=separator) for value in row
    ]
    assert [value for value in cells if re.match(r"\s*[=+@-]", value)] == []


def test_id_that_looks_like_a_formula_is_inert():
    assert cell(Verbatim("=1+1"), "en") == "'=1+1"
    assert cell(Verbatim('0"&A1&"'), "en") == '0"&A1&"'


@pytest.mark.parametrize("student", ["NİS21", "nis21", "3 Mayıs", "ŞUB-2", "DEC1"])
def test_a_month_of_the_sheets_own_language_is_kept_as_text_too(student):
    assert cell(Verbatim(student), "tr") == f'="{student}"'


def test_any_language_has_its_marks():
    assert write_csv([[0.5, 1]], "de").decode("utf-8-sig") == "0,5;1\r\n"
