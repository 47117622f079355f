"""The language of the notes, and of each student's feedback."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from core.data.names import fold
from core.reading.roster import Person
from report.classroom.questions import papers_name
from report.documents.spreadsheet import decimal_mark
from report.publishing.manifest import read_manifest
from report.settings import Settings
from report.settings.languages import language_folders
from report.templating.edition import Language, load_language
from report.templating.labels import read_labels
from report.templating.templates import Folders
from report.typesetting.numbers import locale_of


def load_for_marking(templates: Path | None, code: str) -> Language:
    """A language of the user's own gets the English of any label that it lacks, so that marking goes on."""
    language = load_language(Folders(templates), code)
    entries = {**read_labels(Folders(None), "en"), **language.labels.entries}
    return replace(language, labels=replace(language.labels, entries=entries))


def homework_languages(private: Path, settings: Settings, locale: str) -> dict[str, Language]:
    """Those that the folder was built in, even with no --lang. The one that wrote its sheet comes first."""
    names = {name for name, _ in read_manifest(private).files} | {path.name for path in private.iterdir()}
    built = [
        code
        for code in dict.fromkeys([*settings.lang, *language_folders(settings.templates)])
        if names & {papers_name(code), f"key-{code}.pdf", f"key-{code}.html"}
    ]
    codes = [code for code in built if code in settings.lang] or built or settings.lang
    languages = [load_for_marking(settings.templates, code) for code in codes]
    languages.sort(key=lambda language: decimal_mark(language.locale) != decimal_mark(locale))
    return {language.code: language for language in languages}


def language_of(person: Person, codes: Sequence[str]) -> str:
    """The one that the roster gave, by its code or its name in any of them. Or else the first."""
    given = fold(person.language)
    for code in codes:
        names = (locale_of(code).get_language_name(locale_of(other)) or "" for other in (*codes, "en"))
        if re.split("[-_]", given)[0] == code or given in (fold(code), *map(fold, filter(None, names))):
            return code
    return codes[0]
