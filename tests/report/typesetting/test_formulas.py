"""Mathematics in a section, and dollars that are not."""

from pathlib import Path

import pytest
from markupsafe import Markup

from report.templating.markdown import to_html
from report.templating.plan import Medium
from report.templating.templates import Folders, escape_markdown
from report.typesetting.formulas import typeset


def html(markdown, medium=Medium.WEB):
    return to_html(markdown, Path("unread.md"), Folders(None), medium)


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5 or $10.",
        "From $5-$10, or $5/$6.",
        "Fiyatı 5$ ya da 10$ olur.",
        "Price ($) and income ($).",
        "In $/kWh ($/MWh for firms).",
        "US$5 or 4 US$.",
        "It costs $5 (in dollars, or ($) for short).",
    ],
)
def test_a_price_stays_text(text):
    assert html(text) == f"<p>{text}</p>\n"


def test_a_printed_name_with_dollars_stays_text():
    assert Markup(html(f"{escape_markdown('$a^$ and $b$')}, \\$x\\$")).striptags() == "$a^$ and $b$, $x$"


@pytest.mark.parametrize("text", ["$x$", "For $5, $2x$.", "_$x$_", "$$x$$", "So\n$$x$$\nholds", "$$\nx\n$$"])
def test_a_formula_is_set_once_in_each_medium(text):
    assert html(text).count('<svg class="formula"') == html(text, Medium.PRINT).count('alt="') == 1
    assert ('class="equation"' in html(text)) == ("$$" in text)


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"\binom{n}{i}", "(n, i)"),
        (r"z = \frac{x - m}{s}", "z = (x − m) / s"),
        (r"\lambda_0 + \sqrt{a^2}", "λ_0 + √(a^2)"),
        (r"\text{payı} = " + escape_markdown("%17,7"), "payı = %17,7"),
    ],
)
def test_the_alternative_reads_as_a_line_of_text(tex, text):
    assert typeset(str(tex), False).text == text


def test_a_decimal_comma_takes_no_more_room_than_a_point():
    comma, point = (float(typeset(tex, False).box.split()[2]) for tex in ("0,5", "0.5"))
    assert comma == pytest.approx(point, abs=1)


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        (r"$\frac{a}{$", "unmatched brace"),
        ("$a^$", "incomplete"),
        ("$5% + x$", "write \\%"),
        (r"$${{ r.raw.test|fixed }} \tims 100$$", "unknown command \\tims"),
    ],
)
def test_a_bad_formula_names_its_file_and_line(run_main, formula, cause):
    Path("mine/en").mkdir(parents=True)
    Path("mine/en/next.md").write_text(f"## Next\n{{% if true %}}\nFine: $a$.\n{{% endif %}}\n\n{formula}\n")
    done = run_main("--templates", "mine", "--lang", "en", "--format", "html", "--quiet")
    assert done.returncode == 1
    assert "next.md, line 6" in done.stderr and cause in done.stderr
