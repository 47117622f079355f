"""A language's labels: captions, table heads, chart words and alt texts. Each is a small template."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import permutations
from pathlib import Path
from typing import Any

from jinja2 import Environment, Template
from markupsafe import Markup

from core.errors import BuildError
from report.templating.templates import BUILT_IN, Folders, built_in_languages, locate_errors, read_text
from report.templating.unclosed import open_in_html

LABEL_FILES = ("page", "warnings", "decision", "shape", "homework", "slides", "labels")


@dataclass(frozen=True)
class Label:
    text: str
    path: Path


def label_files(language: str) -> list[str]:
    return [f"{language}/{name}.toml" for name in LABEL_FILES]


def read_labels(folders: Folders, language: str) -> dict[str, Label]:
    """Labels by "group.name". The user's file need hold only those that it changes."""
    labels: dict[str, Label] = {}
    names = label_files(language)
    versions = [version for name in names if folders.versions(name) for version in folders.toml(name)]
    # Ours come first, so that the user's labels.toml can change a label of any file.
    for path, document in sorted(versions, key=lambda version: not version[0].is_relative_to(BUILT_IN)):
        for group, entries in document.items():
            if not isinstance(entries, dict) or not all(isinstance(text, str) for text in entries.values()):
                raise BuildError(f"{path}: {group} must be a [table] of quoted texts.")
            labels |= {f"{group}.{name}": Label(text, path) for name, text in entries.items()}
    return labels


def place(key: str, label: Label) -> str:
    group, _, name = key.partition(".")
    lines = [line.partition("=")[0].strip() for line in read_text(label.path).splitlines()]
    start = lines.index(f"[{group}]") if f"[{group}]" in lines else 0
    found = (number for number in range(start, len(lines)) if lines[number] in (name, key))
    return f"{label.path}, line {next(found, start) + 1}"


def misspelt(key: str, known: Collection[str]) -> list[str]:
    """The known label, if any, that this is with a slip in its name or under the wrong group."""
    group, _, name = key.lower().partition(".")
    parts = [other.partition(".")[::2] for other in known]
    names = get_close_matches(name, [other for home, other in parts if home == group], 1, 0.7)
    groups = get_close_matches(group, [home for home, other in parts if other == name], 1, 0)
    return [*(f"{group}.{other}" for other in names), *(f"{home}.{name}" for home in groups)][:1]


@dataclass(frozen=True)
class Labels:
    language: str
    entries: Mapping[str, Label]
    templates: Environment
    compiled: dict[str, Template] = field(default_factory=dict)

    def render(self, key: str, context: Mapping[str, Any]) -> Markup:
        if key not in self.entries:
            raise BuildError(f"{self.language}/labels.toml has no label {key}.")
        label = self.entries[key]
        text = label.text.strip()
        with locate_errors(lambda: place(key, label)):
            if "{" in text:
                if key not in self.compiled:
                    self.compiled[key] = self.templates.from_string(text)
                text = self.compiled[key].render(context).replace("\n", " ").strip()
            if "<" in label.text and (openings := open_in_html(text)):
                raise ValueError(openings[0])
        return Markup(text)

    def group(self, group: str) -> dict[str, str]:
        """A group of labels that are plain text."""
        prefix = group + "."
        return {
            key.removeprefix(prefix): label.text
            for key, label in self.entries.items()
            if key.startswith(prefix)
        }


def check_parity(languages: Sequence[Labels]) -> None:
    """Every language has every label. A misspelling of one of ours earns only a warning, elsewhere."""
    for one, other in permutations(languages, 2):
        for key in sorted(one.entries.keys() - other.entries.keys()):
            ours = read_labels(Folders(None), built_in_languages()[0])
            if key in ours or not misspelt(key, ours):
                where = place(key, one.entries[key])
                raise BuildError(f"{where}: {other.language}/labels.toml lacks the label {key}.")
