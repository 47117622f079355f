"""The code that readers take home does what the page says."""

import html
import json
import re
import runpy
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from report.documents.downloads import PLAIN, listing
from tests.report.lessons import noise, save, study_of


def printed_table(site, *flags, python=sys.executable):
    command = [python, "-I", "-S", site / "experiment.py", *flags]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    return [line.split() for line in lines[1:]]


@pytest.mark.parametrize("flags", [(), ("--seed", 7, "--depth", 3, "--drop", "hane,b_bati")])
@pytest.mark.slow
def test_the_script_alone_prints_the_builds_table(run_main, tmp_path, flags):
    run_main("--format", "html", "--lang", "en", *flags)
    results = json.loads((tmp_path / "site" / "results.json").read_bytes())
    assert printed_table(tmp_path / "site") == [
        ["raw", f"{results['raw']['train']:.4f}", f"{results['raw']['test']:.4f}"],
        *(
            [str(row["k"]), f"{row['share']:.1%}", f"{row['train']:.4f}", f"{row['test']:.4f}"]
            for row in results["first_k"]
        ),
    ]
    assert "exact solver" not in (tmp_path / "site" / "experiment.py").read_text(encoding="utf-8")


def test_the_seal_exercises_command_gives_the_keys_answer(lesson):
    held_out = printed_table(lesson / "site", "--drop", "a_muhur")[0][2]
    assert held_out == f"{study_of().lesson.answers.without_seal.accuracy:.4f}"


@pytest.mark.slow
def test_the_script_says_when_the_build_used_another_solver(run_main, tmp_path):
    run_main("--format", "html", "--lang", "en", "--solver", "exact")
    assert "built with the exact solver" in (tmp_path / "site" / "experiment.py").read_text(encoding="utf-8")


def test_the_listing_is_the_tested_source():
    code = html.unescape(re.sub("<[^>]*>", "", listing()))
    assert code.startswith("def components(")
    assert code in (PLAIN / "components.py").read_text(encoding="utf-8")


@pytest.mark.parametrize("verdict", ["components", "raw"])
@pytest.mark.slow
def test_the_pipeline_fits_the_table_in_the_recommended_way(run_main, tmp_path, verdict):
    values = noise(30, 300) + (verdict == "components") * noise(1, 300, seed=2)
    labels = np.where((values.mean(axis=0) if verdict == "components" else values[0]) > 0, "up", "down")
    columns = {f"it's \\{i}": column for i, column in enumerate(values)} | {
        "soil": ["clay", "sand", ""] * 100
    }
    path = save(tmp_path / "table.csv", columns, labels)
    run_main("--data", path, "--target", "y", "--repeats=10", "--models=tree", "--format=html", "--lang=tr")
    results = json.loads((tmp_path / "site" / "results.json").read_bytes())
    assert results["recommendation"]["features"] == verdict
    model, table = runpy.run_path(tmp_path / "site" / "pipeline.py")["model"], pd.read_csv(path)
    assert ("pca" in model.named_steps) == (verdict == "components")
    assert model.fit(table[:200], labels[:200]).score(table[200:], labels[200:]) > 0.9


def test_the_script_prints_the_same_table_on_python_3_9(lesson, tool):
    command = [tool("python-student"), "-I", "-c", "import sys; print(sys.version)"]
    assert subprocess.check_output(command, text=True).startswith("3.9.")
    assert printed_table(lesson / "site", python=command[0]) == printed_table(lesson / "site")
