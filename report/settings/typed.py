"""Flags as a user would type them."""

import re
import shlex

from report.settings import OPTIONS, Settings, flag

# Those that can change a figure of a report on a table. The usual values of the first few are shown too.
ALWAYS_SHOWN = ("seed", "depth", "metric", "margin")
SHOWN_IF_GIVEN = (
    *(
        "target",
        "task",
        "transpose",
        "sheet",
        "no_header",
        "encoding",
        "decimal",
        "gaps",
        "as_text",
        "keep_rows",
    ),
    *("drop", "keep", "group", "split", "stratify", "repeats", "models", "no_scale", "solver"),
)


def typed(name: str, value: object) -> str:
    """Double quotes serve where they can, since Windows knows no others."""
    if value is True:
        return flag(name)
    text = ",".join(value) if isinstance(value, tuple) else str(value)
    is_plain, is_expanded = re.fullmatch(r"[\w.,-]+", text), re.search(r'["$`\\!]', text)
    quoted = text if is_plain else shlex.quote(text) if is_expanded else f'"{text}"'
    return flag(name) + ("=" if text.startswith("-") else " ") + quoted


def deciding_flags(settings: Settings, has_classes: bool, has_models: bool) -> list[str]:
    """With the same file, these repeat a report's figures."""
    applies = {"seed": True, "depth": has_classes or has_models, "metric": has_classes, "margin": has_models}
    usual = Settings()
    given = [name for name in SHOWN_IF_GIVEN if name in OPTIONS and vars(settings)[name] != vars(usual)[name]]
    return [
        *(typed(name, vars(settings)[name]) for name in given),
        *(typed(name, vars(settings.design)[name]) for name in ALWAYS_SHOWN if applies[name]),
    ]
