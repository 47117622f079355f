import json
from dataclasses import fields

import msgspec
import numpy as np
import pytest

from core.lesson.exercises.answers import Answers
from core.lesson.results import Results
from report.documents.results_file import published, results_json, rounded
from tests.core.tables import EXPECTED, leaves, read_rows, run, untidy_table


def round_trip(kind, value):
    return msgspec.json.decode(msgspec.json.encode(value), type=kind)


def test_the_default_run_survives_json(default_run):
    assert round_trip(tuple[Results, Answers], default_run) == default_run


@pytest.mark.parametrize("repeats", [0, 1, 2])
def test_a_users_table_survives_json(repeats):
    study = run(untidy_table(), repeats=repeats)
    assert round_trip(tuple[Results, Answers], study) == study


def test_figures_are_rounded_to_six_decimals_with_no_negative_zero():
    assert json.dumps(rounded({"a": (2 / 3, -1e-9, 7, True)})) == '{"a": [0.666667, 0.0, 7, true]}'


def test_an_empty_component_is_published_as_its_share_alone(default_run):
    stored = json.loads(results_json(default_run[0]))
    assert (stored["format"], stored["components"][12]) == (1, {"share": 0})


def test_the_manual_lists_every_published_key(default_run):
    manual = (EXPECTED.parents[1] / "docs/method.md").read_text(encoding="utf-8")
    assert [key for key in published(default_run[0]) if f"`{key}`" not in manual] == []


def test_results_json_holds_no_answer(default_run):
    results, answers = default_run
    stored = leaves(json.loads(results_json(results)))
    assert not published(results).keys() & {field.name for field in fields(Answers)}
    for answer in (answers.squares.carried, answers.shift.change):
        assert round(answer, 6) not in stored.values()


def test_results_json_holds_no_cell_of_a_users_table(tmp_path):
    random = np.random.default_rng(0)
    values = random.uniform(1000, 9000, size=(100, 3)).round(3)
    labels = np.where(values[:, 0] + values[:, 1] > 10_000, "high", "low")
    rows = [[f"person{i}", *row, labels[i]] for i, row in enumerate(values.tolist())]
    rows[4][1], rows[9][2] = "secret", ""
    results, _ = run(read_rows(tmp_path, ["name", "a", "b", "c", "label"], rows), repeats=2)
    text = results_json(results).decode()
    copied = {path for path, value in leaves(json.loads(text)).items() if value in values.ravel().tolist()}
    assert copied == set()
    assert [word for word in ("person", "secret", tmp_path.name) if word in text] == []
    assert {step.value for step in results.paths.raw.steps + results.paths.components.steps} == {None}
    assert results.paths.label is None
    assert round_trip(Results, results) == results
