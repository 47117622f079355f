"""CSV, columns parted by spaces, and ARFF, from bytes to rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from core.data.names import fold
from core.data.source import Dialect
from core.errors import InputError
from core.reading.grid import Grid, Row, check_size, pack
from core.reading.limits import MAX_ROWS
from core.reading.numbers import is_number

SEP_LINE = re.compile(r'"?sep=([^"\n])"?[,;\t]*\s*', re.IGNORECASE)
MARKUP = re.compile(r'\s*(\{\s*["}]|\[\s*[\[{]|[\[{]\s*\n|<(\?xml|!doctype|html|table|svg)|\{\\rtf)', re.I)
ATTRIBUTE = re.compile(r"""\s*@attribute\s+(?:(['"])(.*?)(?<!\\)\1|([^\s{]+))""", re.IGNORECASE)
PADDED_QUOTE = re.compile(r'" +')
SAMPLE = 80  # lines, and cells of each, that the separator is judged from
MAX_LINES = 5 * MAX_ROWS  # empty lines and line breaks in cells included
NOT_A_TABLE = "The file is not a table. Save it as CSV, TSV, xlsx, xls or ods."


def read_delimited(data: bytes, encoding: str | None, name: str, is_roster: bool) -> Grid:
    """The rows of a text file. Spaces never part a roster's columns, as they part its names."""
    remedy = "Save it as CSV UTF-8" + ("." if is_roster else ", or name its encoding with --encoding.")
    lines, encoding = decode(data, encoding, remedy)
    if len(lines) > MAX_LINES:
        check_size(len(lines), 1)
    if MARKUP.match("".join(lines[:5])):
        raise InputError(NOT_A_TABLE)
    if next((line for line in map(str.strip, lines) if line[:1] not in "%"), "")[:9].lower() == "@relation":
        return read_arff(lines, encoding)
    if lines and (stated := SEP_LINE.fullmatch(lines[0])):
        dialect = Dialect(encoding, stated[1], sep_line=True)
        del lines[0]  # Excel neither shows nor counts this line
    else:
        dialects = [Dialect(encoding, separator) for separator in ";\t|,"]
        sample = list(islice(filter(str.strip, lines), SAMPLE))
        if not is_roster and "".join(sample).count("\t") <= len(sample):  # aligned text has few tabs
            dialects.append(Dialect(encoding, " ", escape="\\"))
        dialect = max(dialects, key=lambda dialect: suitability(sample, dialect, fold(name)))
    return pack(numbered_rows(lines, dialect), dialect)


def decode(data: bytes, encoding: str | None, remedy: str) -> tuple[list[str], str]:
    """The file's lines and their encoding."""
    from bs4 import UnicodeDammit

    unreadable = f"The file is not a table, or not {encoding or 'UTF-8, UTF-16 or cp1254'} text. {remedy}"
    if encoding is None:
        # Any bytes are Latin-1, so that ends the library's search.
        encoding = UnicodeDammit(data, user_encodings=["utf-8", "cp1254", "latin-1"]).original_encoding
        if (encoding := encoding or "utf-8") == "latin-1":
            raise InputError(unreadable)
    try:
        lines = list(islice(io.TextIOWrapper(io.BytesIO(data), encoding), MAX_LINES + 1))
    except UnicodeError:
        raise InputError(unreadable) from None
    except (LookupError, ValueError):
        raise InputError(f'--encoding "{encoding}" is unknown. Try utf-8, utf-16 or cp1254.') from None
    if any("\0" in line for line in lines):
        raise InputError(unreadable)
    lines[:1] = [line.lstrip("\ufeff") for line in lines[:1]]
    return lines, encoding


def suitability(sample: list[str], dialect: Dialect, name: str) -> tuple[int, ...]:
    """A separator is best that finds `name` above rows of one width; else, that finds most numbers."""
    rows: list[list[str]] = []
    with suppress(csv.Error):  # under a wrong separator, a long line is a cell past the size limit
        rows.extend(parse(sample, dialect))
    width, count = max(Counter(map(len, rows)).items(), key=lambda item: item[::-1], default=(0, 0))
    is_named = any(len(row) >= width - 1 and name in map(fold, row) for row in rows if name and row[1:])
    numbers = sum(is_number(cell) for row in rows for cell in row[:SAMPLE])
    is_even = width > 1 and 2 * count > len(rows)
    return (is_even and is_named) * count, is_even, numbers, width, sum(map(len, rows))


def read_arff(lines: list[str], encoding: str) -> Grid:
    """Below its attributes, ARFF is CSV. Their names stand as the header, in the row of @data."""
    top = next((at for at, line in enumerate(lines) if line.strip().lower().startswith("@data")), 0)
    names = [found[3] or found[2].replace("\\", "") for found in map(ATTRIBUTE.match, lines[:top]) if found]
    body = ["" if at <= top or line.lstrip()[:1] == "%" else line for at, line in enumerate(lines)]
    if not names or any(line.startswith("{") for line in body):
        raise InputError("The ARFF file is sparse, or lacks @attribute or @data. Save it from Weka as CSV.")
    opening = next(filter(None, (re.search("""(?:^|,) *(['"])""", line) for line in body)), None)
    dialect = Dialect(encoding, ",", opening[1] if opening else "'", "\\", arff=True)
    return pack(chain([(top + 1, names)], numbered_rows(body, dialect)), dialect)


def parse(lines: Iterable[str], dialect: Dialect, strict: bool = False) -> Any:
    """A csv.reader."""
    if dialect.separator == " ":
        lines = (line.replace("\t", " ").strip(" \n") + "\n" for line in lines)
    marks: dict[str, Any] = {"delimiter": dialect.separator, "quotechar": dialect.quote}
    return csv.reader(lines, **marks, escapechar=dialect.escape, skipinitialspace=True, strict=strict)


def numbered_rows(lines: list[str], dialect: Dialect) -> Iterator[Row]:
    """Each row with its number; a quote that swallows the rows after it is refused."""
    # The extra line makes a quote left open on the last line span two lines, like any other.
    reader = parse(chain(lines, ["\n"]), dialect)
    number = done = 0
    try:
        for cells in reader:
            if reader.line_num > done + 1:
                spanned = (PADDED_QUOTE.sub('"', line) for line in lines[done : reader.line_num])
                list(parse(spanned, dialect, strict=True))
            number, done = number + 1, reader.line_num
            yield number, cells
    except csv.Error:
        raise InputError(
            f"Row {number + 1} has a quote ({dialect.quote}) that is not closed, or a cell of over "
            f"{csv.field_size_limit():,} characters. Mend that row."
        ) from None
