"""The command line."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import NoReturn

from core.errors import InputError
from report import __version__
from report.settings import Settings
from report.settings.config import read_config
from report.settings.kinds import SWITCH, read_value
from report.settings.languages import choose_languages, language_folders
from report.settings.options import OPTIONS, flag
from report.settings.together import check_together


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See --help.")


def parser() -> Parser:
    result = Parser(
        prog="pca-lesson",
        description="Do PCA components make better features for a decision tree than the raw columns? "
        "Runs the experiment and writes it up in Turkish and English, as HTML and PDF.",
        argument_default=argparse.SUPPRESS,
        allow_abbrev=False,
    )
    for name, (kind, metavar, description) in OPTIONS.items():
        if kind is SWITCH:
            result.add_argument(flag(name), action="store_true", help=description)
        else:
            result.add_argument(flag(name), metavar=metavar, help=description)
    result.add_argument("--version", action="version", version=f"pca-lesson {__version__}")
    return result


def complaint(word: str, has_secret: bool) -> str:
    """About a word that is no flag. It repeats nothing that could be a secret, or a part of one."""
    name = word.partition("=")[0]
    if name.startswith("--") and (near := get_close_matches(name, [*map(flag, OPTIONS)], 1, 0.7)):
        return f"{name} is not a flag. Did you mean {near[0]}?"
    if has_secret:
        return "A word is no flag and follows none. If it is part of --secret, put the whole in quotes."
    if word.startswith("-"):
        return f"{name} is not a flag. --help lists the flags."
    return f"{word} follows no flag. If it is your table, give --data {word}."


def read_settings(arguments: Sequence[str]) -> Settings:
    """The flags, over the config file, over the defaults."""
    given, unknown = parser().parse_known_args(arguments)
    if unknown:
        raise InputError(complaint(unknown[0], "secret" in given))
    flags = {name: read_value(OPTIONS[name][0], value, flag(name)) for name, value in vars(given).items()}
    config = read_config(flags["config"], flags.get("templates")) if "config" in flags else {}
    settings = Settings(**config | flags)
    check_together(settings, flags)
    return replace(settings, lang=choose_languages(settings.lang, language_folders(settings.templates)))
