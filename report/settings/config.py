"""The config file."""

import tomllib
from collections.abc import Collection
from datetime import date
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from core.errors import InputError
from report.settings import LANGUAGES, OPTIONS, PATH, SWITCH, Kind, Text, read_value, require, text

COVER = ("title", "course", "instructor", "date")
KINDS = {name: kind for name, (kind, _, _) in OPTIONS.items() if name != "config"} | {
    "publish_solutions": SWITCH
}
WORDS = Kind("text", lambda value: value if isinstance(value, date) else text(value))
TABLE = Kind("a table of display names", lambda value: require(value, isinstance(value, dict)))


def check_key(key: str, known: Collection[str], where: str) -> None:
    if key not in known:
        near = get_close_matches(key.lower(), known, 1, 0.5)
        hint = f"Did you mean {near[0]}?" if near else f"The keys are {', '.join(known)}."
        raise InputError(f"{where}: unknown key {key}. {hint}")


def read_text(value: Any, where: str) -> Text:
    """One wording for every language, or a table with one each."""
    by_language = value if isinstance(value, dict) else dict.fromkeys(LANGUAGES, value)
    for language in by_language:
        check_key(language, LANGUAGES, where)
    return {language: read_value(WORDS, words, where) for language, words in by_language.items()}


def read_config(path: Path) -> dict[str, Any]:
    """The file as fields of Settings. Its paths count from its own folder."""
    try:
        document = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"--config cannot read {path}: {error.strerror}.") from error
    except ValueError as error:
        raise InputError(f"{path} is not TOML in UTF-8: {error}.") from error
    settings: dict[str, Any] = {"cover": {}}
    for key, value in document.items():
        name, where = key.replace("-", "_"), f"{path}: {key}"
        check_key(name, [*COVER, "columns", *KINDS], str(path))
        if name in COVER:
            settings["cover"][name] = read_text(value, where)
        elif name == "columns":
            columns = read_value(TABLE, value, where).items()
            settings[name] = {column: read_text(words, f"{where}.{column}") for column, words in columns}
        else:
            setting = read_value(KINDS[name], value, where)
            settings[name] = path.parent / setting if KINDS[name] is PATH else setting
    return settings
