"""xlsx, xls and ods, from bytes to rows."""

import datetime
import io
import re
import zipfile

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from core.data.names import fold, quoted
from core.data.source import Dialect
from core.errors import InputError
from core.reading.cells import TYPED
from core.reading.grid import Grid, check_size, pack
from core.reading.limits import MAX_BYTES, MAX_CELLS

ZIP = b"PK\x03\x04"
OLE = b"\xd0\xcf\x11\xe0"  # xls, and any workbook that Excel has encrypted
ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="[A-Z]+\d+:([A-Z]+)(\d+)"')
FILLED_CELL = re.compile(rb' r="([A-Z]+)(\d+)"[^>]*(?<!/)><(?!/)')


def read_workbook(data: bytes, sheet: str | None, remedy: str) -> Grid:
    """The rows of the named sheet, or of the first visible one."""
    try:
        if data.startswith(ZIP):
            check_unpacked(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        name = choose_sheet(book, sheet)
        cells = book.get_sheet_by_name(name)
        if cells.end is None:
            raise InputError(f'Sheet "{name}" is empty. The sheets are {quoted(book.sheet_names)}. {remedy}')
        check_size(cells.height // 2, cells.width)  # packing counts exactly, leaving out the empty rows
        margin = [""] * (cells.start[1] if cells.start else 0)
        rows = enumerate(cells.iter_rows(), 1)  # from the sheet's first row, but its first filled column
        return pack(((number, margin + list(map(cell_text, row))) for number, row in rows), Dialect(), name)
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine is no Exception
        if isinstance(error, PasswordError) or ENCRYPTED in data:
            raise InputError("The workbook has a password. Save a copy without one.") from None
        raise InputError("The file is a damaged workbook, or not a table. Save it again as CSV.") from None


def check_unpacked(data: bytes) -> None:
    """Refuse a workbook that would not fit in memory, before calamine lays out a sheet's rectangle."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise InputError(f"The workbook unpacks to more than {MAX_BYTES // 10**6} MB. Save it as CSV.")
        for name in filter(re.compile(r"xl/worksheets/[^/]+\.xml").fullmatch, archive.namelist()):
            with archive.open(name) as member:
                stated = DIMENSION.search(member.read(4096))
            if stated and column_number(stated[1]) * int(stated[2]) <= MAX_CELLS:
                continue
            # The stated size counts cells that are only formatted, so measure the filled ones.
            last_row, letters = 0, {b"A"}
            for cell in FILLED_CELL.finditer(archive.read(name)):
                letters.add(cell[1])
                last_row = max(last_row, int(cell[2]))
            last_column = max(letters, key=column_number)
            if last_row * column_number(last_column) > MAX_CELLS:
                raise InputError(
                    f"A sheet reaches column {last_column.decode()} and row {last_row}, more than "
                    f"{MAX_CELLS:,} cells. Clear any cells outside the table, or save less of it."
                )


def column_number(letters: bytes) -> int:
    """1 for A, 27 for AA."""
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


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


def cell_text(value: object) -> str:
    """A workbook's cell as a text file would hold it."""
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < 1e21 else f"{value!r}{TYPED}"
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value).replace("\0", " ")
