"""The command line."""

import argparse
from collections.abc import Sequence
from difflib import get_close_matches
from typing import NoReturn

from core.errors import InputError
from report import __version__
from report.settings import OPTIONS, SWITCH, Settings, check_together, flag, read_value
from report.settings.config import read_config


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


def read_settings(arguments: Sequence[str]) -> Settings:
    """The flags, over the config file, over the defaults."""
    given, unknown = parser().parse_known_args(arguments)
    if unknown and not unknown[0].startswith("-"):
        raise InputError(f"{unknown[0]} follows no flag. If it is your table, give --data {unknown[0]}.")
    if unknown:
        near = get_close_matches(unknown[0].partition("=")[0], [flag(name) for name in OPTIONS], 1, 0.7)
        hint = f"Did you mean {near[0]}?" if near else "--help lists the flags."
        raise InputError(f"{unknown[0]} is not a flag. {hint}")
    flags = {name: read_value(OPTIONS[name][0], value, flag(name)) for name, value in vars(given).items()}
    config = read_config(flags["config"]) if "config" in flags else {}
    settings = Settings(**config | flags)
    check_together(settings)
    return settings
