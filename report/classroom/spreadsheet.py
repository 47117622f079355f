"""CSV files that open rightly in Excel, and whose text never runs as a formula."""

import csv
import io
import re
from collections.abc import Iterable
from decimal import Decimal

Cell = str | float | None

# Excel splits on the list separator of its region, and reads that region's decimal mark.
MARKS = {"tr": (";", ","), "en": (",", ".")}


class Verbatim(str):
    """An id, which Excel must not take for a number or a date."""


def cell(value: Cell, decimal_mark: str) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        return f"{Decimal(str(value)).normalize():zf}".replace(".", decimal_mark)
    plain_number = re.fullmatch(r"[1-9][0-9]{0,10}", value)
    if isinstance(value, Verbatim) and re.fullmatch(r"[0-9][0-9eE.,:/-]*", value) and not plain_number:
        return f'="{value}"'  # a constant of digits and separators: the one form that keeps leading zeros
    # An Excel of another region splits on the other separator, and then sees our quotes in other places.
    # So a cell may also begin after a separator or a line break.
    return re.sub(r'(^|[,;\r\n])(?=[\s"]*[=+@-])', r"\1'", value)


def write_csv(rows: Iterable[Iterable[Cell]], language: str) -> bytes:
    delimiter, decimal_mark = MARKS[language]
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(
        [cell(value, decimal_mark) for value in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")
