"""Copies of the label, groups and series: what is left out of a file, and what an honest one keeps."""

import numpy as np
import pytest

from core.analysis.leaks.screening import screen
from core.data.source import Request
from core.reading import read_file
from tests.benchmarks.walks import analyse_walks
from tests.core.tables import case, decide
from tests.report.lessons import noise, save

A, B, C, D, E = noise(5, 200)
PLAIN = {"a": A, "b": B}
THREE = np.random.default_rng(0).permutation(np.array(["x", "y", "z", "z"])[np.arange(200) % 4])


@pytest.fixture
def read(tmp_path):
    def read(columns, labels, target="y", **request):
        return screen(read_file(Request(save(tmp_path / "t.csv", columns, labels), target, **request)))

    return read


def left_out(table, reason="copy"):
    return [item.column for item in table.source.left_out if item.reason == reason]


def noted(table, kind):
    return [note.column for note in table.source.notes if note.kind == kind]


@pytest.mark.parametrize(
    ("name", "target", "copies", "group"),
    [
        (
            "score/onehot-label",
            "fault_scratch",
            [f"fault_{at}" for at in ("stain", "bump", "dent", "other")],
            None,
        ),
        ("score/rare-near-copy", "fraud", ["case_opened"], None),
        ("score/one-class-level", "y", ["supplier"], None),
        ("score/measured-twice", "y", [], "Sample Number:"),
        ("number/total-of-parts", "y", ["walk_in", "booked"], None),
        ("number/banded", "y", ["log_price", "band"], None),
        ("number/replicates", "y", [], None),
        ("number/walks", "y", [], None),
    ],
)
def test_a_table_that_only_a_leak_predicts_has_no_model_to_rely_on(name, target, copies, group):
    table = case(f"{name}.csv", target)
    assert (left_out(table), table.group) == (copies, group)
    assert not decide(table).winner.reliable


def test_position_does_as_well_as_a_model_of_the_walks():
    winner = decide(case("number/walks.csv"), models=("ridge", "knn")).winner
    assert winner.score.mean > 0.6
    assert winner.position_rmse < 1.1 * winner.rmse


def test_other_walks_get_no_model_to_use_though_they_score_high_at_face_value():
    found = [analyse_walks(seed, ("ridge", "knn")) for seed in range(100, 108)]
    assert sum(item.winner.reliable for item in found) <= 1
    assert np.median([item.face_value for item in found]) > 0.75


def test_a_file_sorted_by_its_label_is_shuffled():
    found = decide(case("number/sorted-by-label.csv"))
    assert (found.folds.shuffled, found.folds.sorted_by) == (True, "y")
    assert found.winner.score.mean == pytest.approx(0.9, abs=0.05)


def test_few_rows_that_are_all_right_give_no_certainty(read):
    forty = decide(case("score/forty-rows.csv", "label"), models=("lda",)).winner.score
    halves = np.arange(24) % 2
    fewer = decide(read({"a": A[:24] + 20 * halves, "b": B[:24]}, halves), models=("lda",)).winner.score
    assert (forty.low, forty.high) == (pytest.approx(0.91, abs=0.005), 1)
    assert (fewer.low, fewer.high) == (pytest.approx(0.86, abs=0.005), 1)


@pytest.mark.parametrize(("false_alarms", "copies"), [(8, ["referred"]), (40, [])])
def test_a_near_copy_of_a_rare_class(read, false_alarms, copies):
    ill = np.arange(200) % 10 == 0
    referred = ill | (np.cumsum(~ill) <= false_alarms)
    table = read(PLAIN | {"referred": np.where(referred, "yes", "no")}, ill * 1)
    assert left_out(table) == noted(table, "copy_rare") == copies


@pytest.mark.parametrize(("strays", "copies"), [(0, ["ward"]), (3, [])])
def test_a_level_that_marks_one_class(read, strays, copies):
    ward = np.where((THREE == "x") | (np.arange(200) < strays), "isolation", np.where(C > 0, "east", "west"))
    table = read(PLAIN | {"ward": ward}, THREE)
    assert left_out(table) == noted(table, "copy_level") == copies


def test_the_other_columns_of_a_label_that_was_spread_out_as_text(read):
    kind = np.random.default_rng(1).integers(7, size=200)
    others = {f"is {at}": np.where(kind == at, "TRUE", "FALSE") for at in range(1, 7)}
    assert left_out(read(PLAIN | others, np.where(kind == 0, "TRUE", "FALSE"))) == list(others)


def test_a_difference_is_found_among_many_columns_that_look_better(read):
    revenue, profit = (1000 + 300 * C).round(2), (20 * D).round(2)
    proxies = dict(zip("pqrstuvwxz", profit + 15 * noise(10, 200, seed=5), strict=True))
    table = read(proxies | {"revenue": revenue, "cost": (revenue - profit).round(2)}, profit)
    assert left_out(table) == noted(table, "copy_parts") == ["revenue", "cost"]


def test_parts_with_a_few_gaps_and_a_second_set_of_parts_are_found(read):
    parts = {"men": ["", "", "", *C[3:]], "women": D, "young": E, "old": C + D - E}
    assert left_out(read(PLAIN | parts, C + D)) == list(parts)


