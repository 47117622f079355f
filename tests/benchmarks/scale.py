"""A table of many rows, from CSV to a finished site."""

from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from core.data.design import DEFAULT_SEED, default_repeats
from core.data.split import split_rows
from core.models.tree import measured_ks
from tests.benchmarks.measure import (
    BUILD,
    beside_release,
    large_flags,
    large_table,
    peak_megabytes,
    rows_of,
    run,
    seconds,
    show,
)

ROWS, COLUMNS, ALONE = 100_000, 50, 20
REPEATS = default_repeats(ROWS, COLUMNS)


def scikit_learn_study(x, y):
    """Each split: raw, first k, each alone, and first k after a leak. The first: the logistic control."""
    ks = measured_ks(COLUMNS)
    for number in range(REPEATS):
        split = split_rows(len(y), DEFAULT_SEED, number)
        scores, leaked = (
            make_pipeline(StandardScaler(), PCA()).fit(rows).transform(x) for rows in (x[split.train], x)
        )
        first_k = [scores[:, :k] for k in ks]
        inputs = [x, *first_k, *(scores[:, i : i + 1] for i in range(ALONE)), *(leaked[:, :k] for k in ks)]
        fits = [(DecisionTreeClassifier(max_depth=6, min_samples_leaf=2), features) for features in inputs]
        if number == 0:
            fits += [
                (LogisticRegression(), features) for features in (StandardScaler().fit_transform(x), *first_k)
            ]
        for model, features in fits:
            model.fit(features[split.train], y[split.train]).predict(features[split.unseen])


def main(folder, release, scikit_learn):
    flags = large_flags(folder, ROWS)
    large, small = [*BUILD, *flags], [*BUILD, *large_flags(folder, ROWS // 10), "--repeats", str(REPEATS)]
    show("megabytes of all processes together", peak_megabytes(large)[1], at_most=2000)
    ours, tenth = run(large), run(small)
    show("time of 100,000 rows over 10,000", ours / tenth, f"{ours:.1f} s, {tenth:.1f} s", at_most=13)
    if release:
        beside_release(release, flags, ours)
    if scikit_learn:
        table, alone = large_table(ROWS), run([*large, "--jobs", "1"])
        theirs = seconds(lambda: scikit_learn_study(rows_of(table), table.labels))
        show("time over scikit-learn's", ours / theirs, f"{ours:.1f} s, {theirs:.1f} s", at_most=0.5)
        show("the same with --jobs 1", alone / theirs, f"{alone:.1f} s, {theirs:.1f} s", at_most=0.5)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("release", nargs="?", type=Path, help="a checkout of the first release")
    parser.add_argument("--scikit-learn", action="store_true", help="time its trees too, which takes minutes")
    with TemporaryDirectory() as scratch:
        main(Path(scratch), **vars(parser.parse_args()))
