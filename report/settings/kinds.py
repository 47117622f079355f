"""The check of one value, whether it is a flag's or a config key's."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from core.errors import InputError


@dataclass(frozen=True)
class Kind:
    """What a setting takes. `read` raises ValueError for anything else."""

    allowed: str
    read: Callable[[Any], Any]
    secret: bool = False  # no message repeats the value


def require(value: Any, holds: bool) -> Any:
    if not holds:
        raise ValueError(value)
    return value


def text(value: Any) -> str:
    return str(require(value, type(value) in (str, int) and value != "" and "\0" not in str(value)))


def items(value: Any) -> tuple[str, ...]:
    parts = value if isinstance(value, list) else text(value).split(",")
    return tuple(dict.fromkeys(text(part).strip() for part in parts if str(part).strip()))


def whole(low: int, high: int) -> Kind:
    allowed = f"a whole number from {low:,} to {high:,}"
    return Kind(allowed, lambda value: require(number := int(text(value)), low <= number <= high))


def one_of(*options: str) -> Kind:
    return Kind(" or ".join(options), lambda value: require(word := text(value).lower(), word in options))


def some_of(*options: str) -> Kind:
    def read(value: Any) -> tuple[str, ...]:
        words = tuple(dict.fromkeys(word.lower() for word in items(value)))
        return tuple(require(words, bool(words) and set(words) <= set(options)))

    return Kind(f"one or more of {','.join(options)}", read)


def hex_colour(value: Any) -> str:
    digits = require(word := text(value).strip().lower(), bool(re.fullmatch("#([0-9a-f]{3}){1,2}", word)))[1:]
    return "#" + "".join(digit * (6 // len(digits)) for digit in digits)


COLOUR = Kind('a colour such as "#8a1538"', hex_colour)
PATH = Kind("a path", lambda value: Path(os.path.expanduser(text(value))))  # noqa: PTH111  (never raises)
FRACTION = Kind("a number from 0 to 1", lambda value: require(number := float(str(value)), 0 <= number <= 1))
NAME = Kind("a name", text)
NAMES = Kind("column names", items)
SWITCH = Kind("true or false", lambda value: require(value, isinstance(value, bool)))


def read_value(kind: Kind, value: Any, where: str) -> Any:
    try:
        return kind.read(value)
    except ValueError:
        given = "" if kind.secret else f", not {value!r}"
        raise InputError(f"{where} takes {kind.allowed}{given}.") from None
