"""The notebook, run as a student would run it."""

import json
import re
from pathlib import Path

import nbformat
import numpy as np
import pytest
from markdown_it import MarkdownIt
from markupsafe import Markup
from nbclient import NotebookClient

from core.lesson.subscribers import subscriber_csv
from tests.report.lessons import study_of

# What the test reads back, from a cell of its own at the end.
REPORT = """
import json
print(json.dumps({
    "shares": shares.tolist(), "loadings": loadings.T.values.tolist(), "ours": ours.values.tolist(),
    "trees": trees, "mine": my_accuracies, "kept": kept, "merits": my_merits.to_dict(), "ways": my_ways,
    "eigenvector": v.tolist(), "scalings": scalings.values.tolist(), "contest": contest.mean().to_dict(),
}))
"""


def execute(book, folder):
    """Returns what the last cell printed. A warning from any cell fails the test."""
    NotebookClient(book, timeout=600, resources={"metadata": {"path": folder}}).execute()
    outputs = [output for cell in book.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    return "".join(output.text for output in book.cells[-1].outputs)


def built(run_main, *flags):
    assert run_main("--format", "notebook,json", *flags).returncode == 0
    books = {
        path.stem[-2:]: nbformat.read(path, nbformat.NO_CONVERT) for path in Path("site").glob("*.ipynb")
    }
    return books, json.loads(Path("site/results.json").read_bytes())


def code_of(book):
    return [cell.source for cell in book.cells if cell.cell_type == "code"]


def figures(book, folder):
    folder.mkdir(exist_ok=True)
    book.cells.append(nbformat.v4.new_code_cell(REPORT))
    return json.loads(execute(book, folder))


def test_each_language_has_its_own_prose_round_the_same_code_and_no_answer(run_main):
    books, _ = built(run_main)
    assert code_of(books["tr"]) == code_of(books["en"])
    answer = f"{study_of().lesson.answers.without_seal.accuracy:.4f}"
    for book, raw in ((books["tr"], "0,8254"), (books["en"], "0.8254")):
        nbformat.validate(book)
        prose = "".join(cell.source for cell in book.cells if cell.cell_type == "markdown")
        assert raw in prose
        assert answer not in prose.replace(",", ".")
        assert not any(cell.get("outputs") for cell in book.cells)


def test_a_configs_text_stays_text(run_main):
    title = "*a* [b](c) <i>d</i> `e` $f$ #"
    Path("lesson.toml").write_text(f"title = '{title}'")
    book = built(run_main, "--config", "lesson.toml", "--lang", "en")[0]["en"]
    heading = MarkdownIt().render(book.cells[0].source).splitlines()[0]
    assert set(re.findall(r"<(\w+)", heading)) == {"h1", "span"}
    assert Markup(heading).striptags() == title
    assert "$f" not in heading  # which Jupyter would take for a formula


def test_building_twice_gives_the_same_bytes(run_main, files_in):
    for folder in ("one", "other"):
        run_main("--format", "notebook", "--out", folder)
    assert files_in(Path("one")).keys() == {
        "lesson-tr.ipynb",
        "lesson-en.ipynb",
        "SHA256SUMS",
        ".pca-lesson.json",
    }
    assert files_in(Path("one")) == files_in(Path("other"))


def test_an_authors_python_block_becomes_a_cell_and_a_wrong_name_is_located(run_main):
    Path("mine/en").mkdir(parents=True)
    Path("mine/en/notebook.md").write_text("Before\n\n```python\nprint(1 < 2)\n```\n\n```text\nkept\n```\n")
    cells = built(run_main, "--templates", "mine", "--lang", "en")[0]["en"].cells
    assert [cell.source for cell in cells] == ["Before", "print(1 < 2)", "```text\nkept\n```"]
    assert [cell.cell_type for cell in cells] == ["markdown", "code", "markdown"]
    Path("mine/en/notebook.md").write_text('\n{{ cell("lod") }}')
    done = run_main("--format", "notebook", "--templates", "mine")
    assert "notebook.md, line 2: code/notebook.txt has no cell lod" in done.stderr


def check_wine(found, wine):
    assert found["eigenvector"] == pytest.approx(wine.trio.eigenvector, abs=0.005)
    firsts = wine.centred, wine.converted, wine.standardised, wine.standardised
    for (column, *numbers), first in zip(found["scalings"], firsts, strict=True):
        assert (column, numbers) == (first.column, pytest.approx([first.loading, first.shares[0]], abs=1e-5))
    ranked = sorted(found["contest"], key=found["contest"].get)
    assert ranked == ["unscaled components", "kept columns", "raw", "components"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "flags",
    [(), ("--seed", 771_204_913, "--depth", 3, "--drop", "hane,b_bati", "--solver", "exact")],
    ids=["default", "another table and solver"],
)
def test_alone_in_a_folder_it_gives_the_handouts_figures(run_main, tmp_path, flags):
    books, results = built(run_main, "--lang", "tr", *flags)
    found = figures(books["tr"], tmp_path / "empty")

    handout = [
        [row[name] for name in ("train", "validation", "test")]
        for row in (results["raw"], *results["first_k"])
    ]
    np.testing.assert_allclose(found["ours"], handout, atol=1e-6)
    apart = {*results["empty"], *(results["convergence"] or {}).get("unconverged", ())}
    for index, component in enumerate(results["components"]):
        if index not in apart:
            theirs = np.array(found["loadings"][index])
            assert found["shares"][index] == pytest.approx(component["share"], abs=1e-5)
            assert theirs * np.sign(theirs @ component["loadings"]) == pytest.approx(
                component["loadings"], abs=0.01
            )
    if not flags:
        assert found["kept"] == [results["columns"][i] for i in sorted(study_of().lesson.pictures.kept)]
        held_out = {name: round(accuracies[2], 4) for name, accuracies in found["trees"].items()}
        assert held_out == {"ours": 0.8254, "ours, midpoints": 0.8452, "library": 0.8452}
        check_wine(found, study_of().lesson.pictures.wine)
        printed = "".join(
            out.get("text", "") for cell in books["tr"].cells for out in cell.get("outputs", [])
        )
        assert "the course's table, not your own" in printed and "data.csv" not in printed


@pytest.mark.slow
def test_a_student_answers_both_computer_exercises_from_their_own_file(run_main, tmp_path):
    seed, book = 1_482_007_331, built(run_main, "--lang", "en")[0]["en"]
    Path("VARIANT.csv").write_text(subscriber_csv(seed))
    study = study_of(seed=seed).lesson
    key = study.answers.keep_or_mix
    best = [study.results.columns[column] for column in key.columns]
    for name, value in {"MY_FILE": "VARIANT.csv", "LEAVE_OUT": ["a_muhur"], "KEEP": best}.items():
        for cell in book.cells:
            cell.source = re.sub(f"(?m)^{name} = .*", f"{name} = {value!r}", cell.source)
    found = figures(book, tmp_path)
    assert found["mine"][2] == pytest.approx(study.answers.without_seal.accuracy)
    assert list(found["merits"])[:3] == best and found["merits"][best[-1]] == pytest.approx(key.merits[-1])
    assert (found["ways"]["kept columns"][2], found["ways"]["components"][2]) == (key.kept, key.mixed)


@pytest.mark.slow
def test_experiment_py_runs_when_pasted_into_a_cell(lesson):
    script = (lesson / "site" / "experiment.py").read_text(encoding="utf-8")
    printed = execute(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(script)]), lesson / "site")
    assert printed.splitlines()[1].split()[::2] == ["raw", "0.8254"]
