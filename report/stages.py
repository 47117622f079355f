"""From the settings to a build's files: study, editions, formats. Only this layer sees the cache."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from core.analysis.catalogue import load_scikit_learn
from core.errors import InputError
from report.charts import load_matplotlib
from report.classroom.homework import issued_exercises, with_homework
from report.formats import Course, Made, maker
from report.publishing.manifest import checksum
from report.running.cache import Cache
from report.running.workers import Workers
from report.settings import Settings
from report.study import Scope, Study, load_table, make_study
from report.templating.edition import Edition, load_languages, make_edition
from report.templating.labels import label_files
from report.templating.outline import scope_of
from report.templating.overrides import override_warnings


def data_hash(path: Path | None) -> str | None:
    """None where there is no file to hash; the reader will say why."""
    with suppress(OSError):
        return checksum(path) if path and path.is_file() else None
    return None


def get_study(settings: Settings, scope: Scope, cache: Cache, workers: Workers) -> Study:
    design, data = settings.design, data_hash(settings.data)
    if not (settings.makes("whole_study") or settings.check):
        design, scope = replace(design, repeats=0, models=()), replace(scope, analysis=bool(settings.data))
    inputs = "study", design, scope, settings.metric, settings.drop, settings.request, data
    if stored := cache.get(inputs, Study):
        workers.console.say("Results taken from the cache")
        return stored
    table = load_table(settings.request, design.seed, settings.drop)
    if settings.metric and not table.classes:
        raise InputError(
            f'--metric is for classes; "{table.target}" is a number. Leave it out, or give --task classes.'
        )
    if scope.analysis and table.label and design.repeats != 0:
        workers.prepare(load_scikit_learn)
    if settings.makes("has_charts") and not settings.check:
        workers.prepare(load_matplotlib)
    study = make_study(table, design, settings.drop, scope, workers.run)
    # A table that was saved again meanwhile may not be the one that was hashed.
    if not settings.data or (data and data == data_hash(settings.data)):
        cache.put(inputs, study)
    return study


def tell_of_table(study: Study, settings: Settings, cache: Cache, workers: Workers) -> None:
    """The page's verdict and warnings, in English as the terminal's other messages are."""
    (english,) = load_languages(None, ["en"], cache.compiled)
    edition = make_edition(study, replace(settings, outline=None), english)

    def line(keys: Sequence[str], /, **given: Any) -> str:
        return " ".join(edition.label(key, **given).striptags() for key in keys)

    if edition.context["d"]:
        workers.console.say(line(["decision.answer", "decision.reason"]))
    elif not study.table.target:
        workers.console.say(line([f"clear.{edition.context['s'].finding}"]))
    workers.console.warn(*(line(item.labels, **item.given) for item in edition.context["warnings"]))


def makes_keys(settings: Settings, study: Study) -> bool:
    """The brief report sets no exercises, and so has no key."""
    return settings.makes_keys and (study.shows_tree or settings.sets_homework)


def make_editions(settings: Settings, cache: Cache, workers: Workers) -> tuple[Study, list[Edition]]:
    workers.console.warn(*override_warnings(settings))
    languages = load_languages(settings.templates, settings.lang, cache.compiled)
    study = get_study(settings, scope_of(settings), cache, workers)
    if settings.data:
        tell_of_table(study, settings, cache, workers)
    editions = [make_edition(study, settings, language) for language in languages]
    if settings.sets_homework or makes_keys(settings, study):
        record = None if settings.reissue else settings.private
        editions = [with_homework(edition, issued_exercises(record, edition.code)) for edition in editions]
        if numbers := ",".join(map(str, editions[0].issued)):
            workers.console.say(f"The class keeps the exercises that it was issued: {numbers}.")
    return study, editions


def run_cached(
    cache: Cache, workers: Workers, done: dict[str, Any], jobs: Sequence[partial[Any]], kind: Any, title: str
) -> list[Any]:
    """Like `Workers.run`, for functions that depend on their arguments alone and return a `kind`.

    `done` holds this build's results, so that formats share them even with no cache.
    """
    keys = [ascii((job.func.__module__, job.func.__name__, job.args)) for job in jobs]
    by_key = dict(zip(keys, jobs, strict=True))
    for key in by_key.keys() - done.keys():
        if (stored := cache.get(key, kind)) is not None:
            done[key] = stored
    missing = [key for key in by_key if key not in done]
    for key, value in zip(missing, workers.run([by_key[key] for key in missing], title), strict=True):
        done[key] = value
        cache.put(key, value)
    return [done[key] for key in keys]


def makers(settings: Settings, study: Study) -> Iterator[Callable[[Course], Made]]:
    """The class comes first: it may be refused, and the pages link to its files.

    The keys come last: they are the shortest PDFs, and so even out the workers' ends.
    """
    if settings.roster:
        yield maker("students:make")
    elif "html" in settings.format:
        yield maker("variants_page:refresh")
    yield from (maker(row.make) for row in settings.formats)
    if makes_keys(settings, study):
        yield maker("keys:make")
    if settings.private and settings.data and settings.makes("whole_study"):
        yield maker("rows:make")


def note_templates(editions: Sequence[Edition]) -> set[str]:
    """The names of the labels' files, to which each template that is looked for from now on adds its own."""
    names = {name for edition in editions for name in label_files(edition.code)}
    for edition in editions:
        edition.language.folders.sought = names
    return names


def make_files(
    settings: Settings,
    workers: Workers,
    kept: frozenset[str] = frozenset(),
    students: Mapping[str, Any] | None = None,
    secret: str = "",
    scratch: Path = Path(),
) -> Made:
    """`kept` names the site's files that stay. `scratch` is a private folder for files in the making."""
    cache = Cache.open(not settings.no_cache)
    study, editions = make_editions(settings, cache, workers)
    course = Course(
        settings=settings,
        study=study,
        editions=editions,
        students=students or {},
        secret=secret,
        scratch=scratch,
        compiled=cache.compiled,
        held=kept,
        console=workers.console,
        run=workers.run,
        cached=partial(run_cached, cache, workers, {}),
        start=workers.start,
        prepare=workers.prepare,
    )
    made, parts = Made(), {maker(row.make): row.part for row in settings.formats}
    for make in makers(settings, study):
        names = note_templates(editions)
        new = make(replace(course, held=kept.union(made.site)))
        made |= Made(templates=frozenset((part, name) for name in names if (part := parts.get(make))))
        made |= new.with_jobs_as(map(workers.start, new.jobs))  # PDFs are set while the next format is made
    return made.with_jobs_as(workers.run(made.jobs, "Setting the PDFs"))
