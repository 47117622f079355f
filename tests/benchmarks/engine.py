"""The engine beside scikit-learn: fit and predict on the same inputs, one thread each."""

from core.data.design import DEFAULT_SEED, Design
from core.data.split import split_rows
from core.data.subscribers import subscriber_table
from core.data.table import prepare
from core.engine.components import learn_scaling, score, solve
from core.evidence.resplits import resplit_tasks
from core.models.tree import first_k_spans, predict_all, task
from tests.benchmarks.measure import large_table, scikit_learn_trees, seconds, show


def large_tasks(rows):
    table, split = large_table(rows), split_rows(rows, DEFAULT_SEED, 0)
    _, matrix = prepare(table, split.train)
    (components,) = solve([learn_scaling(matrix[:, split.train], "exact")], "exact")
    spans = first_k_spans([1, 2, 3, 5, 8, 13, 21, 34, 50], 50)
    scores = score(matrix, components, "exact")
    return [task(table, split, matrix, [range(50)]), task(table, split, scores, spans)]


def engine_seconds(tasks, classes):
    return seconds(lambda: list(predict_all(tasks, classes, depth=6)), runs=3)


def compare(name, tasks, classes, at_least):
    ours, theirs = engine_seconds(tasks, classes), seconds(lambda: scikit_learn_trees(tasks))
    show(f"speed over scikit-learn, {name}", theirs / ours, f"{ours:.2f} s, {theirs:.2f} s", at_least)
    return ours


def main():
    table = subscriber_table(DEFAULT_SEED)
    splits = [split_rows(len(table.labels), DEFAULT_SEED, number) for number in range(200)]
    lesson = list(resplit_tasks(table, Design(), range(1, 14), splits))
    compare(f"the lesson's {sum(len(item.spans) for item in lesson):,} trees", lesson, 2, at_least=6)
    middle = compare("60,000 rows by 50", large_tasks(60_000), 3, at_least=4)
    small, large = (engine_seconds(large_tasks(rows), 3) for rows in (6_000, 600_000))
    show("time of 60,000 rows over 6,000", middle / small, f"{middle:.2f} s, {small:.2f} s", at_most=13)
    show("time of 600,000 rows over 60,000", large / middle, f"{large:.2f} s, {middle:.2f} s", at_most=13)


if __name__ == "__main__":
    main()
