"""One language's view of a study: its names, labels and the variables that its templates see."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from babel.dates import format_date
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

from core.data.names import find_column
from core.evidence.results import Results
from core.plain.components import ITERATIONS
from report.running.study import Study
from report.settings import Settings
from report.wording.facts import FIRM, USUAL, gather_facts
from report.wording.labels import Labels, check_parity, read_labels
from report.wording.numbers import LOCALES
from report.wording.templates import Folders, environment, escape_markdown


@dataclass(frozen=True)
class Language:
    """What does not depend on the results, and so serves any number of studies."""

    code: str
    folders: Folders
    html: SandboxedEnvironment
    markdown: SandboxedEnvironment
    labels: Labels


@dataclass(frozen=True)
class Edition:
    language: Language
    results: Results
    context: dict[str, Any]

    @property
    def code(self) -> str:
        return self.language.code

    def label(self, key: str, **extra: Any) -> Markup:
        return self.language.labels.render(key, self.context | extra)


def load_language(folders: Folders, code: str) -> Language:
    html = environment(folders, code)
    return Language(
        code,
        folders,
        html,
        environment(folders, code, escape_markdown),
        Labels(code, read_labels(folders, code), html),
    )


def load_languages(settings: Settings) -> list[Language]:
    folders = Folders(settings.templates)
    languages = [load_language(folders, code) for code in settings.lang]
    check_parity([language.labels for language in languages])
    return languages


def display_names(results: Results, settings: Settings, language: Language) -> dict[str, str]:
    """What to call each column: the config's name, or ours for a subscriber column, or its own."""
    left_out = [item.column for item in results.source.left_out] if results.source else []
    known = list(dict.fromkeys([*(name for name, _ in results.origins), results.target, *left_out]))
    names = {name: name for name in known}
    if not results.source:
        names |= language.labels.group("column")
    elif results.source.header_row is None:
        names = {name: str(language.labels.render("word.column", {"position": name})) for name in known}
    for name, words in settings.columns.items():
        column = list(names)[find_column(name, list(names), f"{settings.config}: [columns]")]
        names[column] = str(words.get(language.code, names[column]))
    return names


def cover(settings: Settings, code: str) -> dict[str, str]:
    given = {key: words[code] for key, words in settings.cover.items() if code in words}
    words = {
        key: format_date(value, "long", LOCALES[code]) if isinstance(value, date) else value
        for key, value in given.items()
    }
    return dict.fromkeys(("title", "course", "instructor", "date"), "") | words


def make_edition(study: Study, settings: Settings, language: Language, variant: str | None = None) -> Edition:
    results, words = study.results, language.labels.group("word")
    display = display_names(results, settings, language)
    context = {
        "lang": language.code,
        "r": results,
        "f": gather_facts(results),
        "a": study.answers,
        "lesson": results.source is None,
        "variant": variant,
        "cover": cover(settings, language.code),
        "display": display,
        "names": [
            display[name] if level is None else f"{display[name]}: {level or words['gap']}"
            for name, level in results.origins
        ],
        "classes": list(results.classes) if results.source else [words["other"], words["suspect"]],
        "iterations": ITERATIONS,
        "firm": FIRM,
        "usual": USUAL,
    }
    edition = Edition(language, results, context)
    context["t"] = edition.label
    return edition
