"""Matching the column names that a user types against a table's own."""

import difflib
import re
import unicodedata
from collections.abc import Sequence

from core.errors import InputError

NEAR = 5  # names offered after a miss
CAMEL_HUMP = re.compile(r"(?<=[a-zçğıöşü\d])(?=[A-ZÇĞİÖŞÜ])")


def fold(text: str) -> str:
    """The form in which spellings compare equal: no case, no padding, and İ, I, ı and i as one letter."""
    lower = unicodedata.normalize("NFC", text).casefold()
    return " ".join(lower.replace("ı", "i").replace("i\u0307", "i").split())


def words_of(name: str) -> list[str]:
    """Folded, and without punctuation: "passenger" and "id" for PassengerId."""
    return re.findall(r"[^\W_]+", fold(CAMEL_HUMP.sub(" ", name)))


def find_column(name: str, names: Sequence[str], flag: str) -> int:
    """The position of the name given to `flag`: its exact match, or else its only match in another case."""
    if name in names:
        return names.index(name)
    wanted = fold(name)
    folded = [fold(other) for other in names]
    matches = [position for position, other in enumerate(folded) if other == wanted]
    if len(matches) == 1:
        return matches[0]
    if matches:
        spellings = quoted([names[position] for position in matches])
        raise InputError(f'{flag}: "{name}" matches {spellings}. Type one of them exactly.')
    close = difflib.get_close_matches(wanted, folded, n=NEAR)
    close += [other for other in folded if wanted and wanted in other]
    if near := [names[folded.index(other)] for other in dict.fromkeys(close)]:
        raise InputError(f'{flag}: there is no column "{name}". Near names: {quoted(near[:NEAR])}.')
    raise InputError(f'{flag}: there is no column "{name}". The columns are {quoted(names)}.')


def quoted(names: Sequence[str], most: int = 12) -> str:
    """Names for a one-line message, with the middle of a long list and the end of a long name cut."""
    shown = [f'"{name}"' if len(name) <= 70 else f'"{name[:69]}…"' for name in names]
    if len(shown) > most:
        shown[most - 3 : -3] = ["…"]
    return ", ".join(shown)
