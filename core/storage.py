"""Dataclasses to JSON and back."""

import json
from dataclasses import fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from core.evidence.results import Component, Results

FORMAT = 1
hints = cache(get_type_hints)


def to_plain(value: Any, decimals: int | None = None) -> Any:
    """The value as dicts, lists and numbers."""
    if is_dataclass(value):
        items = {field.name: getattr(value, field.name) for field in fields(value)}
        sparse = isinstance(value, Component)
        value = {name: item for name, item in items.items() if not (sparse and item is None)}
    if isinstance(value, dict):
        return {name: to_plain(item, decimals) for name, item in value.items()}
    if isinstance(value, tuple | list):
        return [to_plain(item, decimals) for item in value]
    if isinstance(value, float) and decimals is not None:
        return round(float(value), decimals) + 0.0  # adding zero turns -0.0 into 0.0
    return value


def from_plain(kind: Any, value: Any) -> Any:
    """The reverse of to_plain, led by the type annotations."""
    origin, arguments = get_origin(kind), get_args(kind)
    if value is None:
        return None
    if origin in (UnionType, Union):
        return from_plain(next(option for option in arguments if option is not NoneType), value)
    if isinstance(kind, type) and is_dataclass(kind):
        return kind(**{name: from_plain(hints(kind)[name], item) for name, item in value.items()})
    if origin is tuple:
        kinds = [arguments[0]] * len(value) if arguments[-1] is ... else arguments
        return tuple(map(from_plain, kinds, value))
    if origin is dict:
        return {name: from_plain(arguments[1], item) for name, item in value.items()}
    return value


def published(results: Results) -> dict[str, Any]:
    return {"format": FORMAT, **to_plain(results, decimals=6)}


def results_json(results: Results) -> bytes:
    return (json.dumps(published(results), ensure_ascii=False, indent=1, allow_nan=False) + "\n").encode()
