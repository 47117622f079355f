"""What homework for a class costs. Name one of three measurements:

handouts            whole handouts, on one worker and on two
worksheets FOLDER   a student's worksheet beside a whole handout of the first release, checked out in FOLDER
bank PEER           a Moodle bank beside R/exams; PEER is its shell command for 120 variants
"""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from tests.benchmarks.measure import BUILD, peak_megabytes, run, show


def roster(folder, students):
    (folder / "class.csv").write_text("id\n" + "\n".join(f"{number:07}" for number in range(1, students + 1)))
    return "--roster", "class.csv", "--private", "keys", "--lang", "tr", "--no-cache"


def megabytes(command, folder):
    """Of all processes together. Sampling takes part of a core, so a run that is timed is never sampled."""
    return peak_megabytes(command, cwd=folder)[1]


def handouts(folder):
    def command(students, jobs):
        return [*BUILD, *roster(folder, students), "--format", "pdf", "--jobs", str(jobs)]

    one, two = (run(command(100, jobs), cwd=folder) for jobs in (1, 2))
    show("time of two workers over one", two / one, f"{two:.0f} s, {one:.0f} s", at_most=0.6)
    many, few = (megabytes(command(students, 2), folder) for students in (100, 20))
    show("memory of 100 variants over 20", many / few, f"{many:.0f} MB, {few:.0f} MB", at_most=1.1)


def cost_of_a_student(command, folder):
    """The processor seconds that 24 more students add, over 24."""
    folder.mkdir()
    spent = []
    for students in (6, 30):
        before = psutil.Process().cpu_times()
        run([*command, *roster(folder, students), "--repeats", "0", "--jobs", "1"], cwd=folder)
        after = psutil.Process().cpu_times()
        spent.append(
            after.children_user + after.children_system - before.children_user - before.children_system
        )
    return (spent[1] - spent[0]) / 24


def worksheets(folder, release):
    first_release = [sys.executable, str(Path(release, "build.py").resolve())]
    handout = cost_of_a_student([*first_release, "--format", "pdf"], folder / "release")
    sheet = cost_of_a_student([*BUILD, "--format", "worksheet"], folder / "now")
    name = "a worksheet, its key and its leaf over a released handout"
    show(name, sheet / handout, f"{sheet:.2f} s, {handout:.2f} s", at_most=0.25)


def bank(folder, peer):
    command = [*BUILD, "--format=moodle", "--private=keys", "--lang=en", "--repeats=0", "--no-cache"]
    rounds = [
        (run([*command, "--variants", "120"], cwd=folder), run(peer, shell=True, cwd=folder))
        for _ in range(3)
    ]
    ours, theirs = map(median, zip(*rounds, strict=True))
    show("a bank of 120 over R/exams", ours / theirs, f"{ours:.1f} s, {theirs:.1f} s", at_most=0.33)
    few, many = (megabytes([*command, "--variants", count], folder) for count in ("120", "1200"))
    show("memory of a bank of 1,200 over 120", many / few, f"{many:.0f} MB, {few:.0f} MB", at_most=1.1)


if __name__ == "__main__":
    measurements = {"handouts": handouts, "worksheets": worksheets, "bank": bank}
    name, *arguments = sys.argv[1:] or ["handouts"]
    if name not in measurements or len(arguments) != (name != "handouts"):
        sys.exit(__doc__)
    with TemporaryDirectory() as scratch:
        measurements[name](Path(scratch), *arguments)
