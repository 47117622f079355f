"""A label that is a number, no label, rare classes, and a file with a sample in each column."""

import msgspec
import numpy as np
import pytest

from core.errors import InputError
from tests.core.reading.files import (
    CASES,
    INCOME,
    assert_is_sample,
    cells_of,
    left_out,
    notes,
    read,
    sample,
    save,
)

PRICES = np.random.default_rng(5).uniform(10, 90, 40).round(3).tolist()


def test_rows_labelled_with_a_gap_code_are_left_out():
    table = read(path := CASES / "number" / "label-code.csv", "y")
    assert (table.label.task, table.length, table.source.unlabelled) == ("number", 112, 8)
    assert (notes(table)["label_code"].count, table.rows[0], table.label.values[0]) == (8, 3, 40.486)
    assert read(path, "y", keep=("y",)).label.values.min() == -999


def test_a_number_is_read_as_any_column_is_and_its_values_stay_out_of_the_source(tmp_path):
    cells = [f"{price} TL".replace(".", ",") for price in PRICES]
    table = read(save(tmp_path, sample(durum=["9999", "yok", "NA", *cells[3:]]), delimiter=";"))
    assert (table.label.values.tolist(), table.source.unlabelled) == (PRICES[3:], 3)
    assert (notes(table)["label_code"].count, notes(table)["label_words"].rows) == (1, (3,))
    source = msgspec.json.encode(table.source).decode()
    assert not any(str(price) in source.replace(",", ".") for price in PRICES)


def test_task_overrules(tmp_path):
    path = save(tmp_path, sample(durum=[1, 2, 3, 4]))
    assert (read(path).label.task, read(path, task="number").label.task) == ("classes", "number")
    with pytest.raises(InputError, match=r"too many classes.*--task number"):
        read(save(tmp_path, sample(durum=PRICES)), task="classes")
    with pytest.raises(InputError, match="holds text"):
        read(save(tmp_path, sample()), task="number")


def test_without_a_label_every_row_is_used_and_likely_labels_are_named(tmp_path):
    rows = sample(ad=[f"kişi {row}" for row in range(40)], durum=["a", "b", ""])
    table = read(
        save(tmp_path, [["Anket"], *rows, ["", "", "kişi 99", ""], [5, "", "", ""], ["Toplam", "", "", 7]]),
        None,
    )
    assert (table.label, table.rows.tolist()) == (None, list(range(3, 45)))
    assert table.source.label_like == ("durum", "şehir")
    assert cells_of(table.identifiers)["ad"][:2] == ["kişi 0", "kişi 1"]


def test_without_a_label_a_first_row_of_data_is_refused_and_wavelengths_are_names(tmp_path):
    rows = np.random.default_rng(0).normal(size=(30, 8)).round(3).tolist()
    with pytest.raises(InputError, match="--no-header"):
        read(save(tmp_path, rows), None)
    assert read(save(tmp_path, rows), None, header=False).length == 30
    assert (
        read(save(tmp_path, [[901.85 + 3.9 * at - at * at / 50 for at in range(8)], *rows]), None).length
        == 30
    )


def test_a_stray_class_is_left_out_and_counted():
    table = read(path := CASES / "score" / "stray-class.csv", "y")
    assert (table.classes, table.source.rows - table.length, table.source.unlabelled) == (("no", "yes"), 1, 0)
    assert notes(table)["rare_classes"].count == 1
    assert read(path, "y", keep=("y",)).classes == ("no", "yes", "yse")


def test_a_class_needs_five_rows_and_columns_are_judged_without_the_others(tmp_path):
    rows = [*sample(x=[1]), *[[7, "Muş", 1, "beş"]] * 5, *[[7, "Muş", 2, "dört"]] * 4]
    table = read(save(tmp_path, rows))
    assert (table.classes, left_out(table)) == (("beş", "gitti", "kaldı"), {"x": "constant"})
    with pytest.raises(InputError, match=r"Too little is left.*--keep"):
        read(save(tmp_path, sample(durum=["a"] * 36 + ["b"] * 4)))


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_transposed_file_gives_the_same_table(tmp_path, kind):
    turned = [["Anket"], *zip(*sample(), strict=True), ["Kaynak: TÜİK"]]
    assert_is_sample(table := read(path := save(tmp_path, turned, kind), transpose=True))
    assert table.rows.tolist() == list(range(2, 42))
    with pytest.raises(InputError, match="give --transpose"):
        read(path)


def test_a_transposed_file_with_a_short_row_is_refused(tmp_path):
    first, second, third = zip(*sample(), strict=True)
    with pytest.raises(InputError, match="Row 2 has 40 cells where 41"):
        read(save(tmp_path, [first, second[1:], third]), transpose=True)


def test_spectra_in_columns_under_a_row_counter(tmp_path):
    values = np.random.default_rng(0).normal(size=(25, 30)).round(3).tolist()
    rows = [["", "nm", *range(30)], *([at, 900.5 + 4 * at, *own] for at, own in enumerate(values))]
    path = save(tmp_path, rows)
    assert notes(read(path, None))["sideways"].column == "nm"
    table = read(path, None, transpose=True)
    assert cells_of(table.columns) == {str(900.5 + 4 * at): own for at, own in enumerate(values)}
    assert ([own.name for own in table.identifiers], "sideways" in notes(table)) == (["sample"], False)
    assert read(path, "nm", transpose=True).label.name == "nm"
    upright = [["a", *(f"x{at}" for at in range(30))], *([INCOME[at], *own] for at, own in enumerate(values))]
    assert "sideways" not in notes(read(save(tmp_path, upright), None))
