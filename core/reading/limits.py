"""How small and how large a table may be."""

from collections.abc import Sequence

from core.data.names import quoted
from core.errors import InputError

MIN_ROWS = 20  # labelled
FEWEST_NAMED = 5  # rows of a class or a level, below which it is never published
MAX_ROWS = 1_000_000
MAX_COLUMNS = 50_000  # after text is spread into 0/1 columns
MAX_FILE_COLUMNS = 51_000  # with room for the label, and for columns that are left out
MAX_CELLS = 25_000_000  # in the file, and again after text is spread
MAX_BYTES = 400_000_000  # a workbook counts unpacked
MAX_CLASSES = 100
MAX_LEVELS = 20  # of a text column, and of a label of numbers
MAX_VALUE = 1e150  # a million squares of it still sum to a finite number
MAX_LINES = 5_000_000  # of a text file, empty ones included
MAX_LINE = 5_000_000  # characters
MAX_EMPTY_CELLS = 4_000_000  # between a small table and a far cell of its sheet; each takes up to 64 bytes
MAX_NAME = 1_000  # characters of a name, class or level
MAX_ID = 100  # characters
MAX_STUDENTS = 20_000


def check_lengths(texts: Sequence[str], what: str, remedy: str) -> None:
    """Refuse a text that would reach a page, and is too long to set there."""
    if len(longest := max(texts, key=len, default="")) > MAX_NAME:
        raise InputError(f"{what} {quoted([longest])} has more than {MAX_NAME:,} characters. {remedy}")
