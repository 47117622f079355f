"""HTML as the text of a Moodle cloze question."""

import html
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from report.templating.exercises import GAP, Answer

# Moodle reads braces as gaps, and its filters turn "(y)" and "8-)" into faces and "$$" into formulas.
# A character reference hides a sign from all of them.
ACTIVE = re.compile(r"""[!"#$%&'()*+/:;<=>?@\[\\\]^_`{|}~-]""")
TAG = re.compile(r"""(<!--.*?-->|</?[A-Za-z](?:[^<>"']|"[^"]*"|'[^']*')*+>)""", re.DOTALL)
# Moodle's page has none of our CSS, and headings of its own above ours.
STYLED = {
    "<h3>": '<h4 style="font-size:1.15em;margin-top:1.4em">',
    "</h3>": "</h4>",
    "<h4>": '<h5 style="font-size:1em">',
    "</h4>": "</h5>",
    "<table>": '<div style="overflow-x:auto"><table class="table table-sm" style="width:auto;color:inherit">',
    "</table>": "</table></div>",
    '<span class="answer">': '<span style="display:block;margin:0.4em 0">',
    '<div class="equation">': '<div style="margin-bottom:1em;text-align:center;overflow-x:auto">',
}


def inert(text: str) -> str:
    return ACTIVE.sub(lambda sign: f"&#{ord(sign[0])};", text)


def number(value: float | Decimal) -> str:
    """With a point and a plain minus in every language: Moodle would import 0,853 as 853."""
    return f"{Decimal(str(value)).normalize():zf}"


def accepted(answer: Answer, takes_comma: bool) -> Iterator[str]:
    """Under English menus Moodle reads 0,853 as 853, so a gap that asks for a comma accepts that too."""
    value, tolerance = Decimal(str(answer.keyed)), Decimal(str(answer.tolerance or 0))
    yield f"={number(value)}:{number(tolerance)}"
    # A student may leave out a last zero, or give one decimal more.
    for places in range(min(2, answer.places), answer.places + 2) if takes_comma and answer.places else ():
        if (abs(value) - tolerance) * 10**places >= 10:  # a single digit may be an answer as it stands
            yield f"={number(value * 10**places)}:{number(tolerance * 10**places)}"


def gap(answer: Answer, undefined: str, takes_comma: bool = False) -> str:
    if answer.options:
        # The import decodes an option once, and what is left must still be inert.
        options = ("=" * (text == answer.right) + html.escape(inert(text)) for text in answer.options)
        return f"{{{answer.marks}:MULTICHOICE:{'~'.join(options)}}}"
    if answer.keyed is None:
        return f"{{{answer.marks}:SHORTANSWER:={inert(undefined)}}}"
    return f"{{{answer.marks}:NUMERICAL:{'~'.join(accepted(answer, takes_comma))}}}"


def cloze(page: str, answers: Sequence[Answer] = (), undefined: str = "", takes_comma: bool = False) -> str:
    """The page's text stays text, and each answer's place becomes its gap."""
    special = STYLED | {
        GAP.format(i): gap(answer, undefined, takes_comma) for i, answer in enumerate(answers)
    }
    parts = TAG.split(page)
    parts[::2] = [inert(html.unescape(text)) for text in parts[::2]]
    parts[1::2] = [special.get(tag) or tag.replace("{", "&#123;") for tag in parts[1::2]]
    return "".join(parts)
