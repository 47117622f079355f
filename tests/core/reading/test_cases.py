"""Small files of kinds that are easily misread: what is read, and what the user is told."""

from functools import cache

import numpy as np
import pytest

from core.errors import InputError
from report.settings import Settings
from report.templating.edition import make_edition
from tests.core.reading.files import CASES, column, left_out, read
from tests.report.lessons import language, study_of


def case(name, target="y", **flags):
    return read(CASES / name, target, **flags)


@cache
def told(name, target="y"):
    edition = make_edition(study_of(data=CASES / name, target=target), Settings(), language("en"))
    warnings = edition.context["warnings"]
    return " ".join(edition.label(key, **item.given).striptags() for item in warnings for key in item.labels)


def assert_same(table, other):
    for one, two in zip(table.columns, other.columns, strict=True):
        np.testing.assert_array_equal(one.values, two.values)


def test_turkish_windows():
    assert case("turkish-windows.csv", "Risk").classes == ("Düşük", "Yüksek")
    assert "Turkish Windows" in told("turkish-windows.csv", "Risk")


def test_polish_windows():
    assert all(words in told("polish-windows.csv") for words in ("Turkish Windows", "Cena z³", "--encoding"))
    table = case("polish-windows.csv", encoding="cp1250")
    assert (table.columns[2].name, table.source.notes) == ("Cena zł", ())


def test_last_row_total():
    table = case("last-row-total.csv", keep=("brand",))
    assert (len(table.labels), table.source.notes) == (40, ())


def test_genotypes():
    assert "--as-text gene" in told("genotypes.csv")
    assert column(case("genotypes.csv", as_text=("gene",), keep=("gene",)), "gene").levels == (
        "AA",
        "Aa",
        "aa",
    )


def test_na_is_a_class():
    assert all(words in told("na-is-a-class.csv") for words in ("40 rows", "label NA", "--as-text y"))
    table = case("na-is-a-class.csv", as_text=("y",))
    assert (table.classes, len(table.labels)) == (("AS", "EU", "NA"), 80)


def test_below_limit():
    assert (column(case("below-limit.csv"), "x1").values == 4).sum() == 7
    assert all(words in told("below-limit.csv") for words in ("7 cells", "--as-text x1"))


def test_units():
    assert_same(case("units.csv"), case("no-header.csv", "4", header=False))
    assert "unit GB" in told("units.csv")


def test_gap_code():
    assert np.isnan(case("gap-code.csv").columns[0].values).sum() == 8
    assert all(words in told("gap-code.csv") for words in ("-999", "--keep x1"))


def test_two_headers():
    table = case("two-headers.csv")
    assert (len(table.labels), table.classes) == (80, ("a", "b"))
    assert all(words in told("two-headers.csv") for words in ("row 2", "--keep-rows"))
    assert len(case("two-headers.csv", keep_rows=True, keep=("y",)).labels) == 81


@pytest.mark.parametrize(
    ("name", "classes"), [("spaces.txt", ("a", "b")), ("weka.arff", ("düşük", "çok yüksek"))]
)
def test_spaces_and_arff(name, classes):
    assert_same(case(name), case("no-header.csv", "4", header=False))
    assert (case(name).classes, told(name)) == (classes, "")


@pytest.mark.parametrize(("name", "first"), [("tiny-column.csv", 3.471e-10), ("huge-values.csv", -1.1593e27)])
def test_tiny_and_huge_values_are_read_whole(name, first):
    assert (case(name).columns[0].values[0], left_out(case(name))) == (first, {})


@pytest.mark.parametrize(
    ("name", "group", "count"), [("subjects.csv", "subject", 24), ("repeated-readings.csv", "sample", 40)]
)
def test_subjects_are_the_group_named_or_not(name, group, count):
    for table in (case(name), case(name, group=group)):
        assert (table.group, table.groups.max() + 1, left_out(table)) == (group, count, {})
    assert case(name, drop=(group,)).group is case(name, keep=(group,)).group is None
    assert f"--keep {group}" in told(name)


def test_two_columns_that_copy_the_label_are_left_out():
    table = case("two-column-leak.csv")
    assert left_out(table) == {"nurse": "copy", "error": "copy"}
    assert [column.name for column in table.label_copies] == ["nurse", "error"]
    assert left_out(case("two-column-leak.csv", keep=("nurse", "error"))) == {}


def test_one_unit():
    assert "--no-scale" in told("one-unit.csv")


def test_mixed_marks():
    assert column(case("mixed-marks.csv"), "ratio").values[:4].tolist() == [0.829, 0.816, 0.741, 1.021]
    assert "--decimal" in told("mixed-marks.csv")


def test_ticked_boxes():
    assert "1,2" in column(case("ticked-boxes.csv"), "ticked").levels
    assert "--decimal comma" in told("ticked-boxes.csv")


def test_one_or_blank():
    assert column(case("one-or-blank.csv"), "ticked").values[:3].tolist() == [0, 1, 0]


def test_lettered_gaps():
    table = case("lettered-gaps.csv")
    assert (np.isnan(column(table, "score").values).sum(), table.source.strays) == (24, ())


def test_slipped_unit():
    (note,) = case("slipped-unit.csv").source.notes
    weights = column(case("slipped-unit.csv"), "weight").values
    assert (note.kind, note.rows) == ("slipped", tuple(np.flatnonzero(weights > 1000) + 2))
    assert all(str(row) in told("slipped-unit.csv") for row in note.rows)


def test_what_arff_declares():
    table = case("declared.arff")
    assert (table.classes, column(table, "zone").levels) == (("bAt", "bat", "bet"), ("1", "2", "3", "4"))
    table = case("sparse.arff")
    assert (len(table.labels), table.classes) == (60, ("a", "b, or worse"))
    assert [column.values[:2].tolist() for column in table.columns] == [[0, 5], [4, 0]]
    with pytest.raises(InputError, match="Line 6 gives its row the weight 3"):
        case("weights.arff")


def test_what_a_workbook_declares():
    assert len(case("merged-label.xlsx").labels) == 90
    names = [column.name for column in case("two-tier.xlsx").columns]
    assert names == ["Önce nabız", "Önce ateş", "Sonra nabız", "Sonra ateş"]
    assert column(case("durations.xlsx"), "took").values[:2].tolist() == [5224, 5808]
    assert "seconds" in told("durations.xlsx")


def test_comment():
    table = case("comment.csv")
    assert (len(table.labels), [(note.kind, note.rows) for note in table.source.notes]) == (
        60,
        [("comments", (32,))],
    )


def test_infinite():
    with pytest.raises(InputError, match="--gaps=-Inf"):
        case("infinite.csv")


def test_addresses():
    assert left_out(case("addresses.csv")) == {"contact": "addresses"}
    assert "--keep contact" in told("addresses.csv") and "@" not in told("addresses.csv")
