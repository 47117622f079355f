"""CSV files that open rightly in Excel, and whose text never runs as a formula."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import cache

from babel.dates import get_month_names
from babel.numbers import get_decimal_symbol

Cell = str | float | None

# What a spreadsheet reads as part of a value in any region: an exponent, or a time of day.
KEYWORDS = {"E", "A", "P", "AM", "PM"}
SPREADSHEET_LOCALE = "en"  # whose months it also knows everywhere


class Verbatim(str):
    """An id, which Excel must not take for a number or a date."""


@cache
def decimal_mark(locale: str) -> str:
    return get_decimal_symbol(locale)


def bare(word: str) -> str:
    """In capitals and without accents, so that a word matches however it was typed."""
    return "".join(sign for sign in unicodedata.normalize("NFKD", word.upper()) if sign.isalpha())


@cache
def month_words(locale: str) -> frozenset[str]:
    """Each month's name, and each beginning of it from three letters up."""
    names = {
        bare(name)
        for known in (locale, SPREADSHEET_LOCALE)
        for width in ("wide", "abbreviated")
        for name in get_month_names(width, locale=known).values()
    }
    return frozenset(name[:end] for name in names for end in range(3, len(name) + 1))


def would_be_rewritten(text: str, locale: str) -> bool:
    """True of 007, 12E3, 1/2 and MAR21. No such text has a quote or a sign that starts a formula."""
    if re.fullmatch(r"[1-9][0-9]{0,10}", text) or not re.fullmatch(r"(?!-)(?:[^\W_]|[ .,:/%-])+", text):
        return False
    words = {bare(word) for word in re.findall(r"[^\W\d]+", text)}
    if not re.search("[0-9]", text):
        return bare(text) in ("TRUE", "FALSE")
    # A keyword follows its number, so E12 and A1 are safe.
    return words <= month_words(locale) | (set() if text[0].isalpha() else KEYWORDS)


def cell(value: Cell, locale: str) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        return f"{Decimal(str(value)).normalize():zf}".replace(".", decimal_mark(locale))
    if isinstance(value, Verbatim) and would_be_rewritten(value, locale):
        return f'="{value}"'  # a constant: the one form that keeps leading zeros
    # An Excel of another region splits on the other separator, and then sees our quotes in other places.
    # So a cell may also begin after a separator or a line break.
    return re.sub(r'(^|[,;\r\n])(?=[\s"]*[=+@-])', r"\1'", value)


def write_csv(rows: Iterable[Iterable[Cell]], locale: str) -> bytes:
    """Excel splits on its region's list separator: a semicolon where decimals take the comma."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if decimal_mark(locale) == "," else ",")
    writer.writerows([cell(value, locale) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")
