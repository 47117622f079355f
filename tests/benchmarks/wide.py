"""A table of 100 rows and very many columns, from CSV to a finished site."""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.measure import BUILD, large_flags, seconds_and_megabytes, show


def main(folder):
    (ours, memory), (tenth, _) = (
        seconds_and_megabytes([*BUILD, *large_flags(folder, 100, count)]) for count in (20_000, 2_000)
    )
    show("megabytes of all processes together", memory, at_most=1500)
    show("time of 20,000 columns over 2,000", ours / tenth, f"{ours:.1f} s, {tenth:.1f} s", at_most=13)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
