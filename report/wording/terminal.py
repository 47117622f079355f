"""The warnings about a user's table, for the terminal. It shares the page's wording."""

from report.running.study import Study
from report.settings import Settings
from report.wording.edition import load_language, make_edition
from report.wording.templates import Folders
from report.wording.warning_list import list_warnings


def terminal_warnings(study: Study, settings: Settings) -> list[str]:
    """In English, as the terminal's other messages are."""
    if not (found := list_warnings(study.results)):
        return []
    edition = make_edition(study, settings, load_language(Folders(None), "en"))
    return [edition.label(f"warning.{warning.key}", **warning.given).striptags() for warning in found]
