"""What a cell's text says: a gap, a date, or one level among several."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from core.data.names import fold
from core.data.table import GAP_LEVEL, Column

Merges = dict[str, str]  # from each spelling in a column to its level

TYPED = "\x1f"  # ends a number that a workbook stores as a number, whose point is therefore a decimal point

INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

ERRORS = (
    "#N/A #NA #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL! #SPILL! #CALC! #ERROR! "
    "#YOK #SAYI/0! #BÖL/0! #DEĞER! #BAŞV! #AD? #SAYI! #BOŞ! #TAŞMA! #HESAPLA! #HATA!"
)
GAP_WORDS = frozenset(fold(rf"NA N/A N.A. <NA> NaN -NaN NaT NULL (null) \N ? {ERRORS}").split()) | {""}
SHEET_FAULT = re.compile(r"#{3,}|(err|hata):5\d\d")  # a column too narrow to show, or LibreOffice's errors
DASHES = frozenset(["-", "--", "---", "–", "—", "−", ".", "..", "...", "…"])
LETTERED_GAP = re.compile(r"\.[a-z_]")  # as Stata and SAS write them
TRUTH = {"true": "true", "doğru": "true", "false": "false", "yanliş": "false"}

MONTH = (
    r"(jan(uary)?|feb(ruary)?|mar(ch|t)?|apr(il)?|may(is)?|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?"
    r"|nov(ember)?|dec(ember)?|ocak?|şub(at)?|nis(an)?|haz(iran)?|tem(muz)?|ağu(stos)?|eyl(ül)?|ekim?"
    r"|kas(im)?|ara(lik)?)\.?"
)
WEEKDAY = r"((mon|tue|wed|thu|fri|sat|sun)[a-z]*|pazar(tesi)?|sali|çarşamba|perşembe|cuma(rtesi)?)"
DAY = (
    r"(\d{4}[-/.] ?\d\d?[-/.] ?\d\d?|\d\d?[-/.] ?\d\d?[-/.] ?(\d\d){1,2}"
    r"|(19|20)\d\d[-/](0[1-9]|1[0-2])|(0?[1-9]|1[0-2])[-/](19|20)\d\d"
    rf"|\d\d?(st|nd|rd|th)?[-/. ]*{MONTH}([-/, ]*\d{{2,4}})?"
    rf"|{MONTH}[-/ ]\d{{1,4}}(st|nd|rd|th)?(,? \d{{4}})?|\d{{4}}[-/ ]{MONTH}([-/ ]\d\d?)?)"
)
HALF_DAY = r" ?([ap]\.? ?m\.?|öö|ös)"
TIME = (
    rf"(\d+:\d\d(:\d\d([.,:]\d+)?)?({HALF_DAY})?|\d\d?(\.\d\d)?{HALF_DAY}|\d\d?h\d\d)"
    r"( ?(z|utc|gmt))?( ?[-+]\d\d(:?\d\d)?)?"
)
DATE = re.compile(rf"({WEEKDAY},? )?{DAY}(,? {WEEKDAY})?((t|,? ){TIME})?|{TIME}")


def clean(cell: str) -> str:
    """The cell as typed, without padding, and with each run of spaces and control characters as one space."""
    if not cell.isprintable():
        cell = CONTROL.sub(" ", INVISIBLE.sub("", cell))
    return " ".join(unicodedata.normalize("NFC", cell).split())


def is_gap(folded: str) -> bool:
    """Whether a folded cell stands for a missing value in any kind of column."""
    return folded in GAP_WORDS or SHEET_FAULT.fullmatch(folded) is not None


def is_date(text: str) -> bool:
    """Whether a cleaned cell is a date, a time or both."""
    return DATE.fullmatch(fold(text)) is not None


def is_day(text: str) -> bool:
    """Whether a cleaned cell is a date with no time but midnight."""
    return re.fullmatch(rf"{DAY}( 0?0:00(:00)?)?", fold(text)) is not None


def read_levels(
    name: str, cells: Sequence[str], gaps: Collection[str], exact: bool, known: Collection[str] = ()
) -> tuple[Column, Merges]:
    """A column of categories, each shown in its `known` spelling, or else in its commonest.

    With `exact`, only padding is ignored.
    """
    counts = Counter(cells)
    spellings = {cell: clean(cell) for cell in counts}
    tally = Counter(dict.fromkeys(known, len(cells) + 1))
    for cell, count in counts.items():
        tally[spellings[cell]] += count
    keys = {spelling: spelling for spelling in tally} if exact else level_keys(tally.keys())
    keys |= {spelling: GAP_LEVEL for spelling in tally if gaps and fold(spelling) in gaps}
    commonest = {keys[spelling]: spelling for spelling, _ in reversed(tally.most_common())}
    shown = {key: GAP_LEVEL if key == GAP_LEVEL else spelling for key, spelling in commonest.items()}
    levels = tuple(sorted(shown.values()))
    positions = {level: position for position, level in enumerate(levels)}
    codes = {cell: positions[shown[keys[spelling]]] for cell, spelling in spellings.items()}
    values = np.fromiter(map(codes.__getitem__, cells), np.float64, len(cells))
    return Column(name, values, levels), {cell.strip(): levels[code] for cell, code in codes.items()}


def level_keys(spellings: Collection[str]) -> dict[str, str]:
    """For each spelling, a key that it shares with the other spellings of its level."""
    dashes = frozenset() if "+" in spellings else DASHES  # beside a plus, a dash is a minus
    keys = {spelling: fold(spelling) for spelling in spellings}
    if "." in spellings or any(map(str.isdigit, spellings)):  # or else .c is a kind of file
        dashes |= set(filter(LETTERED_GAP.fullmatch, keys.values()))
    keys = {spelling: GAP_LEVEL if is_gap(key) or key in dashes else key for spelling, key in keys.items()}
    keys = {spelling: key.removesuffix(".") for spelling, key in keys.items()}
    if all(key in TRUTH or key == GAP_LEVEL for key in keys.values()):
        return {spelling: TRUTH.get(key, GAP_LEVEL) for spelling, key in keys.items()}
    return keys
