"""One variant of the handout for each student, and the one sheet of their answers."""

import gc
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from math import isnan
from pathlib import Path

from core.data.design import LARGEST_SEED
from core.data.split import split_rows
from core.data.subscribers import subscriber_csv
from core.data.table import Table
from core.errors import InputError
from core.experiment import run_experiment
from report.charts import chart_inputs, draw_charts
from report.classroom.spreadsheet import Cell, Verbatim, write_csv
from report.outputs.documents import document, lesson_plan, write_text
from report.outputs.fonts import characters, embedded_rules, with_fonts
from report.outputs.pdf import render_pdf
from report.outputs.publish import Files
from report.running.study import Study, load_table
from report.running.workers import Workers
from report.settings import Settings
from report.wording.edition import load_languages, make_edition
from report.wording.plan import Medium

CODE_LETTERS = "BCDFGHJKLMNPRSTVXZ23456789"  # no vowels to spell a word, and no look-alikes


@dataclass(frozen=True)
class Variant:
    code: str
    seed: int


def variant_of(course_seed: int, student: str) -> Variant:
    """Both come from the course seed and the id alone. Neither reveals the other."""
    digest = sha256(f"{course_seed}:{student}".encode()).digest()
    code = "V" + "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in digest[8:15])
    return Variant(code, int.from_bytes(digest[:8]) % (LARGEST_SEED + 1))


def table_rows(table: Table, seed: int) -> Iterator[list[Cell]]:
    """The user's table as it was read, with the set that each row falls in."""
    sets = split_rows(len(table.labels), seed, 0).set_names()
    names = [column.name for column in table.columns]
    heading = "set"
    while heading in (*names, table.target):
        heading += "_"
    yield [*names, table.target, heading]
    for row, label in enumerate(table.labels):
        values = ((column.levels, float(column.values[row])) for column in table.columns)
        cells = (
            levels[int(value)] if levels else None if isnan(value) else value for levels, value in values
        )
        name = table.classes[label]
        yield [
            *cells,
            int(name) if name.removeprefix("-").isdecimal() and name[0] != "0" else name,
            sets[row],
        ]


def build_variant(
    variant: Variant, settings: Settings, shared: Table | None, scratch: Path
) -> dict[str, tuple[float | None, float]]:
    """Write one variant's files to disk, so that a long roster does not fill memory. Returns its answers."""
    settings = replace(settings, seed=variant.seed, repeats=settings.repeats or 0)
    study = Study(*run_experiment(shared or load_table(settings), settings.design))
    for language in load_languages(settings):
        edition = make_edition(study, settings, language, variant.code)
        charts = draw_charts(chart_inputs(edition))
        stem = scratch / "site" / f"{variant.code}-{language.code}"
        if "pdf" in settings.format:
            pdf = render_pdf(
                document([write_text(edition, lesson_plan(edition, Medium.PRINT), charts)], settings)
            )
            stem.with_suffix(".pdf").write_bytes(pdf)
        else:
            page = document([write_text(edition, lesson_plan(edition, Medium.WEB), charts)], settings)
            stem.with_suffix(".html").write_bytes(with_fonts(page, embedded_rules(characters([page]))))
    if shared:
        data = write_csv(table_rows(shared, variant.seed), settings.lang[0])
    else:
        data = subscriber_csv(variant.seed, settings.drop).encode()
    (scratch / ("private" if shared else "site") / f"{variant.code}.csv").write_bytes(data)
    gc.collect()  # figures and laid-out pages are full of cycles
    return study.answers.numeric()


def variant_files(folder: Path) -> Files:
    return {f"variants/{path.name}": path for path in folder.iterdir()}


def build_variants(
    students: Sequence[str], settings: Settings, workers: Workers, scratch: Path
) -> tuple[Files, Files]:
    """The files for the site, and those for the private folder."""
    variants = [variant_of(settings.seed, student) for student in students]
    if len({variant.code for variant in variants}) < len(variants):
        raise InputError("Two students have drawn the same variant code. Choose another --seed.")
    folders = scratch / "site", scratch / "private"
    for folder in folders:
        folder.mkdir()
    shared = load_table(settings) if settings.data else None
    jobs = [partial(build_variant, variant, settings, shared, scratch) for variant in variants]
    answers = workers.run("Building variants", jobs)

    sheet: list[list[Cell]] = [
        ["id", "variant", *(name + end for name in answers[0] for end in ("", "_tolerance"))]
    ]
    for student, variant, numeric in zip(students, variants, answers, strict=True):
        figures = (None if value is None else round(value, 4) for pair in numeric.values() for value in pair)
        sheet.append([Verbatim(student), variant.code, *figures])
    site, private = map(variant_files, folders)
    return site, private | {"answers.csv": write_csv(sheet, settings.lang[0])}
