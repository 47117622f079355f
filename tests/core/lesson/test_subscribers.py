import csv

import numpy as np
import pytest

from core.data.design import DEFAULT_SEED, LARGEST_SEED
from core.data.streams import Streams
from core.errors import InputError
from core.lesson.fresh import fresh_seed
from core.lesson.subscribers import CANDIDATES, draw_subscribers, subscriber_csv, subscriber_table
from tests.core.lesson.plain_subscribers import subscriber
from tests.core.tables import EXPECTED, expected_subscribers


def parsed(text):
    header, *rows = csv.reader(text.splitlines())
    return header, [[*map(float, row[:-1]), row[-1]] for row in rows]


def test_the_students_file_is_the_expected_table_with_its_split():
    assert parsed(subscriber_csv(DEFAULT_SEED)) == parsed((EXPECTED / "subscribers.csv").read_text())


def test_the_experiment_runs_on_the_same_numbers():
    table, (rows, labels, _) = subscriber_table(DEFAULT_SEED), expected_subscribers()
    assert np.array_equal([column.values for column in table.columns], rows.T)
    assert np.array_equal(table.labels, labels)


@pytest.mark.parametrize("seed", [0, LARGEST_SEED])
def test_the_extreme_seeds_give_other_tables_of_the_same_kind(seed):
    table = subscriber_table(seed)
    assert table.width == 13
    assert 1200 < len(table.labels) < 1330
    assert 0.15 < table.labels.mean() < 0.3
    assert subscriber_csv(seed) != subscriber_csv(DEFAULT_SEED)


def test_a_dropped_column_leaves_both_the_table_and_the_file():
    names = [column.name for column in subscriber_table(DEFAULT_SEED, ("A_MUHUR", "hane")).columns]
    assert len(names) == 11
    assert not {"a_muhur", "hane"} & set(names)
    assert parsed(subscriber_csv(DEFAULT_SEED, ("A_MUHUR", "hane")))[0] == ["no", *names, "supheli", "set"]


def test_dropping_an_unknown_column_suggests_the_near_one():
    with pytest.raises(InputError, match="a_muhur"):
        subscriber_table(DEFAULT_SEED, ("a_muhr",))


def test_dropping_every_column_is_refused():
    names = tuple(column.name for column in subscriber_table(DEFAULT_SEED).columns)
    with pytest.raises(InputError, match="leaves no column"):
        subscriber_table(DEFAULT_SEED, names)


@pytest.mark.parametrize(("draw", "index"), [(0.0, 0), (0.24, 0), (0.25, 1), (0.5, 2), (0.99, 2)])
def test_pick_takes_the_first_running_total_above_the_draw_or_else_the_last(draw, index, monkeypatch):
    monkeypatch.setattr(Streams, "draw", lambda _: np.array([draw]))
    assert Streams(np.array([0])).pick((0.25, 0.25, 0.25)).tolist() == [index]


@pytest.mark.parametrize("seed", [0, LARGEST_SEED, *(fresh_seed(1, number) for number in range(20))])
def test_the_arrays_hold_what_drawing_row_by_row_gives(seed):
    rows = [row for i in range(CANDIDATES) if (row := subscriber(seed, i))]
    fields = {name: values.tolist() for name, values in draw_subscribers(seed).items()}
    assert fields == {name: [row[name] for row in rows] for name in rows[0]}
