"""pipeline.py holds the model that the report recommends, and gives every new row a line."""

import ast
import os
import subprocess
import sys
from functools import cache, partial
from pathlib import Path

import numpy as np
import pytest

from core.analysis.catalogue import MODELS
from core.analysis.results import Recommendation
from core.analysis.structure import fit_whole
from core.data.design import Design
from tests.core.reading.files import CASES, INCOME, read, sample, save
from tests.core.tables import decide
from tests.report.lessons import ODD_NAMES
from tests.report.pipelines import execute, run_script, script_for, script_of

NEW = CASES / "new-rows"
LOGISTIC = Recommendation("logistic", "raw", None)
PRODUCT = Path(__file__).parents[3] / ".ci" / "editable"


@pytest.fixture
def command(monkeypatch, capsys):
    return lambda script, *arguments: run_script(script, monkeypatch, capsys, *arguments)


@cache
def trained(name, target):
    return script_of(read(NEW / f"{name}.csv", target), recommendation=LOGISTIC)


@pytest.fixture
def customers(command):
    return partial(command, trained("customers", "left"), NEW / "customers.csv", "--predict")


def test_each_new_row_is_predicted_beside_its_identifier(customers):
    done = customers(NEW / "customers-new.csv")
    assert (done.status, done.err) == (0, "")
    assert list(done.rows[0]) == ["row", "customer_id", "P(no)", "P(yes)", "predicted"]
    written = (NEW / "customers-new.csv").read_text().splitlines()[1:]
    assert [(row["row"], row["customer_id"]) for row in done.rows] == [
        (str(number), line.split(",")[0]) for number, line in enumerate(written, 2)
    ]
    assert {row["predicted"] for row in done.rows} == {"no", "yes"}


@pytest.mark.parametrize("name", ["case.csv", "semicolons.csv", ".xlsx"])
def test_the_same_rows_in_another_form_get_the_same_digits(customers, name):
    other = NEW / f"customers-new{'' if name[0] == '.' else '-'}{name}"
    assert vars(customers(other)) == vars(customers(NEW / "customers-new.csv"))


def test_a_gap_code_predicts_as_an_empty_cell_does(customers, tmp_path):
    coded = NEW / "customers-new-code.csv"
    done = customers(coded)
    assert vars(done) == vars(customers(save(tmp_path, coded.read_text().replace("-999.0", ""))))
    assert all(row["predicted"] for row in done.rows)


def test_a_column_in_another_unit_gets_no_prediction(customers):
    done = customers(NEW / "customers-new-unit.csv")
    assert (done.status, len(done.rows), {row["predicted"] for row in done.rows}) == (2, 40, {""})
    assert 'Rows 2-41, column "income": far outside' in done.err


def test_a_row_of_units_is_skipped(command):
    done = command(trained("units", "outcome"), NEW / "units.csv", "--predict", NEW / "units-new.csv")
    assert [row["row"] for row in done.rows if row["predicted"]] == ["3", "4", "5", "6", "7"]
    assert done.err == "Skipped as a second header: row 2.\n"


def test_either_decimal_mark_gives_the_same_prediction(command):
    done = command(trained("clinic", "outcome"), NEW / "clinic.csv", "--predict", NEW / "clinic-new.csv")
    first, second, third, fourth = (row["P(well)"] for row in done.rows)
    assert first == second != third == fourth != ""


def test_a_doubtful_row_is_left_empty_and_the_others_are_predicted(customers, tmp_path):
    lines = (NEW / "customers-new.csv").read_text().splitlines()[:6]
    lines[2], lines[4] = lines[2].replace(",52,", ",old,"), lines[4].replace("39.3", "39,3")
    path = save(tmp_path, "\n".join(lines))
    done, clean = customers(path), customers(NEW / "customers-new.csv")
    assert done.status == 0
    assert done.rows[::2] == clean.rows[:5:2]
    assert [list(row.values())[1:] for row in done.rows[1::2]] == [
        ["C2509", "", "", ""],
        ["C7470", "", "", ""],
    ]
    assert 'Row 3, column "age": text' in done.err and "Row 5: too few or too many cells" in done.err
    with pytest.raises(ValueError, match='Row 3, column "age"'):
        execute(trained("customers", "left"))["load_features"](path)


