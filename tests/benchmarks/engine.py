"""The engine beside scikit-learn: fit and predict on the same inputs, one thread each."""

from core.data.design import DEFAULT_SEED, Design
from core.lesson.comparison import first_k, whole
from core.lesson.engine.model import predict_all
from core.lesson.fitted import fit
from core.lesson.resplits import fit_resplits, tree_features
from core.lesson.subscribers import subscriber_table
from tests.benchmarks.measure import large_table, scikit_learn_trees, seconds, show


def large_tasks(rows):
    fitted = fit(large_table(rows), Design(solver="exact"))
    return [whole(fitted, fitted.matrix).task, first_k(fitted, [1, 2, 3, 5, 8, 13, 21, 34, 50]).task]


def lesson_tasks():
    tried = tree_features(*fit_resplits(subscriber_table(DEFAULT_SEED), Design(), range(200)), range(1, 14))
    return [item.task for features in tried.values() for item in features]


def engine_seconds(tasks, classes):
    return seconds(lambda: list(predict_all(tasks, classes, depth=6)), runs=3)


def compare(name, tasks, classes, at_least):
    ours, theirs = engine_seconds(tasks, classes), seconds(lambda: scikit_learn_trees(tasks))
    show(f"speed over scikit-learn, {name}", theirs / ours, f"{ours:.2f} s, {theirs:.2f} s", at_least)
    return ours


def main():
    lesson = lesson_tasks()
    compare(f"the lesson's {sum(len(item.spans) for item in lesson):,} trees", lesson, 2, at_least=6)
    middle = compare("60,000 rows by 50", large_tasks(60_000), 3, at_least=4)
    small, large = (engine_seconds(large_tasks(rows), 3) for rows in (6_000, 600_000))
    show("time of 60,000 rows over 6,000", middle / small, f"{middle:.2f} s, {small:.2f} s", at_most=13)
    show("time of 600,000 rows over 60,000", large / middle, f"{large:.2f} s, {middle:.2f} s", at_most=13)


if __name__ == "__main__":
    main()
