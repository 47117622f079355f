"""The exercises' wording, as a student meets it."""

import re

import pytest

from report.classroom.homework import homework_text, with_homework
from report.settings import Settings
from report.templating.edition import make_edition
from report.templating.plan import Medium
from tests.report.lessons import language, sections, study_of


@pytest.mark.parametrize("code", ["tr", "en"])
def test_no_punctuation_touches_a_command_to_be_typed(code):
    html = str(sections(study_of(), code)["exercises"])
    after = [
        rest for command, rest in re.findall(r"<code[^>]*>(.*?)</code>(.)", html, re.S) if "--" in command
    ]
    assert len(after) == 3 and all(map(str.isspace, after))


def test_a_handout_says_where_the_files_are_and_a_key_does_not():
    study, where = study_of(), "variants/V2345678.csv"
    assert where in sections(study, "en", variant="V2345678")["exercises"]
    assert where not in sections(study, "en", variant="V2345678", solutions=True)["exercises"]


def test_a_worksheet_says_it_once():
    edition = with_homework(make_edition(study_of(), Settings(), language("en")))
    written = homework_text(edition, Medium.PRINT, solutions=False).sections
    assert sum(block.html.count("Download") for section in written for block in section.blocks) == 1
