"""All that a class gets beyond the lesson: keys, variants and their answers."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from report.outputs.documents import document, write_text
from report.outputs.pdf import render_pdf
from report.outputs.publish import Files
from report.running.workers import Workers
from report.settings import Settings
from report.wording.edition import Edition
from report.wording.plan import Medium, Plan

KEY = Plan(Medium.PRINT, ("exercises",), "key", solutions=True)


def read_students(settings: Settings) -> list[str]:
    """The roster's ids, if there is one."""
    if not settings.roster:
        return []
    from core.reading.roster import read_ids

    return list(read_ids(settings.roster))


def set_homework(
    students: Sequence[str], editions: Sequence[Edition], settings: Settings, workers: Workers, scratch: Path
) -> tuple[Files, Files]:
    """The files for the site, and those for the private folder."""
    if not settings.private:
        return {}, {}
    pages = {f"key-{item.code}.pdf": document([write_text(item, KEY, {})], settings) for item in editions}
    pdfs = workers.run("Setting the keys", [partial(render_pdf, page) for page in pages.values()])
    keys: Files = dict(zip(pages, pdfs, strict=True))
    if not students:
        return {}, keys
    from report.classroom.roster import build_variants

    site, private = build_variants(students, settings, workers, scratch)
    return site, keys | private
