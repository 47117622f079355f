"""What homework for a class costs. Name one measurement:

worksheets   a class's worksheets, on one worker and on two
marking      a form of 600 students and one of 60, with their feedback
bank [PEER]  a Moodle bank's memory, and its time beside R/exams; PEER is its shell command for 120 variants
"""

import csv
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.measure import BUILD, peak_megabytes, run, show


def roster(folder, students):
    (folder / "class.csv").write_text("id\n" + "\n".join(f"{number:07}" for number in range(1, students + 1)))
    return "--roster", "class.csv", "--lang", "tr", "--no-cache"


def megabytes(command, folder):
    """Of all processes together. Sampling takes part of a core, so a run that is timed is never sampled."""
    return peak_megabytes(command, cwd=folder)[1]


def worksheets(folder):
    def command(students, jobs):
        name = f"{students}-{jobs}"
        flags = "--format=worksheet", f"--jobs={jobs}", f"--out=site{name}", f"--private=keys{name}"
        return [*BUILD, *roster(folder, students), *flags]

    one, two = (run(command(60, jobs), cwd=folder) for jobs in (1, 2))
    show("60 worksheets on two workers over one", two / one, f"{two:.0f} s, {one:.0f} s", at_most=0.6)


def marking_seconds(folder, students):
    """The form has every student's right answers. Notebooks are the quickest way to issue a class."""
    private = folder / f"keys{students}"
    flags = "--private", private, f"--out=site{students}"
    run([*BUILD, *roster(folder, students), "--format=notebook", *flags], cwd=folder)
    with (private / "answers.csv").open(encoding="utf-8-sig", newline="") as sheet:
        columns = zip(*csv.reader(sheet, delimiter=";"), strict=True)
        asked = [column for column in columns if not column[0].endswith(("_tolerance", "_marks"))]
    with (private / "form.csv").open("w", encoding="utf-8", newline="") as form:
        csv.writer(form).writerows(zip(*asked, strict=True))
    return run([*BUILD, "--mark", private / "form.csv", "--private", private], cwd=folder)


def marking(folder):
    few, many = (marking_seconds(folder, students) for students in (60, 600))
    show("marking 600 students over 60", many / few, f"{many:.0f} s, {few:.0f} s", at_most=10)


def bank(folder, peer=None):
    command = [*BUILD, "--format=moodle", "--private=keys", "--lang=en", "--no-cache"]
    if peer:
        rounds = [
            (run([*command, "--variants", "120"], cwd=folder), run(peer, shell=True, cwd=folder))
            for _ in range(3)
        ]
        ours, theirs = map(median, zip(*rounds, strict=True))
        show("a bank of 120 over R/exams", ours / theirs, f"{ours:.1f} s, {theirs:.1f} s", at_most=0.33)
    few, many = (megabytes([*command, "--variants", count], folder) for count in ("120", "1200"))
    show("memory of a bank of 1,200 over 120", many / few, f"{many:.0f} MB, {few:.0f} MB", at_most=1.1)


if __name__ == "__main__":
    measurements = {"worksheets": worksheets, "marking": marking, "bank": bank}
    name, *arguments = sys.argv[1:] or [""]
    if name not in measurements:
        sys.exit(__doc__)
    with TemporaryDirectory() as scratch:
        measurements[name](Path(scratch), *arguments)
