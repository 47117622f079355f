"""When each row of a form was sent, by the form's own stamp."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cache

from babel.dates import get_day_names, get_month_names, get_period_names

from core.data.names import fold

# In which a form may write its months, days and halves of the day.
LOCALES = "en", "tr", "de", "es", "fr", "it", "pt", "el", "ar", "ja", "ko", "vi", "zh"
CLOCK = re.compile(r"(\d\d?):(\d\d)(?::(\d\d))?")
SERIAL = re.compile(r"\d{5}([.,]\d+)?")
OFFSET = re.compile(r"([+-])(\d\d?):?(\d\d)?$")
ZONE = re.compile(r"z|utc|gmt|[a-z]{1,3}t|at|de|saat")  # or a word that joins the parts
STAMP = re.compile(
    "timestamp|zaman damgasi|completion time|tamamla(n)?ma (saati|zamani)|completed|tamamlandi"
    "|submitted( at| on)?|submission (time|date)|date submitted"
)
NO_STAMP = re.compile(
    r"grad(e|ing)|posted|modified|comment|feedback|remark|yorum|puan|\bnot(es?|un|lar)?\b|değiş"
)


def bare(text: str) -> str:
    """Folded, with "p. m." as "pm"."""
    return re.sub(r"\b([^\W\d])\. ?([^\W\d])\b\.?", r"\1\2", fold(text)).rstrip(".")


@cache
def vocabulary() -> tuple[dict[str, int], dict[str, int], set[str]]:
    """The months by name, the hours that each half of the day adds, and the names of the days."""
    months, halves, days = dict[str, int](), dict[str, int](), set[str]()
    for locale in reversed(LOCALES):
        for width in ("wide", "abbreviated"):
            months |= {bare(name): at for at, name in get_month_names(width, locale=locale).items()}
            days.update(map(bare, get_day_names(width, locale=locale).values()))
        periods = get_period_names("abbreviated", "format", locale)
        halves |= {bare(periods["am"]): 0, bare(periods["pm"]): 12}
    return months, halves, days


def read_time(cell: str, day_first: bool) -> datetime | None:
    """A date and then a time of day, with no other words: a sentence that holds them is no stamp."""
    if not (clock := CLOCK.search(text := bare(cell))):
        return None
    months, halves, days = vocabulary()
    words = re.findall(r"[^\W\d]+", text)
    if not all(
        word in months or word in halves or word in days or word == "t" or ZONE.fullmatch(word)
        for word in words
    ):
        return None
    date = [int(part) for part in re.findall(r"\d{1,4}", text[: clock.start()])]
    hour, minute, second = map(int, clock.groups("0"))
    if added := [halves[word] for word in words if word in halves]:
        hour = hour % 12 + added[0]
    ahead = timedelta()
    if offset := OFFSET.search(text, clock.end()):
        ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0)) * int(f"{offset[1]}1")
    with suppress(ValueError):
        if len(date) == 2 and (named := [months[word] for word in words if word in months]):
            (day, year), month = sorted(date), named[-1]
        elif date and date[0] > 31:
            year, month, day = date
        else:
            day, month, year = date if day_first else date[1::-1] + date[2:]
        return datetime(2000 + year % 100, month, day, hour, minute, second) - ahead
    return None


def read_serial(cell: str) -> datetime | None:
    """A stamp that a spreadsheet saved as its count of days."""
    if not SERIAL.fullmatch(cell):
        return None
    return datetime(1899, 12, 30) + timedelta(days=float(cell.replace(",", ".")))


def read_times(heading: str, cells: Sequence[str]) -> list[datetime | None]:
    """Is 2/3 in March? Take the order that reads more cells, and then the one that keeps them closer."""

    def misfit(times: list[datetime | None]) -> tuple[int, timedelta]:
        known = list(filter(None, times))
        return -len(known), max(known) - min(known) if known else timedelta()

    orders = [[read_time(cell, day_first) for cell in cells] for day_first in (True, False)]
    if STAMP.fullmatch(fold(heading)):
        orders.append(list(map(read_serial, cells)))
    return min(orders, key=misfit)


def stamp_column(headings: Sequence[str], times: Mapping[int, Sequence[datetime | None]]) -> int | None:
    """The column that the form heads as its stamp, or else its first that is filled with times."""
    dated = [at for at, cells in times.items() if any(cells) and not NO_STAMP.search(fold(headings[at]))]
    if named := [at for at in dated if STAMP.fullmatch(fold(headings[at]))]:
        return named[0]
    # A form stamps every row, and only a few are added by hand.
    full = [at for at in dated if 2 * sum(map(bool, times[at])) >= len(times[at])]
    if not full:
        return None
    # Microsoft Forms opens, in any language, with a row count, the start and the completion.
    return full[1] if full[:2] == [1, 2] else full[0]
