import datetime
import re
import zipfile

import openpyxl
import pytest
import xlwt

from core.data.source import Request
from core.errors import InputError
from core.reading import read_file
from core.reading.roster import read_roster
from tests.core.reading.files import (
    CASES,
    INCOME,
    assert_is_sample,
    column,
    left_out,
    notes,
    read,
    sample,
    save,
)

KINDS = "xlsx", "xls", "ods"
SHEET = "xl/worksheets/sheet1.xml"


def edit(path, member, pattern, replacement):
    """Change the XML of a saved workbook."""
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    files[member], count = re.subn(pattern, replacement, files[member])
    assert count
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def test_a_workbooks_own_types(tmp_path):
    rows = sample(
        typed=[1.234, 2.345],
        text=["1,5", 2.345, "#N/A"],
        flag=[True, False, "DOĞRU"],
        day=[datetime.datetime(2024, 1, day, 9) for day in (1, 2)],
        clock=[datetime.time(9, 30), datetime.time(17)],
    )
    table = read(path := save(tmp_path, rows, "xlsx"))
    assert column(table, "typed").values[:2].tolist() == [1.234, 2.345]
    assert column(table, "text").values[:2].tolist() == [1.5, 2.345]
    assert column(table, "flag").levels == ("FALSE", "TRUE")
    assert left_out(table) == {"day": "dates", "clock": "dates"}
    assert column(read(path, keep=("clock",)), "clock").levels == ("09:30:00", "17:00:00")


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_durations_are_seconds(tmp_path, kind):
    rows = sample(took=[datetime.timedelta(seconds=at) for at in (61, 3600, 108_000)])
    table = read(save(tmp_path, rows, kind))
    assert column(table, "took").values[:3].tolist() == [61, 3600, 108_000]
    assert notes(table)["durations"].column == "took"


def test_an_ods_file_tells_a_short_duration_from_a_time_by_its_format(tmp_path):
    times = [datetime.timedelta(seconds=at) for at in (61, 3600, 4000)]
    path = save(tmp_path, sample(took=times, clock=times), "ods")
    styles = b"""<number:time-style style:name="N1" number:truncate-on-overflow="false"/>
        <style:style style:name="ce1" style:data-style-name="N1"/>"""
    columns = b"""<table:table-column table:number-columns-repeated="2"/>
        <table:table-column table:default-cell-style-name="ce1"/>"""
    edit(path, "content.xml", b"<office:body>", styles + b"<office:body>")
    table = read(edit(path, "content.xml", b'(name="Veri">)', rb"\1" + columns))
    assert (column(table, "took").values[0], left_out(table)) == (61, {"clock": "dates"})


def test_choosing_a_sheet(tmp_path):
    path = save(tmp_path, sample(), "xlsx")
    book = openpyxl.load_workbook(path)
    book.create_sheet("Kapak", 0)
    book.save(path)
    assert_is_sample(read(path, sheet="VERİ"))
    with pytest.raises(InputError, match=r'"Kapak" is empty.*--sheet'):
        read(path)
    with pytest.raises(InputError, match='--sheet one of "Kapak", "Veri"'):
        read(path, sheet="Yok")


