"""What a report says of a table's shape, of score against k and of a number's errors."""

import re
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from core.data.table import Column
from report.conclusions.shape import gather_shape
from tests.core.tables import noise_table, noisy_table, number_table, relabelled, unlabelled
from tests.report.conclusions.test_decision import BOTH, box, changed, said, study
from tests.report.lessons import ODD_NAMES, noise, save, sections, study_of


def named(table, names):
    columns = (Column(name, column.values) for name, column in zip(names, table.columns, strict=True))
    return replace(table, columns=tuple(columns))


def two_causes(rows=200):
    """x0 and x1 go with the first and x2 against it; x3 and x4 go with the second; x5 with neither."""
    random = np.random.default_rng(4)
    first, second = random.normal(size=(2, rows))
    values = np.c_[first, first, -first, second, second, 0 * first]
    return values + random.normal(size=(rows, 6)) * [0.1, 0.2, 0.3, 0.1, 0.2, 1]


@cache
def shaped():
    return study(unlabelled(two_causes()))


@cache
def of_a_number():
    values = two_causes()
    return study(
        number_table(values, 5000 + 900 * values[:, 0] + np.random.default_rng(5).normal(0, 50, 200)),
        models=("ridge", "pls"),
    )


def test_without_a_label_the_report_is_the_shape_and_how_it_was_read():
    assert list(sections(shaped(), "en")) == ["verdict", "shape", "reading", "method", "predict"]
    share = sum(shaped().analysis.structure.shares[:2])
    assert box(shaped()) == f"2 components stand clear of chance, and explain {share:.0%} of the variance."
    assert "--target" in said(shaped())


def test_each_clear_component_has_a_sentence_on_what_goes_together():
    text = said(shaped(), "shape")
    assert re.search(r"PC1 \(\S+\): along it, x\d and x\d rise and fall together, against x2\.", text)
    assert re.search(r"PC2 \(\S+\): along it, x[34] and x[34] rise and fall together\.", text)
    assert "PC3" not in text
    assert re.search(r"TB1 \(%\S+\): Bu bileşen boyunca x\d ve x\d birlikte", said(shaped(), "shape", "tr"))


@BOTH
def test_of_noise_it_names_no_column_and_draws_no_arrow(code):
    found = study(noise_table(0))
    assert not re.search(r"x\d", said(found, "shape", code))
    assert gather_shape(found.analysis).arrows == ()


def test_a_series_is_told_by_its_stretches_in_the_order_of_its_axis():
    random, axis = np.random.default_rng(0), np.arange(60)
    bump = np.where((axis >= 10) & (axis < 20), 1, np.where((axis >= 40) & (axis < 45), -0.5, 0))
    values = random.normal(size=(300, 1)) * bump + random.normal(size=(300, 60)) / 5
    found = study(named(unlabelled(values[:, ::-1]), [f"{400 + 10 * at} nm" for at in axis[::-1]]))
    text = said(found, "shape")
    assert "from 500 nm to 590 nm rise and fall together, against the columns from 800 nm to 840 nm." in text
    assert "series_chart" in sections(found, "en")["shape"]


def test_a_component_that_all_columns_share_is_called_their_level():
    random = np.random.default_rng(0)
    found = study(unlabelled(random.normal(size=(100, 1)) + random.normal(size=(100, 20))))
    assert "it is an overall level. Along it, all 20 columns rise and fall together." in said(found, "shape")


@BOTH
def test_names_stay_text(code):
    html = sections(study(named(unlabelled(two_causes()), ODD_NAMES)), code)["shape"]
    assert "&lt;b&gt;" in html and "*a*" in html and "{{ x }}" in html and "</script>" not in html


def test_unusual_rows_are_given_by_their_numbers_in_the_file():
    values = two_causes()
    values[7] = 9, -9, 9, 9, -9, 0
    found = study(replace(unlabelled(values), rows=np.arange(1200, 1400)))
    assert "There is 1: row 1207 of the file. It was not left out." in said(found, "shape")
    assert "1 row is unusual, of 200." in box(found)
    turned = changed(found, "source", transposed=True)
    assert "There is 1: column 1207 of the file." in said(turned, "shape")


def test_without_a_label_it_names_the_columns_that_look_like_one(tmp_path):
    path = save(tmp_path / "t.csv", {"a": noise(1, 40)[0], "smoker": [1, 2] * 20}, ["x", "z"] * 20)
    assert "These look like a label: y and smoker." in said(study_of(data=path))


@BOTH
def test_a_table_of_one_column_has_nothing_to_draw(code):
    assert "<figure" not in sections(study(unlabelled(two_causes()[:, :1])), code)["shape"]


def test_score_against_k_gives_the_fewest_components_that_do_and_their_share():
    ridge = of_a_number().analysis.models[0]
    share = sum(of_a_number().analysis.structure.shares[: ridge.keep])
    assert all(ridge.keep_mean <= 1.01 * error for error in ridge.first_k_mean)
    assert re.search(
        rf"{ridge.keep} components? gives? {ridge.keep_mean:.1f} and explains? {share:.1%}",
        said(of_a_number(), "against_k"),
    )


@pytest.mark.parametrize("seed", range(3))
def test_with_shuffled_labels_it_advises_no_k(seed):
    table = noisy_table()
    text = said(study(relabelled(table, np.random.default_rng(seed).permutation(table.labels))), "against_k")
    assert "no guide to k" in text and " give" not in text


def test_a_numbers_errors_are_in_its_unit_and_every_row_is_in_a_third():
    errors, text = of_a_number().analysis.winner.errors, said(of_a_number(), "mistakes")
    assert sum(third.rows for third in errors.thirds) == 200
    assert f"under {errors.cuts[0]:,.0f} {errors.thirds[0].rows} " in text
    assert "recall" not in text