def test_a_number_s_ranks_and_bands(read):
    price = np.exp(C).round(4)
    quarter = np.searchsorted(np.quantile(price, [0.25, 0.5, 0.75]), price)
    copies = {
        "per lira": ["", *(1 / price[1:])],
        "dear": np.where(price > 1, "yes", "no"),
        "quarter": quarter,
    }
    table = read(PLAIN | copies, price)
    assert (noted(table, "copy_ranks"), noted(table, "copy_bands")) == (["per lira"], ["dear", "quarter"])
    assert [column.name for column in table.label_copies] == list(copies)


@pytest.mark.parametrize(
    ("columns", "labels"),
    [
        ({"c": C, "d": D}, C + D + E / 20),
        ({"dose": np.arange(200) % 3}, 10 * (np.arange(200) % 3) + E),
        ({"size": np.r_[1e7, np.exp(C[1:])]}, np.r_[1e7, np.exp(D[1:])]),
        ({"member": np.where(np.arange(200) < 8, "yes", "no")}, np.where(np.arange(200) < 120, 0, np.abs(C))),
        ({f"word {at}": np.arange(200) == at for at in range(12)}, (np.arange(200) < 8) * 1),
    ],
    ids=["a close fit", "doses", "one huge row", "mostly zero", "words of one row each"],
)
def test_an_honest_table_has_no_copy(read, columns, labels):
    assert (
        left_out(
            read(
                PLAIN | {name: 1 * own if own.dtype == bool else own for name, own in columns.items()}, labels
            )
        )
        == []
    )


def test_a_rare_class_at_random_has_no_copy_among_many_categories(read):
    random = np.random.default_rng(0)
    columns = {f"{name}": random.integers(5, size=200) for name in "abcdefghijklmnopqrstuvwx"}
    assert not any(left_out(read(columns, random.permutation(200) < rows)) for rows in (5, 6, 8, 10) * 5)


def test_keep_overrules_a_copy(read):
    table = read(PLAIN | {"c": C, "d": D}, C + D, keep=("c", "d"))
    assert (len(table.columns), table.source.notes) == (4, ())


def test_nothing_is_left_out_if_no_column_would_remain(read):
    table = read({"c": C, "d": D}, C + D)
    assert (left_out(table), noted(table, "only_copies")) == ([], ["c", "d"])


def spectrum(peak, width=60):
    curve = np.exp(-(np.linspace(-1, 1, width)[:, None] ** 2)) * peak + 1e-4 * noise(width, len(peak))
    return {f"{900 + 2 * at} nm": values for at, values in enumerate(curve)}


@pytest.mark.parametrize(("target", "others"), [("y", ["protein", "farm"]), (None, ["protein", "farm", "y"])])
def test_what_stands_beside_a_spectrum_is_left_out_and_the_spectrum_is_no_copy(read, target, others):
    columns = {"protein": C + D / 3, "farm": THREE, **spectrum(C)}
    table = read(columns, C, target)
    assert (left_out(table, "series"), len(table.columns)) == (others, 60)
    assert len(read(columns, C, target, keep=("farm",)).columns) == 61


def test_a_short_series_or_one_among_many_other_columns_changes_nothing(read):
    others = dict(zip("abcdefgh", noise(8, 200, seed=4), strict=True))
    assert left_out(read(PLAIN | spectrum(C, 49), THREE), "series") == []
    assert left_out(read(others | spectrum(C), THREE), "series") == []


def test_a_laboratory_value_beside_a_spectrum_marks_each_sample_s_rows(read):
    who = np.repeat(np.arange(60), [2, 3, 5] * 20)
    table = read({"protein": D[who], **spectrum(A)}, C[who])
    assert (table.group, table.groups.tolist()) == ("protein", who.tolist())


WHO = np.random.default_rng(3).permutation(np.arange(200) // 4) * 7 + 100
SOME_TWICE = np.r_[np.arange(160), np.arange(40)]


@pytest.mark.parametrize("labels", [THREE, C], ids=["classes", "number"])
@pytest.mark.parametrize("name", ["Patient No.", "cage_id", "SampleID", "Specimen #", "NUMUNE KODU", "(ID)"])
def test_a_column_named_like_an_id_whose_values_repeat_is_the_group(read, name, labels):
    table = read(PLAIN | {name: WHO}, labels)
    assert (table.group, table.groups.max() + 1, len(table.columns)) == (name, 50, 2)
    assert read(PLAIN | {name: WHO}, labels, keep=(name,)).group is None


@pytest.mark.parametrize(
    ("name", "values", "labels", "is_group"),
    [
        ("Sample No", SOME_TWICE, THREE[SOME_TWICE], True),
        ("Sample No", SOME_TWICE, C[SOME_TWICE] + D / 20, True),
        ("Sample No", SOME_TWICE, C, False),
        ("Sample No", np.arange(200) % 50, np.arange(200) // 50, False),
        ("education-num", WHO, THREE, False),
        ("Reynolds number", WHO, C, False),
        ("humid", WHO, THREE, False),
        ("plan_id", np.arange(200) % 6, THREE, False),
        (
            "name",
            [f"n{at}" for at in np.repeat(np.arange(60), [2, 3, 5] * 20)],
            np.repeat(C[:60], [2, 3, 5] * 20),
            True,
        ),
    ],
)
def test_which_repeats_make_a_group(read, name, values, labels, is_group):
    assert read(PLAIN | {name: values}, labels).group == (name if is_group else None)


def test_with_no_label_an_id_that_repeats_is_no_measurement(read):
    table = read(PLAIN | {"cage_id": WHO}, C, None)
    assert (left_out(table, "identifier"), table.group) == (["cage_id"], None)
