import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_wine

from core.data.design import Design
from core.errors import InputError
from core.scoring.split import shuffled, split_rows, split_table
from tests.core.tables import EXPECTED, run, user_table

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)


def table_of(labels, groups=None):
    table = user_table(np.arange(len(labels))[:, None], labels)
    return table if groups is None else replace(table, group="site", groups=np.array(groups))


@pytest.mark.parametrize(("count", "sizes"), [(20, [12, 4, 4]), (23, [13, 4, 6]), (1260, [756, 252, 252])])
def test_every_row_falls_in_exactly_one_set(count, sizes):
    sets = [rows.tolist() for rows in vars(split_rows(count, 7, 0)).values()]
    assert [len(rows) for rows in sets] == sizes
    assert sorted(row for rows in sets for row in rows) == list(range(count))
    assert sets == [sorted(rows) for rows in sets]


def test_each_split_number_holds_out_other_rows():
    assert len({tuple(split_rows(100, 7, number).test) for number in range(50)}) == 50


@seeded
@given(st.lists(st.integers(1, 9), min_size=10, max_size=40), st.integers(0, 2 * 10**9), st.booleans())
def test_no_group_is_ever_in_two_sets(sizes, seed, stratify):
    random = np.random.default_rng(seed)
    groups = random.permutation(np.repeat(np.arange(len(sizes)), sizes))
    table = table_of(groups % 2, groups)
    sets = vars(split_table(table, Design(seed=seed, stratify=stratify), seed % 200)).values()
    assert sorted(np.concatenate(list(sets))) == list(range(len(groups)))
    assert sorted(group for rows in sets for group in set(groups[rows])) == list(range(len(sizes)))
    assert all(len(rows) for rows in sets)


def test_groups_are_dealt_as_rows_are():
    groups = np.arange(60) % 13
    split = split_table(table_of(np.arange(60) % 2, groups), Design(seed=7), 3)
    dealt = [sorted(set(groups[rows])) for rows in vars(split).values()]
    assert dealt == [rows.tolist() for rows in vars(split_rows(13, 7, 3)).values()]


@seeded
@given(st.lists(st.integers(5, 40), min_size=2, max_size=6), st.integers(0, 2 * 10**9))
def test_stratifying_deals_each_class_in_the_shuffled_order(sizes, seed):
    labels = np.random.default_rng(seed).permutation(np.repeat(np.arange(len(sizes)), sizes))
    names = split_table(table_of(labels), Design(seed=seed, stratify=True)).set_names()
    for label, n in enumerate(sizes):
        dealt = [names[row] for row in shuffled(len(labels), seed, 0) if labels[row] == label]
        assert dealt == (["train"] * (3 * n // 5) + ["validation"] * (n // 5) + ["test"] * n)[:n]


def test_a_group_counts_as_its_commonest_class():
    groups = np.repeat(np.arange(10), 3)
    labels = np.where(np.arange(30) % 3 == 0, groups >= 5, groups < 5)  # each group's first row dissents
    for number in range(10):
        sets = vars(split_table(table_of(labels, groups), Design(stratify=True), number)).values()
        assert [np.bincount(groups[rows] < 5).tolist() for rows in sets] == [[9, 9], [3, 3], [3, 3]]


@pytest.mark.parametrize(
    ("table", "stratify", "cause"),
    [
        (table_of(np.arange(27) % 2, np.arange(27) % 9), False, '10 groups, and "site" has 9'),
        (table_of(["a"] * 20 + ["b"] * 4 + ["c"] * 3), True, '5 rows, and "c" has 3. Also too small: "b"'),
        (table_of(["a"] * 21 + ["b"] * 12, np.arange(33) // 3), True, '5 groups .* "b" has 4'),
    ],
)
def test_a_split_that_cannot_be_made_is_refused_with_its_cause(table, stratify, cause):
    with pytest.raises(InputError, match=cause):
        run(table, stratify=stratify)


@pytest.mark.parametrize("number", [0, 17])
def test_blocks_of_the_wine_table_are_the_expected_ones(number):
    expected = json.loads((EXPECTED / "blocks.json").read_text())[f"split_{number}"]
    split = split_table(user_table(*load_wine(return_X_y=True)), Design(split="blocks"), number)
    assert {"validation": split.validation.tolist(), "test": split.test.tolist()} == expected


@seeded
@given(
    st.lists(st.integers(1, 9), min_size=10, max_size=40),
    st.integers(2, 12),
    st.integers(0, 2 * 10**9),
    st.integers(1, 200),
    st.booleans(),
)
def test_in_blocks_no_unit_is_in_two_sets_and_no_set_is_empty(sizes, classes, seed, repeats, grouped):
    random = np.random.default_rng(seed)
    units = random.permutation(np.repeat(np.arange(len(sizes)), sizes))
    labels = np.where(random.random(len(units)) < 0.9, units, units + 1) % classes
    table = table_of(labels, units) if grouped else user_table(random.normal(size=(40, 30))[units], labels)
    if not grouped and table.repeats is None:  # so few of each class that shuffling leaves them repeated
        units = np.arange(len(units))
    sets = vars(
        split_table(table, Design(seed=seed, split="blocks", repeats=repeats), seed % repeats)
    ).values()
    assert sorted(np.concatenate(list(sets))) == list(range(len(units)))
    assert sorted(unit for rows in sets for unit in set(units[rows])) == sorted(set(units))
    assert all(len(rows) for rows in sets)


def test_identical_rows_stay_together_in_blocks_but_not_when_shuffled():
    rows = np.tile(np.random.default_rng(0).normal(size=(30, 3)), (3, 1))
    rows[::30, 0] = np.nan
    table = user_table(rows, np.arange(90) % 2)
    for split, together in (("blocks", True), ("shuffled", False)):
        names = split_table(table, Design(split=split)).set_names()
        assert all(names[row] == names[row % 30] for row in range(90)) is together


def test_rows_that_repeat_by_chance_are_not_joined():
    random = np.random.default_rng(0)
    table = user_table(random.integers(2, size=(200, 3)), random.integers(2, size=200))
    split = split_table(table, Design(split="blocks"))
    assert [len(rows) for rows in vars(split).values()] == [120, 40, 40]


def test_a_few_rows_repeated_many_times_are_refused_with_the_way_on():
    table = user_table(np.tile(np.random.default_rng(0).normal(size=(6, 9)), (10, 1)), np.arange(60) % 2)
    with pytest.raises(InputError, match=r"only 6 others.*--split shuffled"):
        run(table, split="blocks")


def test_blocks_need_no_stratifying_and_refuse_no_small_class():
    table = table_of(["a"] * 20 + ["b"] * 3)
    plain, stratified = (split_table(table, Design(split="blocks", stratify=flag)) for flag in (False, True))
    assert plain.set_names() == stratified.set_names()
