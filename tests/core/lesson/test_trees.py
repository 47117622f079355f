"""The engine grows the plain tree, cut for cut."""

from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.lesson.engine import cuts
from core.lesson.engine import model as trial
from core.lesson.engine import trees as engine
from core.plain import tree as plain

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=120)


@st.composite
def cases(draw):
    """Tasks whose columns are constant, full of ties, copies of another or all distinct."""
    random = np.random.default_rng(draw(st.integers(0, 2**32 - 1)))
    classes, tasks = draw(st.sampled_from([2, 3, 4, 7, 20, 100])), []
    for _ in range(draw(st.integers(1, 3))):
        rows = draw(st.integers(1, 70))
        levels = draw(st.lists(st.sampled_from([3, 1, 2, 9, 10, 11, 10**6]), min_size=1, max_size=5))
        values = np.array([random.integers(count, size=rows + 8) - count // 2 for count in levels]) / 10
        values *= np.where(values == 0, random.choice([-1, 1], values.shape), 1)  # -0.0 equals 0.0
        values = np.vstack([values, draw(st.sampled_from([1, -1])) * values[0]])
        ends = st.lists(st.integers(0, len(values)), min_size=2, max_size=2, unique=True).map(sorted)
        spans = [range(len(values)), *(range(*pair) for pair in draw(st.lists(ends, max_size=4)))]
        tasks.append(engine.Task(values[:, :rows], random.integers(classes, size=rows), values, spans))
    return tasks, classes, draw(st.sampled_from([6, 1, 2, 30]))


def as_plain(grown, visit, first_column):
    if grown.is_leaf[visit]:
        return int(grown.counts[:, visit].argmax())
    sides = (as_plain(grown, grown.left[visit] + side, first_column) for side in (0, 1))
    return plain.Split(grown.column[visit] - first_column, grown.threshold[visit], *sides)


def assert_plain(tasks, classes, depth):
    grown = engine.grow(tasks, classes, depth)
    predictions, tree, offset = engine.predict(grown, tasks), 0, 0
    for task in tasks:
        for span in task.spans:
            expected = plain.grow(task.train[span].T.tolist(), task.labels.tolist(), classes, depth)
            assert as_plain(grown, tree, offset + span.start) == expected
            assert predictions[tree, : task.unseen.shape[1]].tolist() == [
                plain.predict(expected, row) for row in task.unseen[span].T
            ]
            tree += 1
        offset += len(task.train)
    assert grown.count == tree


@seeded
@given(cases())
def test_every_tree_and_prediction_is_the_plain_one(case):
    assert_plain(*case)


@settings(seeded, max_examples=50)
@given(cases(), st.sampled_from([1, 16, 100, 700]))
def test_the_block_size_changes_no_tree(case, block):
    with patch.object(cuts, "BLOCK", block), patch.object(engine, "BLOCK", block):
        assert_plain(*case)


@settings(seeded, max_examples=40)
@given(cases(), st.sampled_from([1, 150, 10**6]))
def test_the_batch_size_changes_no_prediction(case, cells):
    tasks, classes, depth = case
    alone = [engine.predict(engine.grow([task], classes, depth), [task]).tolist() for task in tasks]
    with patch.object(trial, "BATCH_CELLS", cells):
        assert [said.classes.tolist() for said in trial.predict_all(tasks, classes, depth)] == alone


@settings(seeded, max_examples=25)
@given(cases())
def test_keys_too_long_for_32_bits_give_the_same_trees(case):
    # Only a huge table needs such keys, so claim that the codes and addresses are that long.
    gather = engine.gather
    with (
        patch.object(cuts.Ranked, "code_bits", 31),
        patch.object(engine, "gather", lambda level, counts, width, _: gather(level, counts, width, 31)),
    ):
        assert_plain(*case)


@pytest.mark.parametrize("classes", [2, 3, 20, 100])
def test_a_table_of_a_thousand_rows_gives_the_plain_trees(classes):
    random = np.random.default_rng(classes)
    values = random.normal(size=(3, 1024)).round(2)
    labels = (3 * np.abs(values.sum(axis=0)) + random.integers(2, size=1024)).astype(int) % classes
    assert_plain([engine.Task(values, labels, values[:, :50] + 0.005, [range(2), range(3)])], classes, 5)


@settings(seeded, max_examples=25)
@given(cases())
def test_a_tasks_part_of_the_trees_is_what_it_grows_alone(case):
    tasks, classes, depth = case
    for task, predicted in zip(tasks, trial.predict_all(tasks, classes, depth), strict=True):
        part, alone = predicted.trees(), engine.grow([task], classes, depth)
        trees = range(len(task.spans))
        assert [as_plain(part, tree, 0) for tree in trees] == [as_plain(alone, tree, 0) for tree in trees]


@settings(seeded, max_examples=40)
@given(cases(), st.randoms(use_true_random=False))
def test_columns_in_another_order_give_the_trees_of_their_order_of_precedence(case, random):
    (task, *_), classes, depth = case
    order = np.array(random.sample(range(len(task.train)), len(task.train)))
    spans = [range(k + 1) for k in range(len(order))]
    moved = [engine.Task(task.train[order], task.labels, task.unseen[order], spans, order)]
    for span, said in zip(spans, engine.predict(engine.grow(moved, classes, depth), moved), strict=True):
        kept = np.sort(order[span])
        tree = plain.grow(task.train[kept].T.tolist(), task.labels.tolist(), classes, depth)
        assert said.tolist() == [plain.predict(tree, row) for row in task.unseen[kept].T]


def test_a_balanced_leaf_answers_with_the_class_that_is_commonest_for_its_share():
    values, labels = np.array([[0.0] * 16 + [1.0] * 8]), np.array([0] * 15 + [1] + [0] * 5 + [1] * 3)
    tasks = [engine.Task(values, labels, np.array([[0.0, 1.0]]), [range(1)])]
    grown = engine.grow(tasks, 2, 1)
    assert [engine.predict(grown, tasks, balanced).tolist() for balanced in (False, True)] == [
        [[0, 0]],
        [[0, 1]],
    ]
