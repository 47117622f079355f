"""Warnings about the parts of a user's templates that would change nothing."""

import re
from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path, PurePosixPath

from report.settings import Settings
from report.templating.embedding import addresses, find_file
from report.templating.labels import misspelt, place, read_labels
from report.templating.templates import BUILT_IN, Folders, built_in_languages
from report.typesetting.numbers import is_language

TEXT_FILES = (".md", ".toml", ".css", ".html", ".js", ".txt")


def read_folder(folder: Path) -> dict[str, str]:
    """The text of each file that could be a template, by its name within the folder."""
    found = {path.relative_to(folder).as_posix(): path for path in (*folder.glob("*"), *folder.glob("*/*"))}
    return {
        name: path.read_text(encoding="utf-8-sig", errors="replace")
        for name, path in sorted(found.items())
        if path.suffix.lower() in TEXT_FILES and path.is_file() and not re.search(r"(^|/)\.", name)
    }


def did_you_mean(names: Iterable[str]) -> str:
    return f" Did you mean {options}?" if (options := " or ".join(names)) else ""


def listed_sections(folders: Folders) -> set[str]:
    lists = (names for _, outline in folders.toml("outline.toml") for names in outline.values())
    return {str(name) for names in lists if isinstance(names, list) for name in names}


def right_names(folders: Folders, languages: Collection[str]) -> list[str]:
    """Every file that a build reads without being told to by another."""
    ours, model = list(read_folder(BUILT_IN)), f"{built_in_languages()[0]}/"
    of_a_language = {name.removeprefix(model) for name in ours if name.startswith(model)}
    of_a_language |= {f"{section}.md" for section in listed_sections(folders)}
    return sorted({*ours, *(f"{code}/{name}" for code in languages for name in of_a_language)})


def nearest_files(name: str, right: Collection[str]) -> list[str]:
    path = PurePosixPath(name.lower())
    base_names = {PurePosixPath(other).name for other in right}
    near = get_close_matches(path.name, base_names, 1, 0.8) or [
        base for base in base_names if PurePosixPath(base).stem == path.name.partition(".")[0]
    ]
    places = [other for other in right if PurePosixPath(other).name in near]
    return [other for other in places if PurePosixPath(other).parent == path.parent] or places


def unused_files(
    folder: Path, names: Iterable[str], right: Collection[str], quoted: set[str]
) -> Iterator[str]:
    """Notes of the user's own are passed over, unless they lie among templates or are named like one."""
    homes = {PurePosixPath(name).parent.name for name in right} - {""}
    for name in names:
        path = PurePosixPath(name)
        if name in right or name in quoted or (path.parent.name == "exhibits" and path.stem in quoted):
            continue
        if near := nearest_files(name, right):
            yield f"{folder / name} is not used.{did_you_mean(near)}"
        elif path.parent.name in homes:
            remedy = f"List {path.stem} in outline.toml." if path.suffix == ".md" else "No template names it."
            yield f"{folder / name} is not used. {remedy}"


def misspelt_outlines(folders: Folders, chosen: str | None) -> Iterator[str]:
    """Any other key may serve another build, with --outline."""
    (_, ours), *theirs = folders.toml("outline.toml")
    for path, outline in theirs:
        for key in (key for key in outline if key not in (*ours, chosen)):
            if near := get_close_matches(key.lower(), ours, 1, 0.8):
                yield f"{path}: the key {key} is not used.{did_you_mean(near)}"


def unknown_labels(folders: Folders, languages: Iterable[str], quoted: set[str]) -> Iterator[str]:
    """A label of the user's own is in use if a template names it, whole or as `t("group." ~ name)`."""
    ours = read_labels(Folders(None), built_in_languages()[0])
    groups = {key.partition(".")[0] for key in ours}
    for code in languages:
        for key, label in read_labels(folders, code).items():
            group, _, name = key.partition(".")
            in_parts = f"{group}." in quoted and (name in quoted or group not in groups)
            of_an_exhibit = group in ("caption", "alt", "picture") and name in quoted
            if not (key in ours or key in quoted or in_parts or of_an_exhibit):
                near = misspelt(key, ours) or get_close_matches(key, ours, 1)
                yield f"{place(key, label)}: the label {key} is not used.{did_you_mean(near)}"


def missing_pictures(folders: Folders, texts: dict[str, str]) -> Iterator[str]:
    """The site's own figures need no embedding, and an address with Jinja in it is not yet known."""
    for name, text in texts.items():
        html = f"<style>{text}</style>" if name.endswith(".css") else text
        for address in addresses(html):
            found = find_file(address, folders, PurePosixPath(name).parent.name)
            if not (found or address.startswith("figures/") or "{" in address):
                yield f"{folders.find(name)[0]}: the templates have no {address}, so it is not embedded."


def override_warnings(settings: Settings) -> list[str]:
    if not (folder := settings.templates):
        return []
    folders, texts = Folders(folder), read_folder(folder)
    present = {name.partition("/")[0] for name in texts if "/" in name}
    # A language that this build leaves out may serve another. "EN" is a slip for ours.
    others = (code for code in present if is_language(code) and code[0].islower())
    right = right_names(folders, {*built_in_languages(), *settings.lang, *others})
    quoted = {
        word for text in texts.values() for word in re.findall(r"""(?<=["'(])[\w./-]+(?=["')])""", text)
    }
    names = [name for name in texts if not (settings.config and (folder / name).samefile(settings.config))]
    return [
        *unused_files(folder, names, right, quoted),
        *misspelt_outlines(folders, settings.outline),
        *unknown_labels(folders, [code for code in settings.lang if code in present], quoted),
        *missing_pictures(folders, {name: texts[name] for name in texts if name in right}),
    ]
