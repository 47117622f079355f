"""Small tables, saved as people save them."""

import csv
from datetime import timedelta
from pathlib import Path

import msgspec
import numpy as np
import openpyxl
import xlwt
from odf import opendocument, table, text
from openpyxl.utils import range_boundaries

from core.analysis.leaks.screening import screen
from core.data.recipe import Recipe
from core.data.source import Request
from core.reading import read_file
from core.reading.again import read_training

CASES = Path(__file__).parents[2] / "cases"
TURKISH_WORDS = [
    *("Düşük", "Yüksek", "Kadın", "Öğrenci", "Başarılı", "Geçti", "Kaldı", "Hayır", "Şüpheli", "Sağlıklı"),
    *("Çağrı", "Işık", "İzmir", "Iğdır", "Gümüşhane", "Kâğıt", "Küçük", "Büyük", "Doğu", "Öğretmen"),
    *("DÜŞÜK", "YÜKSEK", "ÖĞRENCİ", "BAŞARILI", "GEÇTİ", "ŞÜPHELİ", "ÇAĞRI", "IŞIK", "İZMİR", "GÜMÜŞHANE"),
]
ROWS = 40
INCOME = np.random.default_rng(0).normal(5000, 3000, ROWS).round(2).tolist()
LABELS = [
    1,
    0,
    *np.random.default_rng(1).permutation([0, 1] * 19).tolist(),
]  # which no short cycle gives away


def sample(**extra):
    """A header and 40 rows. Each extra column repeats its values, and comes before the label."""
    columns = {
        "gelir": INCOME,
        "şehir": ["İzmir", "Ağrı", "Muş"],
        "durum": [["gitti", "kaldı"][at] for at in LABELS],
    }
    label = extra.pop("durum", columns.pop("durum"))
    columns = {**columns, **extra, "durum": label}
    return [list(columns)] + [[cells[row % len(cells)] for cells in columns.values()] for row in range(ROWS)]


def save(folder, rows, kind="csv", delimiter=",", encoding="utf-8", merged=()):
    """Write rows, or a file's whole text or bytes, and return the path."""
    path = folder / f"table.{kind}"
    if isinstance(rows, str | bytes):
        path.write_bytes(rows.encode(encoding) if isinstance(rows, str) else rows)
    elif kind == "csv":
        with path.open("w", encoding=encoding, newline="") as file:
            csv.writer(file, delimiter=delimiter).writerows(rows)
    else:
        {"xlsx": save_xlsx, "xls": save_xls, "ods": save_ods}[kind](path, rows, merged)
    return path


def save_xlsx(path, rows, merged):
    book = openpyxl.Workbook()
    book.active.title = "Veri"
    for row in rows:
        book.active.append([None if cell == "" else cell for cell in row])
    for area in merged:
        book.active.merge_cells(area)
    book.save(path)


def save_xls(path, rows, merged):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Veri")
    for down, row in enumerate(rows):
        for across, cell in enumerate(row):
            if cell != "":
                sheet.write(down, across, cell)
    for left, top, right, bottom in map(range_boundaries, merged):
        sheet.merged_ranges.append((top - 1, bottom - 1, left - 1, right - 1))
    book.save(str(path))


def save_ods(path, rows, merged):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Veri")
    spans = {(top, left): (bottom, right) for left, top, right, bottom in map(range_boundaries, merged)}
    for down, row in enumerate(rows, 1):
        line = table.TableRow()
        for across, value in enumerate(row or [""], 1):
            if value == "":
                cell = table.TableCell()
            elif isinstance(value, str):
                cell = table.TableCell(valuetype="string")
                cell.addElement(text.P(text=value))
            elif isinstance(value, timedelta):
                minutes, seconds = divmod(int(value.total_seconds()), 60)
                cell = table.TableCell(
                    valuetype="time", timevalue=f"PT{minutes // 60:02}H{minutes % 60:02}M{seconds:02}S"
                )
            else:
                cell = table.TableCell(valuetype="float", value=value)
            if corner := spans.get((down, across)):
                cell.setAttribute("numberrowsspanned", corner[0] - down + 1)
                cell.setAttribute("numbercolumnsspanned", corner[1] - across + 1)
            line.addElement(cell)
        sheet.addElement(line)
    book.spreadsheet.addElement(sheet)
    book.save(str(path))


def read(path, target="durum", **flags):
    """A table that a test reads must also come from its own recipe."""
    found = screen(read_file(Request(path, target, **flags)))
    recipe = msgspec.json.decode(msgspec.json.encode(found.source.recipe), type=Recipe)
    again = read_training(path, recipe)
    assert (again.doubts, again.numbers.tolist()) == ((), found.rows.tolist())
    assert not found.label or again.label.values.tolist() == found.label.values.tolist()
    assert cells_of(again.columns) == cells_of(found.columns)
    return found


def cells_of(columns, rows=slice(None)):
    """Each column's numbers or levels, with None for a gap among numbers."""
    return {
        own.name: [
            own.levels[int(at)] if own.levels else None if at != at else at
            for at in own.values[rows].tolist()
        ]
        for own in columns
    }


def notes(table):
    return {note.kind: note for note in table.source.notes}


def column(table, name):
    return next(column for column in table.columns if column.name == name)


def left_out(table):
    return {left.column: left.reason for left in table.source.left_out}


def assert_is_sample(table):
    assert table.columns[0].values.tolist() == INCOME
    assert table.columns[1].levels == ("Ağrı", "Muş", "İzmir")
    assert table.columns[1].values[:3].tolist() == [2, 0, 1]
    assert (table.classes, table.labels.tolist()) == (("gitti", "kaldı"), LABELS)
    assert (len(table.columns), table.source.rows) == (2, ROWS)
