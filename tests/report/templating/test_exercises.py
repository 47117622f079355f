"""The exercises' wording, as a student meets it."""

import re

import pytest

from tests.report.lessons import sections, study_of


@pytest.mark.parametrize("code", ["tr", "en"])
def test_no_punctuation_touches_a_command_to_be_typed(code):
    html = str(sections(study_of(), code)["exercises"])
    after = [
        rest for command, rest in re.findall(r"<code[^>]*>(.*?)</code>(.)", html, re.S) if "--" in command
    ]
    assert len(after) == 3 and all(map(str.isspace, after))
