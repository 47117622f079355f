"""The warnings about a user's table. The page and the terminal share one wording."""

from markupsafe import Markup

from report.running.study import Study
from report.settings import Settings
from report.wording.edition import load_language, make_edition
from report.wording.templates import Folders, render


def terminal_warnings(study: Study, settings: Settings) -> list[str]:
    """In English, as the terminal's other messages are."""
    if study.results.source is None:
        return []
    edition = make_edition(study, settings, load_language(Folders(None), "en"))
    items = render(edition.language.html, "exhibits/warnings.html", edition.context).split("<li>")[1:]
    return [Markup(item).striptags() for item in items]
