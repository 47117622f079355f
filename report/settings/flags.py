"""The command line, laid over the config file, and the settings that do not go together."""

import argparse
import os
from collections.abc import Collection, Sequence
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NoReturn

from core.errors import InputError
from report import __version__
from report.settings import OPTIONS, Settings, flag
from report.settings.config import read_config
from report.settings.formats import FORMATS
from report.settings.languages import choose_languages, language_folders
from report.settings.values import NAMES, SWITCH, read_value

FLAGS = {flag(name): name for name, option in OPTIONS.items() if option.help}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See --help.")


class AddNames(argparse.Action):
    """A flag that names columns may be given again, so that a warning's remedy can be added to a command."""

    def __call__(
        self, _: object, namespace: argparse.Namespace, values: Any, flag: str | None = None
    ) -> None:
        earlier = getattr(namespace, self.dest, None)
        setattr(namespace, self.dest, f"{earlier} ,{values}" if earlier else values)


def parser() -> Parser:
    result = Parser(
        prog="pca-lesson",
        description="Do PCA components make better features for a decision tree than the raw columns? "
        "Runs the experiment and writes it up in Turkish and English, as HTML and PDF.",
        argument_default=argparse.SUPPRESS,
        allow_abbrev=False,
    )
    for word, name in FLAGS.items():
        option = OPTIONS[name]
        if option.kind is SWITCH:
            result.add_argument(word, action="store_true", help=option.help)
        else:
            action = AddNames if option.kind is NAMES else "store"
            result.add_argument(word, action=action, metavar=option.kind.shown, help=option.help)
    result.add_argument("--version", action="version", version=f"pca-lesson {__version__}")
    return result


def complaint(word: str, has_secret: bool) -> str:
    """About a word that is no flag. It repeats nothing that could be a secret, or a part of one."""
    name = word.partition("=")[0]
    if name.startswith("--") and (near := get_close_matches(name, FLAGS, 1, 0.7)):
        return f"{name} is not a flag. Did you mean {near[0]}?"
    if has_secret:
        return "A word is no flag and follows none. If it is part of --secret, put the whole in quotes."
    if word.startswith("-"):
        return f"{name} is not a flag. --help lists the flags."
    return f"{word} follows no flag. If it is your table, give --data {word}."


def switched_off(arguments: Sequence[str]) -> tuple[set[str], list[str]]:
    """The options given an empty value, as in --roster "" or --roster=, and the other arguments."""
    off, rest = set(), list[str]()
    for word in arguments:
        if word == "" and rest and rest[-1] in FLAGS:
            off.add(FLAGS[rest.pop()])
        elif word.endswith("=") and word[:-1] in FLAGS:
            off.add(FLAGS[word[:-1]])
        else:
            rest.append(word)
    return off, rest


def without_idle(given: dict[str, Any], flags: Collection[str]) -> Settings:
    """A flag that would do nothing is a slip. A config key is left out, as one file serves many builds."""
    settings = Settings(**given)
    needs = ((name, need) for name in OPTIONS if name in given for need in OPTIONS[name].needs)
    unmet = [(name, need.words) for name, need in needs if not need.is_met(settings)]
    for name, words in unmet:
        if name in flags:
            raise InputError(f"{flag(name)} needs {words}.")
    # Leaving a key out can leave another idle.
    return without_idle({key: given[key] for key in given.keys() - dict(unmet)}, flags) if unmet else settings


def check_together(settings: Settings) -> None:
    commands = [flag(name) for name in ("serve", "check", "mark") if getattr(settings, name)]
    if commands[1:]:
        raise InputError(f"{commands[0]} and {commands[1]} do not go together. Give one of them.")
    for name in ("roster", "mark"):
        if getattr(settings, name) and not settings.private:
            raise InputError(f"{flag(name)} needs --private DIR.")
    for name in settings.format:
        if FORMATS[name].private and not settings.private:
            raise InputError(f"--format {name} needs --private DIR, as it holds the answers.")
        if FORMATS[name].not_with_data and settings.data:
            raise InputError(f"--format {name} cannot go with --data: {FORMATS[name].not_with_data}.")


def check_paths(site: Path, private: Path | None) -> None:
    for name, folder in (("--out", site), ("--private", private)):
        if folder and any(map(os.path.isfile, (folder, *folder.parents))):
            raise InputError(f"{name} takes a folder, and {folder} is a file or lies under one.")
    if private and private.resolve().is_relative_to(site.resolve()):
        raise InputError(
            f"--private {private} is inside the site ({site}), "
            "which would publish the keys. Choose a folder outside it."
        )


def read_settings(arguments: Sequence[str]) -> Settings:
    """The flags, over the config file, over the defaults."""
    off, arguments = switched_off(arguments)
    given, unknown = parser().parse_known_args(arguments)
    if unknown:
        raise InputError(complaint(unknown[0], "secret" in given))
    flags = {name: read_value(OPTIONS[name].kind, value, flag(name)) for name, value in vars(given).items()}
    config = read_config(flags["config"], flags.get("templates")) if "config" in flags else {}
    if "mark" in flags:
        off.add("id_column")  # the config's is the roster's, and not the form's
    settings = without_idle({name: config[name] for name in config if name not in off} | flags, flags)
    check_together(settings)
    check_paths(settings.out, settings.private)
    return replace(settings, lang=choose_languages(settings.lang, language_folders(settings.templates)))
