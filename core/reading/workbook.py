"""xlsx, xls and ods, from bytes to rows."""

import io
import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import time, timedelta
from functools import cache
from itertools import islice
from typing import Any
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from core.data.names import fold, quoted
from core.data.recipe import Dialect
from core.errors import InputError
from core.reading.cells import TYPED
from core.reading.grid import BETWEEN, Grid, Row, pack, unsaved_error
from core.reading.limits import MAX_BYTES
from core.reading.sheet_biff import Xls
from core.reading.sheet_xml import Merged, Place, check_ods, check_xlsx, member, ods_with

ZIP = b"PK\x03\x04"
OLE = b"\xd0\xcf\x11\xe0"  # xls, and any workbook that Excel has encrypted
ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
DURATION = re.compile(r"(-?)(?:PT)?(\d+)[H:](\d+)[M:](\d+\.?\d*)S?")  # 1:02:03, or from ods PT30H02M03S
SAMPLE = 1000  # rows in which a column's durations are looked for


def read_workbook(data: bytes, sheet: str | None, remedy: str) -> Grid:
    """The rows of the named sheet, or of the first visible one."""
    try:
        archive = ZipFile(io.BytesIO(data)) if data.startswith(ZIP) else ZipFile(io.BytesIO(), "w")
        if sum(file.file_size for file in archive.infolist()) > MAX_BYTES:
            raise InputError(f"The workbook unpacks to more than {MAX_BYTES // 10**6} MB. Save it as CSV.")
        ods = member(archive, "content.xml") if member(archive, "mimetype") else b""
        xls = Xls(data) if data.startswith(OLE) else None
        book = open_book(xls.with_only(None) if xls else ods_with(archive, ods, None) if ods else data)
        name, merged, timed = choose_sheet(book, sheet), None, set[int]()
        if xls:
            xls.check(number := book.sheet_names.index(name), name)
            unsaved, book = list[Place](), open_book(xls.with_only(number))
        elif ods:
            unsaved, merged, timed = check_ods(ods, member(archive, "styles.xml"), name)
            book = open_book(ods_with(archive, ods, name))
        else:
            unsaved = check_xlsx(archive, name) if member(archive, "xl/workbook.xml") else []
        cells = book.get_sheet_by_name(name, load_merged_cells=not ods)
        if unsaved and cells.height < 2:  # nothing else stands below the header
            raise unsaved_error(*unsaved[0])
        if cells.end is None:
            raise InputError(f'Sheet "{name}" is empty. The sheets are {quoted(book.sheet_names)}. {remedy}')
        grid = read_sheet(cells, (merged if ods else cells.merged_cell_ranges) or [], timed)
        return replace(grid, unsaved=unsaved)
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine is no Exception
        if isinstance(error, PasswordError) or ENCRYPTED in data:
            raise InputError("The workbook has a password. Save a copy without one.") from None
        raise InputError("The file is a damaged workbook, or not a table. Save it again as CSV.") from None


def open_book(data: bytes) -> CalamineWorkbook:
    return CalamineWorkbook.from_filelike(io.BytesIO(data))


def read_sheet(cells: CalamineSheet, merged: list[Merged], timed: set[int]) -> Grid:
    """A sheet's rows as text, with merged cells spread. A time in a `timed` column is a duration too."""
    margin = cells.start[1] if cells.start else 0  # rows start at the first filled column
    durations = {
        at
        for row in islice(cells.iter_rows(), SAMPLE)
        for at, cell in enumerate(row, margin)
        if isinstance(cell, (timedelta, time) if at in timed else timedelta)
        or (isinstance(cell, str) and "PT" in cell and DURATION.fullmatch(cell))
    }
    filled = {}

    def as_text(number: int, row: list[Any]) -> Row:
        for at in durations:
            row[at - margin] = as_duration(row[at - margin])
        filled[number] = len(row) - row.count("")
        return number, [""] * margin + list(map(cell_text, row))

    grid = pack((as_text(*row) for row in enumerate(cells.iter_rows(), 1)), Dialect(), cells.name)
    # A merged cell that spans columns and is alone in its row is a title or a note.
    cells_of_table = (at for at in merged if filled.get(at[0][0] + 1, 0) > (at[1][1] > at[0][1]))
    return replace(spread(grid, cells_of_table), durations=durations)


def spread(grid: Grid, merged: Iterable[Merged]) -> Grid:
    """The grid with each merged cell's value in all its cells, but for columns that hold nothing else."""
    columns: dict[int, list[str]] = {}
    is_used, spans = cache(lambda at: bool(grid.packed[at].strip(BETWEEN))), set()
    for (top, left), (bottom, right) in merged:
        first, last = grid.numbers.searchsorted([top + 1, bottom + 2]).tolist()
        positions = list(filter(is_used, range(left, min(right + 1, len(grid.packed)))))
        columns |= {at: grid.column(at, slice(None)) for at in positions if at not in columns}
        if left in positions and first < last and (value := columns[left][first]):
            spans.update([top + 1] if positions[1:] else [])
            for at in positions:
                columns[at][first:last] = [value] * (last - first)
    packed = (BETWEEN.join(columns[at]) if at in columns else cells for at, cells in enumerate(grid.packed))
    return replace(grid, packed=tuple(packed), merged=set(columns), spans=spans)


def choose_sheet(book: CalamineWorkbook, wanted: str | None) -> str:
    """The sheet of that name in any case; by default the first that the user sees."""
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    if wanted is None:
        return next((sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible), names[0])
    matches = [wanted] if wanted in names else [name for name in names if fold(name) == fold(wanted)]
    if not matches:
        raise InputError(f'There is no sheet "{wanted}". Give --sheet one of {quoted(names)}.')
    return matches[0]


def as_duration(value: object) -> object:
    """A time, or text like one, as a duration."""
    if isinstance(value, timedelta) or not (found := DURATION.fullmatch(str(value))):
        return value
    length = timedelta(hours=int(found[2]), minutes=int(found[3]), seconds=float(found[4]))
    return -length if found[1] else length


def cell_text(value: object) -> str:
    """A workbook's cell as a text file would hold it."""
    value = value.total_seconds() if isinstance(value, timedelta) else value
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < 1e21 else f"{value!r}{TYPED}"
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    return str(value).replace("\0", " ")
