"""What a typed answer means, and whether it is right."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from string import ascii_uppercase
from typing import Literal

from core.data.names import fold
from core.reading.numbers import read_cell
from report.classroom.answer_sheet import Key

UNDEFINED = re.compile(r"\W*(undefined|not defined|tanimsiz(dir)?|nan)\W*")
LEAD_IN = re.compile(r"^[^\W\d]* ?[=≈~] ?")  # as in k = 9
SCALES = {"": 1, "%": 100}
# b, B) or (B), alone or before its text.
LETTER = re.compile(
    r"(?:(?:answer|option|cevap|yanit):? )?\(?([a-z])(?:$|[).:,;]| [-–] | şikki| seçeneği)(.*)"
)
ALONE = re.compile(r"(?<![\w'’])[a-z](?!\w)")
ARTICLE = re.compile(r"\b(as|because|since|is|needs|with|for|on|in|of|by|than|and) a (?=\w{2})")
FIRST_LETTERS = 4  # that may be options, where the options are not known

FAR = 10  # times the class's largest right answer: a whole number from here on has lost its decimal mark
NEAR = Decimal("0.1")  # of the right answer, within which the digits of such a number must lie

Value = Decimal | str | None  # None for "undefined"


@dataclass(frozen=True)
class Reading:
    value: Value
    how: Literal["plain", "percent", "no_point"] = "plain"


def is_right(value: Value, key: Key) -> bool:
    if isinstance(key.value, Decimal):
        return isinstance(value, Decimal) and abs(value - key.value) <= key.tolerance
    return value == key.value


def chosen_letter(typed: str, options: Sequence[Sequence[str]]) -> str | None:
    """`options` are the question's, in each language. An answer that names a second letter chooses none."""
    text = fold(typed)
    letters = fold(ascii_uppercase)[: max(map(len, options), default=FIRST_LETTERS)]
    by_text = {
        fold(option): letter for each in options for letter, option in zip(letters, each, strict=False)
    }
    if text in by_text and not (len(text) == 1 and text in letters):
        return by_text[text].upper()
    if not (found := LETTER.fullmatch(text)):
        return None
    letter, rest = found[1], found[2].strip(" .")
    if rest in by_text:
        return letter.upper() if by_text[rest] == letter else None
    others = set(ALONE.findall(ARTICLE.sub("", rest))) & set(letters) - {letter}
    return None if others else letter.upper()


def numbers_in(typed: str) -> tuple[list[Decimal], bool]:
    """1.250 is two numbers, and a word none. Also whether they stand with no per cent sign."""
    cell = read_cell(LEAD_IN.sub("", fold(typed)).strip("()").removesuffix("."))
    numbers = sorted(filter(math.isfinite, {cell.point, cell.comma}), key=abs)
    return [
        Decimal(str(number)) / SCALES[cell.unit] for number in numbers if cell.unit in SCALES
    ], not cell.unit


def rescaled(numbers: Sequence[Decimal], key: Key, largest: Decimal) -> Iterator[Reading]:
    """A part that was given as a percentage, or a decimal whose mark a spreadsheet dropped."""
    right = key.value
    if not isinstance(right, Decimal) or (right == int(right) and not 0 < key.tolerance < 1):
        return  # a count is neither
    if 0 <= right <= 1:
        yield from (Reading(number / 100, "percent") for number in numbers if 1 < number <= 100)
    whole, *others = numbers
    if not others and whole == int(whole) and abs(whole) >= FAR * max(Decimal(1), largest):
        shifted = (whole.scaleb(-places) for places in range(1, whole.adjusted() + 5))
        yield from (Reading(one, "no_point") for one in shifted if abs(one - right) <= NEAR * abs(right))


def readings(typed: str, key: Key, largest: Decimal, options: Sequence[Sequence[str]] = ()) -> list[Reading]:
    """All that a cell may mean, the plainest first. `largest` is of the class's right answers."""
    if isinstance(key.value, str):
        return [Reading(letter)] if (letter := chosen_letter(typed, options)) else []
    if UNDEFINED.fullmatch(fold(typed)):
        return [Reading(None)]
    numbers, is_bare = numbers_in(typed)
    return [*map(Reading, numbers), *(rescaled(numbers, key, largest) if numbers and is_bare else ())]
