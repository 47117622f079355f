"""Opening a file as what its content is, whatever its name says."""

from pathlib import Path

from core.errors import InputError
from core.reading.delimited import NOT_A_TABLE, read_delimited
from core.reading.grid import Grid
from core.reading.limits import MAX_BYTES
from core.reading.workbook import OLE, ZIP, read_workbook

NOT_TABLES = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x1f\x8b", b"PAR1\x15", b"SQLite format")


def read_grid(path: Path, flag: str, sheet: str | None = None, encoding: str | None = None) -> Grid:
    """The rows of the file given to `flag`. Only --data has flags for its sheet and its encoding."""
    has_flags = flag == "--data"
    try:
        data = read_bytes(path)
        if data.startswith((ZIP, OLE)):
            remedy = "Choose another with --sheet." if has_flags else "Put the list on the first sheet."
            return read_workbook(data, sheet, remedy)
        if data.startswith(NOT_TABLES):
            raise InputError(NOT_A_TABLE)
        if sheet is not None:
            raise InputError("The file is not a workbook, and has no sheets. Leave out --sheet.")
        remedy = "Save it as CSV UTF-8" + (", or name its encoding with --encoding." if has_flags else ".")
        return read_delimited(data, encoding, remedy)
    except InputError as error:
        raise InputError(f"{flag} {path}: {error}") from None


def read_bytes(path: Path) -> bytes:
    """The file's content, if it is within the limit."""
    try:
        if path.is_dir():
            raise InputError("This is a folder. Name a CSV, TSV, xlsx, xls or ods file.")
        if path.stat().st_size <= MAX_BYTES:
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)  # a pipe states no size
            if len(data) <= MAX_BYTES:
                return data
    except (FileNotFoundError, ValueError):
        raise InputError("There is no such file. Check its name and folder.") from None
    except OSError as error:
        raise InputError(
            f"The file cannot be read ({error.strerror}). Check its permissions, and close it elsewhere."
        ) from None
    raise InputError(f"The file is larger than {MAX_BYTES // 10**6} MB. Save fewer rows or columns.")
