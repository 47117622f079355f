"""A table of 100 rows and very many columns, from CSV to results.json."""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.measure import BUILD, large_flags, peak_megabytes, run, show


def main(folder):
    wide, narrow = (
        [*BUILD, *large_flags(folder, 100, count), "--format", "json"] for count in (20_000, 2_000)
    )
    show("megabytes of all processes together", peak_megabytes(wide)[1], at_most=1000)
    ours, tenth = run(wide), run(narrow)
    show("time of 20,000 columns over 2,000", ours / tenth, f"{ours:.1f} s, {tenth:.1f} s", at_most=13)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
