"""pipeline.py reads the user's file as the report did, and holds the model that the report recommends."""

import csv
import gzip
import subprocess
import sys

import numpy as np
import pytest

from core.lesson.results import Options, Recommendation
from report.documents.results_file import results_json
from tests.core.reading.files import CASES, INCOME, read, sample, save
from tests.core.tables import decide
from tests.report.lessons import ODD_NAMES, study_of
from tests.report.pipelines import assert_loads, execute, script_for, script_of

NO_TABLES = "roster", "new-rows", "far-cell", "infinite", "weights"
FLAGS = {"turkish-windows.csv": {"target": "Risk"}, "no-header.csv": {"target": "4", "header": False}}


TABLES = sorted(path.name for path in CASES.glob("*.*") if not path.name.startswith(NO_TABLES))


@pytest.mark.parametrize("name", TABLES)
def test_load_gives_the_table_of_every_case(name):
    assert_loads(CASES / name, read(CASES / name, **{"target": "y"} | FLAGS.get(name, {})))


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("gap-code.csv", {"gaps": ("-999.0",)}),
        ("genotypes.csv", {"as_text": ("gene",)}),
        ("na-is-a-class.csv", {"as_text": ("y",)}),
        ("two-headers.csv", {"keep_rows": True}),
        ("subjects.csv", {"group": "subject", "drop": ("x1",)}),
        ("polish-windows.csv", {"encoding": "cp1250"}),
    ],
)
def test_load_follows_the_flags(name, flags):
    assert_loads(CASES / name, read(CASES / name, "y", **flags))


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize("kind", ["csv", "xlsx", "xls", "ods"])
def test_load_follows_an_awkward_file(tmp_path, kind, zipped):
    rows = sample(
        fiyat=["1.234,5 TL", "TL 2.000", "#YOK", "<0,5 TL"],
        yaş=["bilinmiyor", *INCOME[1:]],
        cins=["Kadın", "KADIN ", "erkek", "?"],
        durum=["1", "1,0", "2", "NA", ""],
    )
    rows = [["Müşteriler"], [], *(["", *row] for row in rows), ["", "Toplam", "", "", "", "", 40], ["Kaynak"]]
    path = save(tmp_path, rows, kind, ";", "cp1254")
    if zipped:
        path.write_bytes(gzip.compress(path.read_bytes()))
    assert_loads(path, read(path))


def test_load_names_a_column_that_it_cannot_follow(tmp_path):
    path = save(tmp_path, sample(kâr=["(4)", "5", "6"]))
    with pytest.raises(ValueError, match="'kâr'"):
        assert_loads(path, read(path))


def test_load_takes_new_rows_and_moved_columns(tmp_path):
    rows = sample(x=[1.5, 2, 4])
    load = execute(script_of(read(save(tmp_path, [*rows, ["Toplam", "", "", ""]]))))["load"]
    features, _ = load(save(tmp_path, rows := [*rows, [7, "Van", 8, "gitti"]]))
    assert features.iloc[-1].tolist() == [7, "Van", 8]
    assert load(save(tmp_path, [row[::-1] for row in rows]))[0].equals(features)
    with pytest.raises(ValueError, match=r"'durum'.*rows \[43, 44\]"):
        load(save(tmp_path, [*rows, [1, "Van", 2, "yeni"], [1, "Van", 2, 5, "gitti"]]))


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_load_features_finds_its_columns_by_name(tmp_path, kind):
    rows = [["Title"], *sample(no=range(40), x=[1, 2, 3, -999])]
    load_features = execute(script_of(read(save(tmp_path, rows, kind))))["load_features"]
    new = [["x", "note", "şehir", "gelir"], [-999, "a", "Muş", 1.5], [], [2, "b", "Van", "NA"]]
    for new_kind in {kind, "csv"}:
        features = load_features(save(tmp_path, new, new_kind))
        assert features.fillna(-1).to_dict("split") == {
            "index": [2, 4],
            "columns": ["gelir", "şehir", "x"],
            "data": [[1.5, "Muş", -1], [-1, "Van", 2]],
        }
    with pytest.raises(ValueError, match="lacks the column 'x'"):
        load_features(save(tmp_path, [row[1:] for row in new], kind))
    with pytest.raises(ValueError, match=r"'gelir'.*rows \[5\]"):
        load_features(save(tmp_path, [*new, [1, "c", "Muş", "1,5"]], kind))


def test_load_features_without_a_header_takes_a_file_without_the_labels_column(tmp_path):
    rows = [row[::-1] for row in sample()[1:]]
    script = execute(script_of(read(path := save(tmp_path, rows), "1", header=False)))
    features = script["load_features"](path)
    assert script["load_features"](save(tmp_path, [row[1:] for row in rows])).equals(features)
    assert features["3"].tolist() == INCOME


def test_load_features_skips_a_second_header():
    path = CASES / "two-headers.csv"
    assert execute(script_of(read(path, "y")))["load_features"](path).index[0] == 3


