"""Studies to write up, and their text without the layout."""

import csv
import re
from dataclasses import replace
from functools import cache
from hashlib import sha256

import numpy as np
from markupsafe import Markup

from report.documents.downloads import listing
from report.documents.explorer import explorers
from report.documents.pages import lesson_plan
from report.settings import Settings
from report.study import Scope, load_table, make_study
from report.templating.edition import load_language, make_edition
from report.templating.outline import scope_of
from report.templating.plan import Medium, Plan
from report.templating.prose import write_sections
from report.templating.templates import Folders

ODD_NAMES = ["<b>", "{{ x }}", "*a*", "$a^$", "=1+1", 'it\'s "q" </script>&amp;']


def study_of(**settings):
    settings = Settings(**{"repeats": 0} | settings)
    table = load_table(settings.request, settings.seed, settings.drop)
    return make_study(table, settings.design, settings.drop, scope_of(settings))


def study_on(table, design):
    """The tree's figures, and on a user's table the analysis too."""
    return make_study(table, design, (), Scope(analysis=bool(table.source)))


def changed(study, **figures):
    """The study with other figures, in whichever of its results has them."""

    def within(record):
        return replace(record, **{name: figures[name] for name in figures.keys() & vars(record).keys()})

    lesson = study.lesson and within(replace(study.lesson, results=within(study.lesson.results)))
    return replace(study, lesson=lesson, analysis=study.analysis and within(study.analysis))


def hashed(number):
    """Neighbouring seeds give nearly the same table, and these do not."""
    return int.from_bytes(sha256(b"%d" % number).digest()[:8]) % 2_000_000_001


def save(path, columns, labels):
    """Write columns, given by name, and a label named y."""
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([[*columns, "y"], *zip(*columns.values(), labels, strict=True)])
    return path


def noise(columns, rows, seed=1):
    return np.random.default_rng(seed).normal(size=(columns, rows)).round(3)


language = cache(lambda code, templates=None: load_language(Folders(templates), code))


def sections(
    study,
    code,
    templates=None,
    solutions=False,
    variant=None,
    without=(),
    outline=None,
    settings=(),
    medium=Medium.PRINT,
    **context,
):
    """Each section's HTML by name, with a chart's alt text in its place."""
    edition = make_edition(
        study, Settings(outline=outline, **dict(settings)), language(code, templates), variant
    )
    edition = replace(edition, exercises=context.pop("exercises", ()))
    edition.context.update(context)
    exhibits = {"picture": lambda name, alt: alt, "listing": listing}
    if medium is Medium.WEB:
        exhibits |= explorers(edition, {})
    names = tuple(name for name in lesson_plan(edition, Medium.PRINT).outline if name not in without)
    written, _ = write_sections(edition, Plan(medium, names, solutions=solutions), exhibits)
    return {item.name: Markup(" ").join(block.html for block in item.blocks) for item in written}


def text(study, code, **options):
    """The whole text, with formulas as they are read aloud, and every space a plain one."""
    html = Markup(" ").join(sections(study, code, **options).values())
    html = re.sub(r'<img class="formula"[^>]* alt="([^"]*)">', r"\1", html)
    html = re.sub(r'<svg class="formula"[^>]* aria-label="([^"]*)">', r"\1", html)
    return " ".join(Markup(str(html).replace("</t", " </t")).striptags().split())
