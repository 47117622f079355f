"""Text files, from bytes to rows: CSV, and columns parted by spaces."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import Any

from core.data.names import fold
from core.data.recipe import Dialect
from core.errors import InputError
from core.reading.arff import arff_rows
from core.reading.grid import Grid, Row, filled_rows, pack
from core.reading.limits import MAX_LINE, MAX_LINES, MIN_ROWS
from core.reading.numbers import is_number

SEP_LINE = re.compile(r'"?sep=([^"\n])"?[,;\t]*\s*', re.IGNORECASE)
MARKUP = re.compile(r'\s*(\{\s*["}]|\[\s*[\[{]|[\[{]\s*\n|<(\?xml|!doctype|html|table|svg)|\{\\rtf)', re.I)
PADDED_QUOTE = re.compile(r'" +')
SAMPLE = 80  # lines, and cells of each, that the separator is judged from
LARGE = 50_000_000  # bytes
NOT_A_TABLE = "The file is not a table. Save it as CSV, TSV, xlsx, xls or ods."


def read_delimited(data: bytes, encoding: str | None, name: str, is_table: bool) -> Grid:
    """The rows of a text file. Only a table has comments, or spaces between columns: a list has names."""
    comments: list[int] = []
    texts: set[int] = set()

    def read(encoding: str, errors: str) -> tuple[Iterator[Row], Dialect]:
        lines = partial(text_lines, data, encoding, errors)
        if MARKUP.match("".join(islice(lines(), 5))):
            raise InputError(NOT_A_TABLE)
        if (
            next((line for line in map(str.strip, lines()) if line[:1] not in "%"), "")[:9].lower()
            == "@relation"
        ):
            return arff_rows(lines, texts), Dialect(encoding, ",", "'", "\\", arff=True)
        dialect, width = find_dialect(lines(), encoding, fold(name), is_table)
        is_skipped = partial(is_comment, dialect=dialect, width=width, name=fold(name))
        # Excel neither shows nor counts a line that states the separator.
        return numbered_rows(islice(lines(), dialect.sep_line, None), dialect, is_skipped, comments), dialect

    try:
        if len(data) > LARGE:  # count the cells first, as decoding it whole and keeping them take memory
            deque(filled_rows(read(encoding or guess_encoding(data[: LARGE // 50]), "replace")[0]), 0)
            comments.clear()
        if (chosen := encoding or guess_encoding(data)) == "latin-1" and not encoding:
            raise UnicodeError
        return replace(pack(*read(chosen, "strict")), comments=comments, texts=texts)
    except UnicodeError:
        raise InputError(
            f"The file is not a table, or not {encoding or 'UTF-8, UTF-16 or cp1254'} text. "
            f"Save it as CSV UTF-8{', or name its encoding with --encoding' if is_table else ''}."
        ) from None


def guess_encoding(data: bytes) -> str:
    """Any bytes are Latin-1, so that ends the library's search."""
    from bs4 import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "cp1254", "latin-1"]).original_encoding or "utf-8"


def text_lines(data: bytes, encoding: str, errors: str) -> Iterator[str]:
    """The file's lines, one at a time."""
    try:
        file = io.TextIOWrapper(io.BytesIO(data), encoding, errors)
    except (LookupError, ValueError):
        raise InputError(f'--encoding "{encoding}" is unknown. Try utf-8, utf-16 or cp1254.') from None
    for number, line in enumerate(iter(partial(file.readline, MAX_LINE + 1), ""), 1):
        if "\0" in line:
            raise UnicodeError
        if len(line) > MAX_LINE:
            raise InputError(f"Line {number} has more than {MAX_LINE:,} characters. Save fewer columns.")
        if number > MAX_LINES:
            raise InputError(
                f"The file has more than {MAX_LINES:,} lines. Save fewer rows, and no empty ones."
            )
        yield line.lstrip("\ufeff") if number == 1 else line


def find_dialect(lines: Iterator[str], encoding: str, name: str, is_table: bool) -> tuple[Dialect, int]:
    """How the cells are parted, and how many a row usually has: 0 where a # starts no comment."""
    head, size = [], 0
    for line in islice(filter(str.strip, lines), 10 * SAMPLE):
        head.append(line)
        if (size := size + len(line)) > MAX_LINE:
            break
    plain = [line for line in head if line[0] != "#"]
    has_comments = is_table and len(plain) >= min(MIN_ROWS, len(head) / 2)  # or else rows start with #
    sample = (plain if has_comments else head)[:SAMPLE]
    dialects = [Dialect(encoding, separator) for separator in ";\t|,"]
    if head and (stated := SEP_LINE.fullmatch(head[0])):
        dialects = [Dialect(encoding, stated[1], sep_line=True)]
    elif is_table and "".join(sample).count("\t") <= len(sample):  # aligned text has few tabs
        dialects.append(Dialect(encoding, " ", escape="\\"))
    scores = {dialect: suitability(sample, dialect, name) for dialect in dialects}
    best = max(scores, key=scores.__getitem__)
    return best, scores[best][3] * has_comments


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


def is_comment(line: str, dialect: Dialect, width: int, name: str) -> bool:
    """Whether a line that starts with # is neither the header nor a row of the table."""
    cells = next(parse([line], dialect))
    if not width or (abs(len(cells) - width) <= 1 and name in map(fold, cells)):
        return False
    rest = "".join(cells[1:]).strip()
    return len(cells) != width or not rest or (line.startswith("# ") and not re.search(r"\d", rest))


def parse(lines: Iterable[str], dialect: Dialect, strict: bool = False) -> Any:
    """A csv.reader."""
    if dialect.separator == " ":
        lines = (line.replace("\t", " ").strip(" \n") + "\n" for line in lines)
    marks: dict[str, Any] = {"delimiter": dialect.separator, "quotechar": dialect.quote}
    return csv.reader(lines, **marks, escapechar=dialect.escape, skipinitialspace=True, strict=strict)


def numbered_rows(
    lines: Iterable[str], dialect: Dialect, is_skipped: Callable[[str], bool], skipped: list[int]
) -> Iterator[Row]:
    """Each row with its number; a quote that swallows the rows after it is refused."""
    spanned: list[str] = []  # the lines of the row that is being parsed
    number = 0

    def uncommented() -> Iterator[str]:
        # The extra line makes a quote left open on the last line span two lines, like any other.
        for line in chain(lines, ["\n"]):
            if not spanned and line.startswith("#") and is_skipped(line):
                skipped.append(number + 1)
                line = "\n"
            spanned.append(line)
            yield line

    try:
        for cells in parse(uncommented(), dialect):
            if len(spanned) > 1:
                list(parse((PADDED_QUOTE.sub('"', line) for line in spanned), dialect, strict=True))
            number += 1
            spanned.clear()
            yield number, cells
    except csv.Error:
        raise InputError(
            f"Row {number + 1} has a quote ({dialect.quote}) that is not closed, or a cell of over "
            f"{csv.field_size_limit():,} characters. Mend that row."
        ) from None