@pytest.mark.parametrize("kind", KINDS)
def test_a_merged_cell_holds_for_all_its_cells_but_a_title_or_a_note_does_not(tmp_path, kind):
    body = [[value, value + 1, "abc"[at // 4 % 3] * (at % 4 == 0)] for at, value in enumerate(INCOME)]
    body[0][1] = ""
    rows = [["Title"], ["x", "z", "durum"], *body, ["Source: us"]]
    merged = ["A1:C1", "A43:C43", "A3:B3", *(f"C{at}:C{at + 3}" for at in range(3, 43, 4))]
    table = read(save(tmp_path, rows, kind, merged=merged))
    assert table.labels.tolist() == [at // 4 % 3 for at in range(40)]
    assert column(table, "z").values[0] == INCOME[0]
    assert list(notes(table)) == ["titles", "footer"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("above", "below", "merged"),
    [("durum", "", ["E2:E3"]), ("durum", "", []), ("", "durum", [])],
    ids=["merged", "above", "below"],
)
def test_a_heading_over_several_columns_joins_their_names(tmp_path, kind, above, below, merged):
    body = [
        [value + at for at in range(4)] + [row[-1]] for value, row in zip(INCOME, sample()[1:], strict=True)
    ]
    rows = [["Title"], ["Önce", "", "Sonra", "", above], ["nabız", "ateş", "nabız", "ateş", below], *body]
    table = read(save(tmp_path, rows, kind, merged=["A1:E1", "A2:B2", "C2:D2", *merged]))
    assert [at.name for at in table.columns] == ["Önce nabız", "Önce ateş", "Sonra nabız", "Sonra ateş"]
    assert (len(table.labels), table.source.header_row, list(notes(table))) == (40, 2, ["titles"])


def test_cells_that_are_all_two_columns_wide_are_one_column(tmp_path):
    rows = [[row[0], "", *row[1:]] for row in sample()]
    assert_is_sample(read(save(tmp_path, rows, "xlsx", merged=[f"A{at}:B{at}" for at in range(1, 42)])))


@pytest.mark.parametrize("value", [b"", b"0"], ids=["no value", "zero until opened"])
def test_a_formula_without_a_saved_value_is_refused_with_its_remedy(tmp_path, value):
    path = save(tmp_path, sample(x=["=A2*2"]), "xlsx")
    edit(path, SHEET, rb"</f><v(></v>| ?/>)", b"</f><v>%b</v>" % value)
    with pytest.raises(InputError, match=r"no saved value, in cell C2\. Open the workbook.*save"):
        read(path)
    assert_is_sample(read(path, drop=("x",)))


def test_a_saved_formula_is_its_value_and_a_total_needs_none(tmp_path):
    assert_is_sample(read(save(tmp_path, [*sample(), ["Total", "=COUNTA(B2:B41)"]], "xlsx")))
    path = save(tmp_path, sample(x=["=1+1", 3, 4]), "xlsx")
    edit(path, SHEET, rb"</f><v(></v>| ?/>)", b"</f><v>2</v>")
    assert column(read(path), "x").values[0] == 2


def test_formulas_without_values_in_an_ods_file_and_in_a_roster(tmp_path):
    path = save(tmp_path, sample(x=[1, 2, ""]), "ods")
    edit(path, "content.xml", rb"<table:table-cell/>", b'<table:table-cell table:formula="of:=1+1"/>')
    with pytest.raises(InputError, match="no saved value, in cell C4"):
        read(path)
    with pytest.raises(InputError, match="no saved value, in cell B3"):
        read_roster(save(tmp_path, [["Name", "ID"], ["Ali", 7], ["Ece", "=B2+1"]], "xlsx"), None, False)


@pytest.mark.parametrize(
    ("name", "cause"), [("far-cell.xlsx", "reaches BH1000000,"), ("far-cell.ods", '"S" reaches BH1000042,')]
)
def test_a_far_cell_is_refused_by_name(name, cause):
    with pytest.raises(InputError, match=cause):
        read(CASES / name, "y")


def test_a_far_cell_is_found_where_no_cell_has_its_name(tmp_path):
    path = edit(save(tmp_path, sample(), "xlsx"), SHEET, rb'<c r="\w+"', b"<c")
    assert_is_sample(read(path))
    far = b'<row r="900000">' + b"<c/>" * 26 + b"<c><v>1</v></c></row></sheetData>"
    with pytest.raises(InputError, match="reaches AA900000"):
        read(edit(path, SHEET, b"</sheetData>", far))


def test_a_far_cell_on_another_sheet_refuses_nothing(tmp_path):
    book = openpyxl.load_workbook(path := save(tmp_path, sample(), "xlsx"))
    book.create_sheet("Far")["AZ600000"] = 1
    book.save(path)
    assert_is_sample(read(path))
    with pytest.raises(InputError, match='"Far" reaches AZ600000'):
        read(path, sheet="Far")


def test_a_far_cell_on_another_sheet_of_an_ods_file_refuses_nothing(tmp_path):
    with zipfile.ZipFile(CASES / "far-cell.ods") as archive:
        far = re.search(rb"<table:table .*</table:table>", archive.read("content.xml"))[0]
    path = edit(save(tmp_path, sample(), "ods"), "content.xml", b"</table:table>", b"</table:table>" + far)
    assert_is_sample(read_file(Request(path, "durum")).table)


def xls_with_far_cell(folder, far_sheet):
    book = xlwt.Workbook()
    sheets = {name: book.add_sheet(name) for name in ("Veri", "Far")}
    for down, row in enumerate(sample()):
        for across, cell in enumerate(row):
            sheets["Veri"].write(down, across, cell)
    sheets[far_sheet].write(65535, 255, 1)
    book.save(str(path := folder / "table.xls"))
    return path


def test_a_far_cell_in_an_xls_file_is_refused_on_its_own_sheet_alone(tmp_path):
    with pytest.raises(InputError, match='"Veri" reaches IV65536'):
        read(xls_with_far_cell(tmp_path, "Veri"))
    assert_is_sample(read(path := xls_with_far_cell(tmp_path, "Far")))
    with pytest.raises(InputError, match='"Far" reaches IV65536'):
        read(path, sheet="Far")


def test_an_xls_cell_past_the_last_column_is_refused(tmp_path):
    path = xls_with_far_cell(tmp_path, "Veri")
    path.write_bytes(path.read_bytes().replace(b"\x0a\x00\xff\xff\xff\x00", b"\x0a\x00\xff\xff\xff\xff"))
    with pytest.raises(InputError, match="reaches CRXP65536"):
        read(path)
