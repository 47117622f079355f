"""Tables of more and more rows, from CSV to a finished site, with the default settings."""

from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.measure import BUILD, large_flags, seconds_and_megabytes, show

ROWS, COLUMNS = (1_000, 10_000, 100_000), 20


def main(folder):
    costs = {rows: seconds_and_megabytes([*BUILD, *large_flags(folder, rows, COLUMNS)]) for rows in ROWS}
    for few, many in pairwise(ROWS):
        for name, unit, small, large in zip(
            ("time", "memory"), ("s", "MB"), costs[few], costs[many], strict=True
        ):
            detail = f"{large:.0f} {unit}, {small:.0f} {unit}"
            show(f"{name} of {many:,} rows over {few:,}", large / small, detail, at_most=10)
    show(f"megabytes of all processes for {ROWS[-1]:,} rows", costs[ROWS[-1]][1], at_most=1500)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
