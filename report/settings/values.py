"""The check of one value, whether it is a flag's or a config key's."""

import os
import re
import reprlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from core.errors import InputError

LONGEST_TEXT = 1_000  # characters; a far longer name stalls the PDF


@dataclass(frozen=True)
class Kind:
    """What a setting takes. `read` raises ValueError for anything else."""

    allowed: str
    read: Callable[[Any], Any]
    shown: str = "NAME"  # in --help


def require(value: Any, holds: bool) -> Any:
    if not holds:
        raise ValueError(value)
    return value


def text(value: Any) -> str:
    return str(require(value, type(value) in (str, int) and value != "" and "\0" not in str(value)))


def items(value: Any) -> tuple[str, ...]:
    """A list, or text that commas part. A comma within an item has a backslash before it."""
    if isinstance(value, list):
        parts = value
    else:
        parts = [part.replace("\\,", ",") for part in re.split(r"(?<!\\),", text(value))]
    return tuple(dict.fromkeys(text(part).strip() for part in parts if str(part).strip()))


def whole(low: int, high: int) -> Kind:
    allowed = f"a whole number from {low:,} to {high:,}"
    return Kind(allowed, lambda value: require(number := int(text(value)), low <= number <= high), "N")


def one_of(*options: str) -> Kind:
    def read(value: Any) -> str:
        return str(require(word := text(value).lower(), word in options))

    return Kind(" or ".join(options), read, "|".join(options))


def some_of(*options: str) -> Kind:
    def read(value: Any) -> tuple[str, ...]:
        words = tuple(dict.fromkeys(word.lower() for word in items(value)))
        return tuple(require(words, bool(words) and set(words) <= set(options)))

    return Kind(f"one or more of {','.join(sorted(options))}", read, "A,B")


def hex_colour(value: Any) -> str:
    digits = require(word := text(value).strip().lower(), bool(re.fullmatch("#([0-9a-f]{3}){1,2}", word)))[1:]
    return "#" + "".join(digit * (6 // len(digits)) for digit in digits)


def address(value: Any) -> str:
    """With a slash at its end, so that a file's name can follow."""
    parts = urlsplit(url := text(value).strip())
    is_plain = len(url) <= LONGEST_TEXT and not re.search(r"[\s?#]", url)
    require(url, is_plain and parts.scheme in ("http", "https") and bool(parts.hostname))
    return url.removesuffix("/index.html").rstrip("/") + "/"


def path(value: Any) -> Path:
    return Path(os.path.expanduser(text(value)))  # noqa: PTH111  (never raises)


ADDRESS = Kind("an address such as https://example.org/course/", address, "URL")
COLOUR = Kind('a colour such as "#8a1538"', hex_colour)
FRACTION = Kind("a number from 0 to 1", lambda value: require(x := float(str(value)), 0 <= x <= 1), "X")
LANGUAGES = Kind("languages, as in tr,en", lambda value: require(codes := items(value), bool(codes)), "tr,en")
NAME = Kind("a name", text)
NAMES = Kind("column names", items, "A,B")
NUMBERS = Kind("numbers, as in 1,3,7", lambda value: tuple(sorted(set(map(int, items(value))))), "1,3,7")
PATH = Kind("a path", path, "PATH")
SECRET = Kind("text that is not empty", text, "TEXT")
SPELLINGS = Kind("spellings", items, "A,B")
SWITCH = Kind("true or false", lambda value: require(value, isinstance(value, bool)))


def read_value(kind: Kind, value: Any, where: str) -> Any:
    try:
        return kind.read(value)
    except (ValueError, RecursionError):  # a config may nest tables without end
        given = "" if kind is SECRET else f", not {reprlib.repr(value)}"
        raise InputError(f"{where} takes {kind.allowed}{given}.") from None
