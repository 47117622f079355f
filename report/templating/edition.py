"""One language's view of a study: its names, labels and the variables that its templates see."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any

from babel.dates import format_date
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup, escape

from core.analysis.results import Analysis
from core.data.names import find_column, fold, quoted
from core.data.recipe import GAP_LEVEL, RARE_LEVEL
from core.errors import InputError
from core.lesson.results import Results
from core.plain.components import ITERATIONS
from report.charts import WIDE, ChartInputs
from report.conclusions.decision import gather_decision
from report.conclusions.facts import gather_facts
from report.conclusions.intervals import FIRM, USUAL
from report.conclusions.shape import gather_shape
from report.conclusions.warnings import list_warnings
from report.settings import Settings
from report.settings.typed import deciding_flags
from report.study import Study
from report.templating.joined import joined_results
from report.templating.labels import Labels, check_parity, read_labels
from report.templating.templates import Folders, built_in_languages, environment, escape_markdown
from report.typesetting.numbers import is_language, locale_of


@dataclass(frozen=True)
class Language:
    """What does not depend on the results, and so serves any number of studies."""

    code: str
    locale: str  # Babel's name for it, such as "en_GB"
    folders: Folders
    html: SandboxedEnvironment
    markdown: SandboxedEnvironment
    labels: Labels


@dataclass(frozen=True)
class Edition:
    language: Language
    study: Study
    context: dict[str, Any]
    paper: str
    accent: str | None
    logo: Path | None
    outline: str | None  # a key of outline.toml
    exercises: tuple[int, ...]  # those that were asked for; none for the usual ones
    homework: tuple[str, ...] = ()  # the sections that set exercises
    issued: tuple[int, ...] = ()  # those that the class already has, where they are not the usual ones
    # By column, what the instructor has changed of a variant's answers in answers.csv.
    amended: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    @property
    def results(self) -> Results:
        """The tree's, for a document that is known to follow it."""
        assert self.study.lesson
        return self.study.lesson.results

    @property
    def code(self) -> str:
        return self.language.code

    @property
    def locale(self) -> str:
        return self.language.locale

    def label(self, key: str, **extra: Any) -> Markup:
        return self.language.labels.render(key, self.context | extra)


def load_language(folders: Folders, code: str, compiled: Path | None = None) -> Language:
    """A language is a folder of templates, named by its code."""
    if not (labels := read_labels(folders, code)):
        raise InputError(
            f"--lang {code} needs a folder {code}/ of sections and labels in --templates. "
            f"Built in are {' and '.join(built_in_languages())}."
        )
    if not is_language(code):
        raise InputError(
            f"--lang: {code} is not a language code. Name its folder by one, such as de or pt-br."
        )
    regional = f"{code}-{labels['page.region'].text}" if "page.region" in labels else code
    locale = str(locale_of(regional if is_language(regional) else code))
    html, markdown = (
        environment(folders, locale, protect, compiled) for protect in (escape, escape_markdown)
    )
    return Language(code, locale, folders, html, markdown, Labels(code, labels, html))


def load_languages(
    templates: Path | None, codes: Sequence[str], compiled: Path | None = None
) -> list[Language]:
    languages = [load_language(Folders(templates), code, compiled) for code in codes]
    check_parity([language.labels for language in languages])
    return languages


def display_names(results: Results | Analysis, settings: Settings, language: Language) -> dict[str, str]:
    """What to call each column: the config's name, or ours for a subscriber column, or its own."""
    left_out = [item.column for item in results.source.left_out] if results.source else []
    named = [*(name for name, _ in results.origins), results.target, *left_out, results.options.group]
    known = list(dict.fromkeys(name for name in named if name is not None))
    names = {name: name for name in known}
    if not results.source:
        names |= language.labels.group("column")
    elif results.source.header_row is None:
        names = {name: str(language.labels.render("word.column", {"position": name})) for name in known}
    for name, words in settings.columns.items():
        column = list(names)[find_column(name, list(names), f"{settings.config}: [columns]")]
        names[column] = str(words.get(language.code, names[column]))
    return names


