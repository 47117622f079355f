"""Small slow results, such as typeset formulas, kept from one build to the next in a single cache entry."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from hashlib import sha256
from typing import Any, ParamSpec, TypeVar

import msgspec

from report.running.cache import Cache

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Memory:
    stored: dict[str, Any]
    used: dict[str, Any] = field(default_factory=dict)


current: ContextVar[Memory] = ContextVar("memory")


def remembered(function: Callable[P, T]) -> Callable[P, T]:
    """For a function that depends on its arguments alone, and returns text or a dataclass."""
    kind = function.__annotations__["return"]

    @wraps(function)
    def recall(*arguments: P.args, **options: P.kwargs) -> T:
        if not (memory := current.get(None)):
            return function(*arguments, **options)
        key = sha256(ascii((function.__module__, function.__name__, arguments, options)).encode()).hexdigest()
        if key not in memory.used:
            known = key in memory.stored
            memory.used[key] = memory.stored[key] if known else as_json(function(*arguments, **options))
        value = memory.used[key]
        result: T = kind(value) if issubclass(kind, str) else msgspec.convert(value, kind)
        return result

    return recall


def as_json(value: object) -> Any:
    return str(value) if isinstance(value, str) else msgspec.to_builtins(value)


@contextmanager
def remembering(cache: Cache, name: object) -> Iterator[None]:
    """Within this, `remembered` functions draw on the entry. It then keeps just what they were asked for."""
    memory = Memory(cache.get(("memory", name), dict[str, Any]) or {})
    token = current.set(memory)
    try:
        yield
    finally:
        current.reset(token)
    if memory.used.keys() != memory.stored.keys():
        cache.put(("memory", name), memory.used)
