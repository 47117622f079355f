"""CSV and its relatives, from bytes to rows."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice

from core.errors import InputError
from core.reading.grid import Grid, Row, check_size, pack
from core.reading.limits import MAX_ROWS

DELIMITERS = [",", ";", "\t", "|"]
SEP_LINE = re.compile(r'"?sep=([^"\n])"?[,;\t]*\s*', re.IGNORECASE)
MARKUP = re.compile(r'\s*(\{\s*["}]|\[\s*[\[{]|[\[{]\s*\n|<(\?xml|!doctype|html|table|svg)|\{\\rtf)', re.I)
PADDED_QUOTE = re.compile(r'" +')
SAMPLE_LINES = 80
SAMPLE_CHARACTERS = 20_000
MAX_LINES = 5 * MAX_ROWS  # empty lines and line breaks in cells included
NOT_A_TABLE = "The file is not a table. Save it as CSV, TSV, xlsx, xls or ods."


def read_delimited(data: bytes, encoding: str | None, encoding_remedy: str) -> Grid:
    """The rows of a text file."""
    lines = decode(data, encoding, encoding_remedy)
    if len(lines) > MAX_LINES:
        check_size(len(lines), 1)
    if MARKUP.match("".join(lines[:5])):
        raise InputError(NOT_A_TABLE)
    if lines and (stated := SEP_LINE.fullmatch(lines[0])):
        delimiter = stated[1]
        del lines[0]  # Excel neither shows nor counts this line
    else:
        delimiter = sniff(lines)
    return pack(split_rows(lines, delimiter), delimiter=delimiter)


def decode(data: bytes, encoding: str | None, remedy: str) -> list[str]:
    """The file's lines."""
    from charset_normalizer import from_bytes

    if encoding is None and (match := from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1254"]).best()):
        encoding = match.encoding
    unreadable = f"The file is not a table, or not {encoding or 'UTF-8, UTF-16 or cp1254'} text. {remedy}"
    if encoding is None:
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
    return lines


def sniff(lines: list[str]) -> str:
    """The delimiter, judged from the first lines."""
    from clevercsv import Detector

    sample = list(islice(filter(str.strip, lines), SAMPLE_LINES))
    while len(sample) > 3 and sum(map(len, sample)) > SAMPLE_CHARACTERS:
        sample.pop()
    # Only the delimiter is wanted, so what might pass for other quotes, escapes or links is masked.
    text = re.sub(r'[^\w\s",;|.+-]', "x", "".join(line[: 10 * SAMPLE_CHARACTERS] for line in sample))
    present = [delimiter for delimiter in DELIMITERS if delimiter in text]
    if len(present) < 2:
        return present[0] if present else ","
    dialect = Detector().detect(text, delimiters=present, method="consistency")
    if dialect is None:
        raise InputError('The column separator is unclear. Add a first line such as "sep=;" to state it.')
    return str(dialect.delimiter or ",")


def split_rows(lines: list[str], delimiter: str) -> Iterator[Row]:
    """Each row with its number; a quote that swallows the rows after it is refused."""
    # The extra line makes a quote left open on the last line span two lines, like any other.
    reader = csv.reader(chain(lines, ["\n"]), delimiter=delimiter, skipinitialspace=True)
    number = done = 0
    try:
        for cells in reader:
            if reader.line_num > done + 1:
                spanned = (PADDED_QUOTE.sub('"', line) for line in lines[done : reader.line_num])
                list(csv.reader(spanned, delimiter=delimiter, skipinitialspace=True, strict=True))
            number, done = number + 1, reader.line_num
            yield number, cells
    except csv.Error:
        raise InputError(
            f'Row {number + 1} has a quote (") that is not closed, or a cell of over '
            f"{csv.field_size_limit():,} characters. Mend that row."
        ) from None
