import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import InputError
from tests.core.reading.files import (
    INCOME,
    TURKISH_WORDS,
    assert_is_sample,
    notes,
    read,
    sample,
    save,
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1254"])
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("mark", [".", ","])
def test_delimiters_encodings_and_decimal_marks(tmp_path, encoding, delimiter, mark):
    rows = sample(gelir=[str(value).replace(".", mark) for value in INCOME])
    assert_is_sample(read(save(tmp_path, rows, delimiter=delimiter, encoding=encoding)))


def test_decimal_commas_that_outnumber_the_semicolons(tmp_path):
    rows = [[f"{row},5", f"{row % 7},25", f"{row % 3},75", f"{row % 2},0"] for row in range(30)]
    table = read(save(tmp_path, rows, delimiter=";"), "4", header=False)
    assert [column.values[2] for column in table.columns] == [2.5, 2.25, 2.75]


@pytest.mark.parametrize("kind", ["csv", "xlsx", "xls", "ods"])
def test_titles_margins_totals_and_notes_are_not_data(tmp_path, kind):
    rows = [["", *row] for row in sample(gelir=["yok", *INCOME[1:]])]
    rows = [[], ["", "Müşteriler, 2024", "", ""], [], *rows, ["", "Toplam", "", 40], [], ["", "Kaynak: TÜİK"]]
    table = read(save(tmp_path, rows, kind, ";"))
    assert table.columns[0].values[1:].tolist() == INCOME[1:]
    source = table.source
    assert (source.header_row, source.rows, source.columns, source.strays[0].rows) == (4, 40, 3, (5,))
    assert (source.file, source.sheet) == (f"table.{kind}", None if kind == "csv" else "Veri")


def test_sep_line_padding_and_trailing_delimiters(tmp_path):
    text = "sep=;\n" + "".join("".join(f' "{cell}" ;' for cell in row) + "\n" for row in sample())
    assert_is_sample(read(save(tmp_path, text)))


@pytest.mark.parametrize("word", TURKISH_WORDS)
def test_turkish_windows_text_is_read_and_told(tmp_path, word):
    rows = [["x", "y"], *([value, [word, "a"][row % 2]] for row, value in enumerate(INCOME))]
    table = read(save(tmp_path, rows, delimiter=";", encoding="cp1254"), "y")
    assert set(table.classes) == {word, "a"}
    assert notes(table)["encoding"].shown == (word,)


@pytest.mark.parametrize(
    ("line", "corner"),
    [
        ("{1} {2} {3}", ""),
        ("  {1:>9}   {2:<7}\t{3}  ", ""),
        ('"{0}" {1} "{2}" "{3}"', '"gelir" "şehir" "durum"'),
    ],
    ids=["plain", "aligned", "R"],
)
@pytest.mark.parametrize("mark", [".", ","])
def test_columns_parted_by_spaces(tmp_path, line, corner, mark):
    rows = sample(gelir=[str(value).replace(".", mark) for value in INCOME])
    header, *lines = (line.format(f"row {at}", *row) for at, row in enumerate(rows))
    path = save(tmp_path, "\n".join([corner or header, *lines]))
    assert_is_sample(read(path))
    assert_is_sample(read(save(tmp_path, "\n".join(lines)), "4" if corner else "3", header=False))


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_spaces_and_other_separators_in_cells_part_nothing(tmp_path, delimiter):
    rows = sample(x=["1 a", "2 b"], y=["1|2|3", "4|5|6"], z=["a;b", "c;d"])
    for table in (
        read(save(tmp_path, rows, delimiter=delimiter)),
        read(save(tmp_path, rows[1:], delimiter=delimiter), "6", header=False),
    ):
        assert [column.levels for column in table.columns[2:]] == [
            ("1 a", "2 b"),
            ("1|2|3", "4|5|6"),
            ("a;b", "c;d"),
        ]


@pytest.mark.parametrize("delimiter", [",", ";", " "])
def test_comment_lines_are_skipped_and_told(tmp_path, delimiter):
    lines = save(tmp_path, sample(), delimiter=delimiter).read_text("utf-8").splitlines()
    comments = [
        "# second batch",
        '#a 5" pipe, "unclosed',
        delimiter.join(["# sent", "by", "Ali"]),
        "#x" + delimiter * 2,
    ]
    table = read(save(tmp_path, "\n".join([*["# about"] * 70, *lines[:9], *comments, *lines[9:]])))
    assert_is_sample(table)
    assert (list(notes(table)), notes(table)["comments"].count, table.source.header_row) == (
        ["comments"],
        74,
        71,
    )


@pytest.mark.parametrize("every", [1, 9])
def test_a_row_or_a_header_may_start_with_a_hash(tmp_path, every):
    rows = [[f"#{at or ''}" if at % every == 0 else f"n{at}", *row] for at, row in enumerate(sample())]
    assert_is_sample(read(save(tmp_path, rows)))


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_gzip_counts_unpacked(tmp_path, monkeypatch, kind):
    data = save(tmp_path, sample(), kind).read_bytes()
    assert_is_sample(read(path := save(tmp_path, gzip.compress(data))))
    monkeypatch.setattr("core.reading.files.MAX_BYTES", len(data) - 1)
    with pytest.raises(InputError, match="unpacks to more than"):
        read(path)


def test_a_wide_table(tmp_path):
    rows = [[f"g{at}" for at in range(2100)] + ["y"]]
    rows += [[(row * at) % 97 / 8 + row % 3 for at in range(2100)] + [row % 2] for row in range(20)]
    table = read(save(tmp_path, rows), "y")
    assert [column.values[7] for column in table.columns] == rows[8][:-1]


def test_a_named_encoding(tmp_path):
    assert_is_sample(read(save(tmp_path, sample(), encoding="cp857"), encoding="cp857"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"PAR1\x15\x04", "Parquet file. Export it"),
        (b"$FL2@(#) IBM SPSS", "SPSS file.*CSV"),
        (b"<stata_dta><header>", "Stata file.*export delimited"),
        (b"r\x02\x01\x00", "Stata file"),
        (gzip.compress(b"a,durum\n", mtime=0)[:-6], "gzip file is damaged"),
        (b"%PDF-1.7\n", "not a table"),
        (b"\x89PNG\r\n", "not a table"),
        (b'[{"a": 1, "durum": 2}]', "not a table"),
        (bytes(range(256)), "not a table"),
        (b"one\ntwo\n", "one column"),
        (b"PK\x03\x04 cut short", "damaged workbook"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (b'a,durum\n1,x\n2,"y\n3,x\n', "Row 3 has a quote"),
        (b'a,durum\n1,"x\n2,"y"\n3,x\n', "Row 2 has a quote"),
        (b"a,b,durum\n1,2,x\n1,2,5,x\n3,4,y\n", "Row 3 has 4 cells where 3"),
        (b"a,b,durum,\n1,2,x,\n1,2,5,x,\n3,4,y,\n", "Row 3 has 5 cells where 4"),
        (b"a,b,durum\n1,2,x\n3,4,y\n1,x\n", "Row 4 has 2 cells where 3"),
        (b"a,durum\n", "no data rows"),
    ],
)
def test_files_that_are_not_whole_tables(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read(save(tmp_path, content))


def test_bad_paths_and_encodings(tmp_path):
    for path, flags, cause in [
        (tmp_path / "none.csv", {}, "no such file"),
        (tmp_path, {}, "folder"),
        (save(tmp_path, sample()), {"encoding": "turkish"}, "is unknown"),
        (save(tmp_path, sample()), {"encoding": "ascii"}, "not ascii text"),
        (save(tmp_path, sample()), {"sheet": "Veri"}, "no sheets"),
    ]:
        with pytest.raises(InputError, match=cause):
            read(path, **flags)


@pytest.mark.parametrize(
    ("limit", "value", "kind", "cause"),
    [
        ("files.MAX_BYTES", 100, "csv", "larger than"),
        ("workbook.MAX_BYTES", 10_000, "xlsx", "unpacks to"),
        ("delimited.MAX_LINE", 10, "csv", "Line 1 has more than 10 characters"),
        ("delimited.MAX_LINES", 40, "csv", "more than 40 lines"),
        ("grid.MAX_ROWS", 39, "csv", "more than 39 rows"),
        ("grid.MAX_CELLS", 119, "csv", "more than 119 cells"),
        ("grid.MAX_FILE_COLUMNS", 2, "csv", "more than 2 columns"),
        ("account.MAX_COLUMNS", 3, "csv", "4 columns after encoding"),
    ],
)
def test_limits(tmp_path, monkeypatch, limit, value, kind, cause):
    monkeypatch.setattr(f"core.reading.{limit}", value)
    with pytest.raises(InputError, match=cause):
        read(save(tmp_path, sample(), kind))


def test_a_large_file_is_counted_first_and_then_read_as_any_other(tmp_path, monkeypatch):
    monkeypatch.setattr("core.reading.delimited.LARGE", 100)
    table = read(save(tmp_path, [*sample()[:9], ["# note"], *sample()[9:]], encoding="cp1254"))
    assert_is_sample(table)
    assert notes(table)["comments"].rows == (10,)


@settings(max_examples=80, deadline=None, derandomize=True, database=None)
@given(st.lists(st.tuples(st.integers(0, 900), st.integers(0, 30), st.text(',;"\n -.1e%a\x1f', max_size=5))))
def test_a_mangled_file_is_read_or_refused(tmp_path_factory, edits):
    text = "".join(",".join(map(str, row)) + "\n" for row in sample())
    for at, length, inserted in edits:
        text = text[:at] + inserted + text[at + length :]
    try:
        table = read(save(tmp_path_factory.mktemp("mangled"), text))
    except InputError as error:
        assert "\n" not in str(error)
    else:
        assert {len(column.values) for column in table.columns} == {len(table.labels)}