def test_a_file_that_cannot_be_read_exits_with_2(customers, tmp_path):
    done = customers(save(tmp_path, "age,dose,plan,autopay\n1,2,Basic,True"))
    assert (done.status, done.out) == (2, "") and 'lacks the column "income"' in done.err
    assert customers(tmp_path / "none.csv").err.startswith(f"{tmp_path / 'none.csv'}: There is no such file")


def test_load_and_load_features_give_frames(tmp_path):
    script = execute(script_of(read(path := save(tmp_path, sample(x=[1, 2, 3, -999])))))
    features, labels = script["load"](path)
    assert (features["gelir"].tolist(), labels[:2].tolist()) == (INCOME, ["kaldı", "gitti"])
    new = [["x", "note", "şehir", "gelir"], [-999, "a", "MUŞ", 1.5], [], [2, "b", "Van", "NA"]]
    assert script["load_features"](save(tmp_path, new, "xlsx")).fillna(-1).to_dict("split") == {
        "index": [2, 4],
        "columns": ["gelir", "şehir", "x"],
        "data": [[1.5, "Muş", -1], [-1, "Van", 2]],
    }


@pytest.mark.parametrize("name", ["new-rows.csv", "new-rows-blank.csv"])
def test_rows_without_labels_are_predicted_and_not_loaded(name, command):
    script = script_of(read(CASES / "train.csv", "y"))
    with pytest.raises(ValueError, match=r"no labels.*load_features"):
        execute(script)["load"](CASES / name)
    rows = command(script, CASES / "train.csv", "--predict", CASES / name).rows
    assert [int(row["row"]) for row in rows] == list(range(2, 10))
    assert {row["predicted"] for row in rows} == {"a", "b"}


def test_a_row_of_gaps_alone_is_told(tmp_path, command):
    new = tmp_path / "new.csv"
    new.write_text("x1,x2,x3\n9,,\n-,-,-\n9,10,11\n")
    done = command(script_of(read(CASES / "train.csv", "y")), CASES / "train.csv", "--predict", new)
    assert len(done.rows) == 3 and done.err.count("only gaps") == 1 and "Row 3: only gaps" in done.err


def test_no_cell_of_the_output_is_a_formula_and_a_new_level_is_told(tmp_path, command):
    rows = sample(**{"=ad": [f"@{row}" for row in range(40)]}, durum=["=1+1", "-1", "-1", "=1+1"])
    path = save(tmp_path, rows)
    new = save(tmp_path, [*rows, [1, "Van", "+a", ""]], "xls")
    done = command(script_of(read(path)), path, "--predict", new)
    assert {row["predicted"] for row in done.rows} == {"'=1+1", "-1"}
    assert [row["'=ad"] for row in done.rows[::40]] == ["'@0", "'+a"]
    assert 'Row 42, column "şehir"' in done.err


def test_names_stay_data(tmp_path):
    names = [*ODD_NAMES, '"""; raise SystemExit #', "\\", "{0}", "'" * 200]
    path = save(tmp_path, sample(**{name: [name, name.upper(), "b"] for name in names}, durum=names[-4:]))
    features, labels = execute(script_of(read(path)))["load"](path)
    assert (list(features)[2:], labels[:4].tolist()) == (names, names[-4:])


def suited(task):
    for name, kind in MODELS.items():
        if kind.estimator(task):
            yield (
                Recommendation(name, "components", 2)
                if name in ("pls", "svm")
                else Recommendation(name, "raw", None)
            )


def lines_beside_the_recipe(script):
    (recipe,) = (node for node in ast.parse(script).body if ast.unparse(node).startswith("RECIPE"))
    return len(script.splitlines()) - (recipe.end_lineno - recipe.lineno + 1)


@pytest.mark.parametrize("chosen", list(suited("classes")), ids=lambda chosen: chosen.model)
def test_each_model_predicts_classes_in_80_lines(chosen, command):
    path = CASES / "train.csv"
    table = read(path, "y")
    script = script_of(table, scale=False, recommendation=chosen)
    assert lines_beside_the_recipe(script) <= 80
    assert MODELS[chosen.model].classes.name in [
        kind.__name__ for kind in type(execute(script)["model"][-1]).mro()
    ]
    rows = command(script, path, "--predict", path).rows
    assert (
        np.mean([row["predicted"] == table.classes[at] for row, at in zip(rows, table.labels, strict=True)])
        > 0.7
    )
    assert [float(row["P(a)"]) + float(row["P(b)"]) for row in rows] == pytest.approx([1] * 60, abs=2e-4)


