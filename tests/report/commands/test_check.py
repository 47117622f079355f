"""--check."""

import json
from pathlib import Path

import pytest

from report.commands.check import moved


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
        (b'{"format": 2, "raw": {}, "first_k": []}', "Upgrade pca-lesson"),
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
        ({"a": 1}, {}, ["a: was 1, now null"]),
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
    assert list(moved(before, after)) == lines
