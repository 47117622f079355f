"""A hundred students' handouts in one language, on one worker and on two."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.measure import BUILD, peak_megabytes, show


def build(folder, students, jobs):
    """The seconds, and the megabytes of all processes together."""
    (folder / "class.csv").write_text("id\n" + "\n".join(f"{number:07}" for number in range(1, students + 1)))
    flags = "--roster", "class.csv", "--private", "keys", "--lang", "tr", "--no-cache", "--jobs", str(jobs)
    start = time.perf_counter()
    _, megabytes = peak_megabytes([*BUILD, *flags], cwd=folder)
    return time.perf_counter() - start, megabytes


def main(folder):
    (one, _), (two, many), (_, few) = build(folder, 100, 1), build(folder, 100, 2), build(folder, 20, 2)
    show("time of two workers over one", two / one, f"{two:.0f} s, {one:.0f} s", at_most=0.6)
    show("memory of 100 variants over 20", many / few, f"{many:.0f} MB, {few:.0f} MB", at_most=1.1)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