def test_an_svm_answers_by_itself_and_has_probabilities_for_a_class_of_one_row():
    path = CASES / "score" / "stray-class.csv"
    script = execute(
        script_of(read(path, "y", keep=("y",)), recommendation=Recommendation("svm", "raw", None))
    )
    model, (features, labels) = script["model"], script["load"](path)
    plain = script["SVC"](C=3, class_weight="balanced").fit(
        prepared := model.fit(features, labels)[:-1].transform(features), labels
    )
    assert model.predict(features).tolist() == plain.predict(prepared).tolist()
    assert model.predict_proba(features).shape == (len(labels), 3)


@pytest.mark.parametrize("name", [chosen.model for chosen in suited("number") if chosen.model != "forest"])
def test_a_number_has_the_reports_error_and_its_band(name, command):
    path = CASES / "number" / "label-code.csv"
    table = read(path, "y")
    results = decide(table, models=(name,), split="blocks", repeats=5)
    script = script_for(results)
    assert lines_beside_the_recipe(script) <= 80
    assert float(command(script, path).out.split()[-1]) == pytest.approx(results.winner.plain, rel=0.002)
    rows, band = command(script, path, "--predict", path).rows, results.winner.errors.band
    assert (list(rows[0]), len(rows)) == (["row", "predicted", "low", "high"], 120)
    _, said, low, high = np.array([list(row.values()) for row in rows], float).T
    assert (low - said, high - said) == (
        pytest.approx(band.low, rel=1e-3),
        pytest.approx(band.high, rel=1e-3),
    )
    assert np.corrcoef(said[table.rows - 2], table.label.values)[0, 1] > 0.85


def test_without_a_label_new_rows_get_the_reports_scores(command):
    table = read(path := NEW / "customers.csv", None, drop=("left", "autopay"))
    script, whole = script_of(table), fit_whole(table, Design())
    rows = command(script, path, "--predict", path).rows
    assert list(rows[0])[:4] == ["row", "customer_id", "PC1", "PC2"]
    scores = [[float(row[name]) for row in rows] for name in ("PC1", "PC2")]
    assert np.array(scores) == pytest.approx(whole.scores(2), abs=1e-6)
    assert command(script, path).out.split()[4] == f"{decide(table, repeats=0).structure.shares[0]:.4f}"


def test_no_scale_keeps_the_columns_relative_sizes():
    path = CASES / "one-unit.csv"
    script = execute(script_of(read(path, "y"), scale=False))
    features, _ = script["load"](path)
    centred = (features - features.mean()).to_numpy()
    assert script["model"][:2].fit_transform(features) == pytest.approx(
        centred / np.sqrt((centred**2).mean())
    )


@pytest.mark.parametrize(
    ("name", "design"),
    [
        ("rare-class.csv", {"models": ("logistic",)}),
        ("repeated-readings.csv", {}),
        ("rare-copies.csv", {}),
        ("drift.csv", {"models": ("pls",)}),
        ("drift.csv", {"split": "shuffled", "metric": "accuracy"}),
        ("subjects.csv", {"split": "shuffled", "models": ("svm",)}),
    ],
)
def test_the_score_is_the_reports(command, name, design):
    design = {"models": ("knn",), "split": "blocks", "metric": "balanced", "repeats": 5} | design
    results = decide(read(CASES / name, "y"), **design)
    script = script_for(results)
    assert float(command(script, CASES / name).out.split()[-1]) == pytest.approx(
        results.winner.plain, abs=0.002
    )
    assert ("what the report recommends" in script) == results.winner.reliable


@pytest.mark.slow
def test_the_script_runs_wherever_the_product_is_and_says_how_to_install_it(tmp_path):
    (script := tmp_path / "pipeline.py").write_text(
        script_of(read(CASES / "train.csv", "y")), encoding="utf-8"
    )
    arguments = script, CASES / "train.csv", "--predict", CASES / "new-rows.csv"
    run = partial(subprocess.run, capture_output=True, text=True, cwd=tmp_path)
    done = run([sys.executable, "-W", "error", *arguments], env=os.environ | {"PYTHONPATH": str(PRODUCT)})
    assert (len(done.stdout.splitlines()), done.stderr) == (9, "")
    bare = run([sys.executable, "-I", "-S", *arguments])
    assert (bare.returncode, len(bare.stderr.splitlines())) == (1, 1) and "-m pip install ." in bare.stderr
