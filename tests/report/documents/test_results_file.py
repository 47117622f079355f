import json
from dataclasses import fields

import msgspec
import numpy as np
import pytest

from core.lesson.exercises.answers import Answers
from core.lesson.results import Results
from report.documents.results_file import published, results_json, rounded
from report.study import Lesson, Study
from tests.core.tables import EXPECTED, decide, leaves, number_table, read_rows, run, untidy_table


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
    stored = json.loads(results_json(Study(Lesson(*default_run))))
    assert (stored["format"], stored["components"][12]) == (1, {"share": 0})


@pytest.mark.parametrize("shows_tree", [False, True])
def test_an_analysis_is_format_2_and_has_the_trees_keys_only_where_the_outline_follows_it(shows_tree):
    lesson, analysis = Lesson(*run(untidy_table())), decide(untidy_table(), repeats=5)
    stored, alone = published(Study(lesson, analysis, shows_tree)), published(Study(lesson))
    assert (stored["format"], stored["task"], "raw" in stored) == (2, "classes", shows_tree)
    assert not shows_tree or (stored["raw"], stored["first_k"]) == (alone["raw"], alone["first_k"])


def test_errors_in_a_tiny_unit_keep_their_digits():
    x = np.random.default_rng(0).normal(size=(60, 2))
    analysis = decide(number_table(x, 1e-9 * (x[:, 0] + x[::-1, 1])), models=("ridge",))
    assert published(Study(None, analysis))["winner"]["rmse"] / analysis.winner.rmse == pytest.approx(1)


def test_the_manual_lists_every_published_key(default_run):
    manual = (EXPECTED.parents[1] / "docs/method.md").read_text(encoding="utf-8")
    study = Study(Lesson(*default_run), decide(untidy_table(), repeats=0))
    assert [key for key in published(study) if f"`{key}`" not in manual] == []


def test_results_json_holds_no_answer(default_run):
    study, answers = Study(Lesson(*default_run)), default_run[1]
    stored = leaves(json.loads(results_json(study)))
    assert not published(study).keys() & {field.name for field in fields(Answers)}
    for answer in (answers.squares.carried, answers.shift.change):
        assert round(answer, 6) not in stored.values()


def test_results_json_holds_no_cell_of_a_users_table(tmp_path):
    random = np.random.default_rng(0)
    values = random.uniform(1000, 9000, size=(100, 3)).round(3)
    labels = np.where(values[:, 0] + values[:, 1] > 10_000, "high", "low")
    rows = [[f"person{i}", *row, labels[i]] for i, row in enumerate(values.tolist())]
    rows[4][1], rows[9][2] = "secret", ""
    table = read_rows(tmp_path, ["name", "a", "b", "c", "label"], rows)
    study = Study(Lesson(*run(table, repeats=2)), decide(table, repeats=5))
    results, text = study.lesson.results, results_json(study).decode()
    copied = {path for path, value in leaves(json.loads(text)).items() if value in values.ravel().tolist()}
    assert copied == set()
    assert [word for word in ("person", "secret", tmp_path.name) if word in text] == []
    assert {step.value for step in results.paths.raw.steps + results.paths.components.steps} == {None}
    assert results.paths.label is None
    assert round_trip(Study, study) == study