def class_names(results: Results | Analysis, settings: Settings, language: Language) -> list[str]:
    """What to call each class: the config's name, or ours on the subscriber table, or its own."""
    ours = language.labels.group("word")
    names = list(results.classes) if results.source else [ours["other"], ours["suspect"]]
    for name, words in settings.classes.items():
        matches = [other for other in results.classes if fold(other) == fold(name)]
        if not matches and results.source and any(at.kind == "rare_classes" for at in results.source.notes):
            continue  # it may be one of those that were left out
        if name not in results.classes and len(matches) != 1:
            known = quoted(results.classes)
            raise InputError(
                f'{settings.config}: [classes]: there is no class "{name}". The classes are {known}.'
            )
        position = results.classes.index(name if name in results.classes else matches[0])
        names[position] = str(words.get(language.code, names[position]))
    return names


def cover(settings: Settings, language: Language) -> dict[str, str]:
    given = {key: words.get(language.code, "") for key, words in settings.cover.items()}
    words = {
        key: format_date(value, "long", language.locale) if isinstance(value, date) else value
        for key, value in given.items()
    }
    return dict.fromkeys(("title", "course", "instructor", "date"), "") | words


def subject_of(study: Study) -> str:
    """What a report on a table is about."""
    models = (study.analysis and study.analysis.models) or ()
    if models:
        return "models" if models[1:] else "one_model"
    return "tree" if study.shows_tree else "shape"


def column_titles(results: Results | Analysis, display: dict[str, str], language: Language) -> list[str]:
    """By position, once text is spread into a column for each level."""
    words = language.labels.group("word")
    ours = {GAP_LEVEL: words["gap"], RARE_LEVEL: words["rare"]}
    return [
        display[name] if level is None else f"{display[name]}: {ours.get(level, level)}"
        for name, level in results.origins
    ]


def chosen_labels(study: Study, has_title: bool, is_variant: bool, has_address: bool) -> dict[str, str]:
    """A label holds no conditional, so one that varies by build stands for another, which is named here."""
    if study.table.source:
        title = "table" if study.table.target else "shape"
        subtitle, data, attached = subject_of(study), "no_data", "attached_split"
    else:
        own = "own_data" if is_variant else "course_data"
        title, subtitle, data, attached = "lesson", "lesson", own, "attached_data"
    return {
        "title_label": f"title.{'given' if has_title else title}",
        "subtitle_label": f"subtitle.{subtitle}",
        "data_label": f"homework.{data}",
        "attached_label": f"homework.{attached}",
        "site_label": f"homework.{'address' if has_address else 'site'}",
    }


def make_edition(study: Study, settings: Settings, language: Language, variant: str | None = None) -> Edition:
    results, lesson, analysis = study.table, study.lesson, study.analysis
    display = display_names(results, settings, language)
    head = cover(settings, language)
    context: dict[str, Any] = {
        **chosen_labels(study, bool(head["title"]), bool(variant), bool(settings.site_url)),
        "site_url": settings.site_url,
        "lang": language.code,
        "r": joined_results(study),
        "f": lesson and gather_facts(lesson.results),
        "a": lesson and lesson.answers,
        "p": lesson and lesson.pictures,
        "d": gather_decision(analysis),
        "s": analysis and gather_shape(analysis),
        "warnings": list_warnings(study),
        "flags": deciding_flags(settings, bool(results.classes), bool(analysis and analysis.models)),
        "lesson": results.source is None,
        "variant": variant,
        "cover": head,
        "display": display,
        "names": column_titles(results, display, language),
        "features": column_titles(analysis, display, language) if analysis else [],
        "classes": class_names(results, settings, language),
        "iterations": ITERATIONS,
        "firm": FIRM,
        "usual": USUAL,
    }
    edition = Edition(
        language,
        study,
        context,
        settings.paper,
        settings.accent,
        settings.logo,
        settings.outline,
        settings.exercises,
    )
    context["t"] = edition.label
    context["columns"] = vars(language.html.get_template("exhibits/columns.html").make_module(context))[
        "columns"
    ]
    return edition


def chart_inputs(edition: Edition, width: int = WIDE, only: tuple[str, ...] | None = None) -> ChartInputs:
    context, labels = edition.context, edition.language.labels
    return ChartInputs(
        edition.study.lesson.results if edition.study.lesson else None,
        context["p"],
        edition.locale,
        labels.group("chart") | {f"model_{key}": text for key, text in labels.group("model").items()},
        context["names"],
        context["classes"],
        labels.group("column") | context["display"],
        edition.accent,
        width,
        only,
        edition.study.analysis,
        context["features"],
    )
