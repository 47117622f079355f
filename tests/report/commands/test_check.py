"""--check."""

import json
import os
import platform
import subprocess
import sys
from pathlib import Path

import pytest

from report.documents.results_file import moved
from tests.builds import BUILD

CASES = Path(__file__).parents[2] / "cases"


@pytest.fixture
def stored(run_main):
    assert run_main("--format", "json", "--out", "kept").returncode == 0
    return Path("kept/results.json")


def test_same_figures_exit_0_and_nothing_is_written(run_main, stored):
    done = run_main("--check", stored)
    assert (done.returncode, done.stdout) == (0, "")
    assert "The figures match" in done.stderr
    assert not Path("site").exists()


def test_figures_and_findings_that_moved_are_listed_and_exit_1(run_main, stored):
    figures = json.loads(stored.read_bytes())
    figures["raw"]["test"] = 0.5
    figures["findings"]["raw_beats_every_k"]["holds"] = False
    stored.write_text(json.dumps(figures))
    done = run_main("--check", stored)
    assert done.returncode == 1
    assert done.stdout.splitlines() == [
        "raw.test: was 0.5, now 0.825397",
        "findings.raw_beats_every_k.holds: was false, now true",
    ]


def test_another_depth_fails_the_check(run_main, stored):
    done = run_main("--check", stored, "--depth", 3)
    assert done.returncode == 1
    assert "depth: was 6, now 3" in done.stdout.splitlines()


@pytest.mark.parametrize(
    ("content", "remedy"),
    [
        (None, "cannot read"),
        (b"\xff\x00<html>", "is not JSON"),
        (b"[1]", "is not one"),
        (b"{}", "is not one"),
        (b'{"format": 3, "raw": {}, "first_k": []}', "Upgrade pca-lesson"),
    ],
)
def test_file_that_is_not_a_results_file_exits_2(run_main, content, remedy):
    if content:
        Path("other.json").write_bytes(content)
    done = run_main("--check", "other.json")
    assert (done.returncode, remedy in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("before", "after", "lines"),
    [
        ({"a": 0.123456}, {"a": 0.123457}, []),
        ({"a": 0.123456}, {"a": 0.123458}, ["a: was 0.123456, now 0.123458"]),
        ({"a": 1}, {"a": 1, "added": 2}, []),
        ({"a": 1}, {"a": None}, ["a: was 1, now null"]),
        ({"a": 1, "gone": 2}, {"a": 1}, []),
        ({"a": [1, 2]}, {"a": [1]}, ["a: had 2 entries, now 1"]),
        ({"a": [{"b": 1}]}, {"a": [{"b": 2}]}, ["a[0].b: was 1, now 2"]),
        ({"a": {"b": 1}}, {"a": None}, ["a: was a set of figures, now null"]),
        (
            {"scatter": {"cells": [1, 2]}},
            {"scatter": {"cells": [2, 1]}},
            ["scatter.cells: the counts differ"],
        ),
    ],
)
def test_what_counts_as_a_move(before, after, lines):
    assert list(moved(before, after, {})) == lines


@pytest.mark.parametrize(
    ("top", "passes"),
    [
        ([0, 1, 3], True),
        ([1, 0, 3], True),
        ([0, 1, 2], True),
        ([0, 2, 1], False),
        ([0, 0, 3], False),
        ([0, 1], False),
        ([0, 1, 9], False),
        (None, False),
    ],
)
def test_tied_loadings_may_be_stored_in_either_order(top, passes):
    fresh = {"loadings": [0.6, -0.6, 0.3, 0.3], "top": [0, 1, 2]}
    assert (list(moved(fresh | {"top": top}, fresh, {})) == []) == passes


def test_logistic_regression_alone_may_move_by_one_row(run_main, plants_csv):
    flags = "--data", plants_csv, "--target", "kind", "--repeats", 3, "--models", "bayes,logistic"
    run_main(*flags, "--format", "json")
    stored, statuses = Path("site/results.json").read_bytes(), []
    for name, rows in (("logistic", 1), ("logistic", 2), ("bayes", 1)):
        figures = json.loads(stored)
        next(model for model in figures["models"] if model["name"] == name)["raw_mean"] -= rows / (
            2 * min(figures["class_rows"])
        )
        Path("kept.json").write_text(json.dumps(figures))
        statuses.append(run_main(*flags, "--check", "kept.json").returncode)
    assert (len(figures["classes"]), statuses) == (2, [0, 1, 1])


def run(folder, *flags, **environment):
    command = [sys.executable, BUILD, "--quiet", "--no-cache", *map(str, flags)]
    return subprocess.run(command, cwd=folder, env=os.environ | environment, capture_output=True)


def test_a_name_that_the_terminal_cannot_show_is_escaped(stored, tmp_path):
    stored.write_text(json.dumps(json.loads(stored.read_bytes()) | {"target": "dağ"}))
    done = run(tmp_path, "--check", stored, "--repeats", 0, PYTHONIOENCODING="cp1252")
    assert (done.returncode, done.stdout.strip()) == (1, rb'target: was "da\u011f", now "supheli"')


@pytest.mark.slow
@pytest.mark.parametrize(
    "flags", [(), ("--data", CASES / "padded-levels.csv", "--target", "y")], ids=["lesson", "tied loadings"]
)
def test_figures_from_one_processor_pass_on_another(tmp_path, flags):
    kernels = (
        ("Haswell", "Sandybridge") if platform.machine() in ("x86_64", "AMD64") else ("ARMV8", "CORTEXA57")
    )
    flags = *flags, "--repeats", 4
    assert run(tmp_path, *flags, "--format", "json", OPENBLAS_CORETYPE=kernels[0]).returncode == 0
    done = run(tmp_path, *flags, "--check", "site/results.json", OPENBLAS_CORETYPE=kernels[1])
    assert (done.returncode, done.stdout) == (0, b"")
