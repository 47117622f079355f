"""All that a class gets beyond the lesson: worksheets, keys, variants and a Moodle bank."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from report.classroom.texts import homework_text, key_text, worksheet_page
from report.outputs.documents import document
from report.outputs.fonts import characters, embedded_rules, with_fonts
from report.outputs.pdf import has_pango, render_pdf
from report.outputs.publish import Files
from report.running.console import Console
from report.running.workers import Workers
from report.settings import Settings
from report.wording.edition import Edition
from report.wording.plan import Medium

MOST_PAGES = 2  # of a worksheet: one leaf


def read_students(settings: Settings) -> list[str]:
    """The roster's ids, if there is one. Moodle deals the variants itself."""
    if not settings.roster or settings.format == ("moodle",):
        return []
    from core.reading.roster import read_roster

    ids, notes = read_roster(settings.roster, settings.id_column, settings.keep_rows)
    for note in notes:
        Console.alert(f"Warning: {note}")
    return ids


def set_pdfs(title: str, pages: Mapping[str, str], workers: Workers) -> Files:
    pdfs = workers.run(title, [partial(render_pdf, page) for page in pages.values()])
    return dict(zip(pages, pdfs, strict=True))


def course_worksheets(editions: Sequence[Edition], settings: Settings, workers: Workers) -> Files:
    texts = (homework_text(edition, Medium.PRINT, solutions=False) for edition in editions)
    pages = {f"worksheet-{text.edition.code}.pdf": worksheet_page(text, settings) for text in texts}
    return set_pdfs("Setting the worksheets", pages, workers)


def course_keys(editions: Sequence[Edition], settings: Settings, workers: Workers) -> Files:
    if has_pango():
        pages = {f"key-{item.code}.pdf": document([key_text(item)], settings) for item in editions}
        return set_pdfs("Setting the keys", pages, workers)
    workers.console.say("The keys are web pages, as PDFs need the Pango library.")
    pages = {f"key-{item.code}.html": document([key_text(item, Medium.WEB)], settings) for item in editions}
    return {name: with_fonts(page, embedded_rules(characters([page]))) for name, page in pages.items()}


def warn_of_long_sheets(site: Files, console: Console) -> None:
    from report.classroom.worksheets import page_count

    pages = {name: page_count(content) for name, content in site.items() if "worksheet-" in name}
    if long := [name for name in pages if pages[name] > MOST_PAGES]:
        console.alert(
            f"Warning: {len(long)} of {len(pages)} worksheets take more than {MOST_PAGES} pages, "
            f"such as {long[0]}. Set fewer exercises, or give them fewer lines."
        )


def set_homework(
    students: Sequence[str], editions: Sequence[Edition], settings: Settings, workers: Workers, scratch: Path
) -> tuple[Files, Files]:
    """The files for the site, and those for the private folder."""
    # The imports below bring in NumPy, which a lesson from the cache does without.
    site = course_worksheets(editions, settings, workers) if "worksheet" in settings.format else {}
    private: Files = {}
    if "moodle" in settings.format:
        from report.classroom.moodle import build_banks

        private |= build_banks(editions, settings, workers, scratch)
    if students or "moodle" in settings.format:
        from report.classroom.marking import unmarked_warnings

        for warning in (warning for edition in editions for warning in unmarked_warnings(edition)):
            workers.console.alert(f"Warning: {warning}")
    if settings.private and settings.format != ("moodle",):
        private |= course_keys(editions, settings, workers)
    if students:
        from report.classroom.roster import build_variants

        handouts, answers = build_variants(students, editions, settings, workers, scratch)
        site, private = site | handouts, private | answers
    if "worksheet" in settings.format:
        warn_of_long_sheets(site, workers.console)
    return site, private
