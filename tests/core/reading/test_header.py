import pytest

from core.data.names import find_column
from core.errors import InputError
from tests.core.reading.files import INCOME, assert_is_sample, left_out, notes, read, sample, save

ALL_TEXT = [[colour, size, label] for colour in "rgb" for size in "smlx" for label in "yn"]


def test_names_stay_as_typed_and_become_unique(tmp_path):
    header = ["<b>", "{{ x }}", "=1+1", " a\n b ", "x", "", "x", "x (2)", "durum"]
    rows = [[row % 5] * 8 + [row % 2] for row in range(20)]
    names = [column.name for column in read(save(tmp_path, [header, *rows])).columns]
    assert names == ["<b>", "{{ x }}", "=1+1", "a b", "x", "6", "x (3)", "x (2)"]


def test_names_match_exactly_then_in_any_case():
    assert find_column("SINIF", ["il", "sınıf"], "--target") == 1
    assert find_column("İL", ["il", "sınıf"], "--target") == 0
    assert find_column("a", ["A", "a"], "--drop") == 1
    with pytest.raises(InputError, match=r'--drop.*Near names: "gelir"'):
        find_column("gelr", ["yaş", "gelir"], "--drop")


def test_no_header(tmp_path):
    table = read(save(tmp_path, [["A title"], *sample()[1:]]), "3", header=False)
    assert_is_sample(table)
    assert (table.target, table.source.header_row) == ("3", None)


@pytest.mark.parametrize(
    ("rows", "target"), [(sample()[1:], "3"), (sample()[1:], "gitti"), (ALL_TEXT, "y"), (ALL_TEXT, "3")]
)
def test_a_first_row_of_data_is_not_lost(tmp_path, rows, target):
    with pytest.raises(InputError, match=r"Row 1 looks like data.*--no-header"):
        read(save(tmp_path, rows), target)


def test_a_header_is_not_data(tmp_path):
    with pytest.raises(InputError, match="looks like a header"):
        read(save(tmp_path, sample()), "3", header=False)
    with pytest.raises(InputError, match="Row 42 repeats the header"):
        read(save(tmp_path, sample() + sample()))


@pytest.mark.parametrize("header", [["400.5", "410", "433", "durum"], ["0", "1", "2", "3"]])
def test_a_header_of_numbers(tmp_path, header):
    rows = [[row % 3, row % 5, row % 7, row % 2] for row in range(30)]
    table = read(save(tmp_path, [header, *rows]), header[-1])
    assert ([column.name for column in table.columns], table.source.rows) == (header[:-1], 30)


@pytest.mark.parametrize("corner", [[""], []], ids=["pandas", "R"])
def test_a_row_index_is_left_out(tmp_path, corner):
    header, *rows = sample()
    table = read(save(tmp_path, [corner + header] + [[3 * at, *row] for at, row in enumerate(rows)]))
    assert_is_sample(table)
    assert left_out(table) == {"1": "identifier"}


@pytest.mark.parametrize("names", [["a", "b", "c"], [0, 1, 2], [0.5, 0.25]])
def test_an_unnamed_first_column_is_no_feature_whatever_it_holds(tmp_path, names):
    header, *rows = sample()
    path = save(tmp_path, [["", *header]] + [[names[at % len(names)], *row] for at, row in enumerate(rows)])
    assert left_out(read(path)) == {"1": "identifier"}
    assert left_out(read(path, keep=("1",))) == {}


def test_skipped_rows_are_told_and_can_be_kept(tmp_path):
    header, *rows = sample()
    more = [["TL", "", ""], ["Geliriniz?", "Şehriniz?", "Sonuç?"]]
    path = save(tmp_path, [["Anket"], header, *more, *rows, ["Toplam", 3, 40], [], ["Kaynak: TÜİK"]])
    assert_is_sample(table := read(path))
    found = {kind: note.rows for kind, note in notes(table).items()}
    assert found == {"titles": (1,), "second_header": (3, 4), "footer": (45, 47)}
    table = read(path, keep_rows=True, keep=("gelir", "durum", "şehir"))
    assert (table.source.rows, table.source.unlabelled, list(notes(table))) == (44, 2, ["titles"])


@pytest.mark.parametrize("word", ["Total", "Mean", "Ortalama", "Sum (net)", "yok"])
def test_a_row_with_the_label_of_another_is_data(tmp_path, word):
    header, *rows = sample(a=INCOME, b=INCOME, c=INCOME)
    sparse = [word, "", "", "", "", "gitti"]
    table = read(save(tmp_path, [header, sparse, *rows, sparse]))
    assert (table.source.rows, table.source.notes, table.source.strays[0].rows) == (42, (), (2, 43))
