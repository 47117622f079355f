"""Flags as a user would type them."""

import re
import shlex
from collections.abc import Sequence

from report.settings import Settings, flag

# Those that can change a figure of a report on a table. The usual values of the first few are shown too.
ALWAYS_SHOWN = ("seed", "depth", "metric", "margin")
SHOWN_IF_GIVEN = (
    *("target", "task", "transpose", "sheet", "no_header", "encoding", "decimal", "gaps", "as_text"),
    *("keep_rows", "drop", "keep", "group", "split", "stratify", "repeats", "models", "no_scale", "solver"),
)


def after_flag(text: str) -> str:
    """A value with the space or = before it. Double quotes serve where they can: Windows knows no others."""
    is_plain, is_expanded = re.fullmatch(r"[\w.,-]+", text), re.search(r'["$`!]|\\(?!,)', text)
    quoted = text if is_plain else shlex.quote(text) if is_expanded else f'"{text}"'
    return ("=" if text.startswith("-") else " ") + quoted


def typed_names(names: Sequence[str]) -> str:
    """What follows a flag that takes a list. A space keeps a name's last backslash off the next comma."""
    parts = (name.replace(",", "\\,") + " " * name.endswith("\\") for name in names)
    return after_flag(",".join(parts))


def typed(name: str, value: object) -> str:
    if value is True:
        return flag(name)
    return flag(name) + (typed_names(value) if isinstance(value, tuple) else after_flag(str(value)))


def deciding_flags(settings: Settings, has_classes: bool, has_models: bool) -> list[str]:
    """With the same file, these repeat a report's figures."""
    applies = {"seed": True, "depth": has_classes or has_models, "metric": has_classes, "margin": has_models}
    usual = Settings()
    given = [name for name in SHOWN_IF_GIVEN if vars(settings)[name] != vars(usual)[name]]
    return [
        *(typed(name, vars(settings)[name]) for name in given),
        *(typed(name, vars(settings.design)[name]) for name in ALWAYS_SHOWN if applies[name]),
    ]