@pytest.mark.parametrize("name", ["new-rows.csv", "new-rows-blank.csv"])
def test_rows_without_labels_are_predicted_and_not_loaded(name, capsys):
    script = execute(script_of(read(CASES / "train.csv", "y")))
    with pytest.raises(ValueError, match=r"no labels.*load_features"):
        script["load"](CASES / name)
    script["predict"](CASES / "train.csv", CASES / name)
    header, *rows = csv.reader(capsys.readouterr().out.splitlines())
    assert header == ["row", "P(a)", "P(b)", "predicted"]
    assert [int(row[0]) for row in rows] == list(range(2, 10))
    assert [row[3] for row in rows] == ["ab"[float(row[2]) > float(row[1])] for row in rows]
    assert {row[3] for row in rows} == {"a", "b"}


def test_a_predicted_class_is_no_formula_and_a_new_level_is_told(tmp_path, capsys):
    path = save(tmp_path, sample(durum=["=1+1", "-1", "-1", "=1+1"]))
    (tmp_path / "new").mkdir()
    execute(script_of(read(path)))["predict"](path, save(tmp_path / "new", [*sample(), [1, "Van", ""]]))
    printed = capsys.readouterr()
    assert {row[-1] for row in csv.reader(printed.out.splitlines())} == {"predicted", "'=1+1", "-1"}
    assert "'şehir'" in printed.err and "[42]" in printed.err


def test_names_stay_data(tmp_path):
    names = [*ODD_NAMES, '"""; raise SystemExit #', "\\", "{0}", "'" * 200]
    path = save(tmp_path, sample(**{name: [name, name.upper(), "b"] for name in names}, durum=names[-4:]))
    assert_loads(path, read(path))


def test_no_cell_of_a_private_column_is_published(tmp_path):
    rows = sample(
        eposta=[f"kişi{row}@örnek.org" for row in range(20)], x=["ali@örnek.org", *INCOME[1:]], ad=["Gizli"]
    )
    path = save(tmp_path, [["Gizli rapor"], *rows[:21], ["Gizli not"]], encoding="cp1254")
    published = script_of(read(path)) + results_json(study_of(data=path, target="durum")).decode()
    assert "eposta" in published
    assert not any(private in published for private in ("örnek.org", "Gizli", str(INCOME[3])))


@pytest.mark.parametrize(
    ("chosen", "steps"),
    [
        (None, ["decisiontreeclassifier"]),
        (Recommendation("logistic", "components", 2), ["pca", "logisticregression"]),
        (Recommendation("knn", "raw", None), ["kneighborsclassifier"]),
        (Recommendation("bayes", "components", 2), ["pca", "gaussiannb"]),
        (Recommendation("lda", "raw", None), ["lineardiscriminantanalysis"]),
        (Recommendation("forest", "raw", None), ["randomforestclassifier"]),
    ],
)
def test_the_model_is_the_recommended_one(chosen, steps):
    path = CASES / "tiny-column.csv"
    script = execute(script_of(read(path, "y"), recommendation=chosen))
    model, (features, labels) = script["model"], script["load"](path)
    assert list(model.named_steps)[2:] == steps
    assert ("what the report recommends" in script["__doc__"]) == (chosen is not None)
    model.fit(features[:200], labels[:200])
    if "pca" in steps:
        assert model["pca"].n_components_ == 2
    else:
        assert model.score(features[200:], labels[200:]) > 0.9


def test_no_scale_keeps_the_columns_relative_sizes():
    path = CASES / "one-unit.csv"
    script = execute(script_of(read(path, "y"), options=Options(scale=False)))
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
        ("drift.csv", {}),
        ("drift.csv", {"split": "shuffled", "metric": "accuracy"}),
        ("subjects.csv", {"split": "shuffled", "stratify": True}),
    ],
)
def test_the_score_is_the_reports(capsys, name, design):
    design = {"models": ("knn",), "split": "blocks", "metric": "balanced", "repeats": 6} | design
    results = decide(read(CASES / name, "y"), **design)
    script = execute(script_for(results))
    script["score"](CASES / name)
    printed, score = float(capsys.readouterr().out.split()[-1]), results.winner.score
    assert score.low <= printed <= score.high
    assert design["split"] == "shuffled" or printed == pytest.approx(results.winner.plain, abs=0.002)
    assert ("what the report recommends" in script["__doc__"]) == results.winner.reliable


@pytest.mark.slow
def test_the_script_runs_by_itself(tmp_path):
    code = script_of(read(CASES / "train.csv", "y"), options=Options(metric="balanced", split="blocks"))
    (tmp_path / "pipeline.py").write_text(code, encoding="utf-8")
    command = [sys.executable, "-I", "-W", "error", tmp_path / "pipeline.py", CASES / "train.csv"]
    done = subprocess.run([*command, "--predict", CASES / "new-rows.csv"], capture_output=True, text=True)
    assert (len(done.stdout.splitlines()), done.stderr) == (9, "")
