"""A whole build and a prose edit, beside Quarto. Needs `quarto` on PATH and the `benchmark` group."""

import os
import shutil
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from report.templating.templates import BUILT_IN
from tests.benchmarks.measure import BUILD, peak_megabytes, run, show

HERE = Path(__file__).parent
ROUNDS = 3


def medians(*commands):
    """They take turns, after one round that warms the disk's cache."""
    rounds = [[command() for command in commands] for _ in range(ROUNDS + 1)][1:]
    return map(median, zip(*rounds, strict=True))


def compare(name, ours, theirs, at_most):
    show(name, ours / theirs, f"{ours:.2f} s, {theirs:.2f} s", at_most=at_most)


def main(folder):
    environment = os.environ | {"QUARTO_PYTHON": sys.executable, "XDG_CACHE_HOME": str(folder / "cache")}
    environment.pop("PYTHONSAFEPATH", None)  # Quarto's scripts import their neighbours
    there = {"cwd": folder, "env": environment}
    shutil.copy(HERE.parent / "expected" / "subscribers.csv", folder / "data.csv")
    notebook = (HERE / "notebook.qmd").read_text(encoding="utf-8")
    for code in ("tr", "en"):
        (folder / f"{code}.qmd").write_text(notebook.replace("lang: en", f"lang: {code}"), encoding="utf-8")
    prose = folder / "mine" / "en" / "next.md"
    prose.parent.mkdir(parents=True)
    shutil.copy(BUILT_IN / "en" / "next.md", prose)

    def edit_and_build():
        prose.write_text(prose.read_text(encoding="utf-8") + "One more sentence.\n", encoding="utf-8")
        return run([*BUILD, "--lang", "en", "--format", "html", "--templates", "mine"], **there)

    def cold(*flags):
        return run([*BUILD, "--no-cache", *flags], **there)

    whole, one_split, with_slides, quarto = medians(
        cold,
        lambda: cold("--repeats", "0"),
        lambda: cold("--format", "html,pdf,slides", "--out", "lecture"),
        lambda: sum(run(["quarto", "render", f"{code}.qmd"], **there) for code in ("tr", "en")),
    )
    compare("whole build over Quarto's two notebooks", whole, quarto, at_most=0.9)
    compare("--repeats 0 over the same", one_split, quarto, at_most=0.55)
    compare("whole build with slides over without", with_slides, whole, at_most=1.5)
    edits = medians(
        edit_and_build, lambda: run(["quarto", "render", "en.qmd", "--no-execute", "--to", "html"], **there)
    )
    compare("page after a prose edit over Quarto's --no-execute", *edits, at_most=0.4)
    for name, flags, limit in (("the whole build", [], 500), ("the study", ["--format", "json"], 300)):
        largest, _ = peak_megabytes([*BUILD, "--no-cache", *flags], **there)
        show(f"megabytes of the largest process in {name}", largest, at_most=limit)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
