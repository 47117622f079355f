"""An author's own picture is numbered, captioned and referred to as ours are."""

import re
import subprocess
from pathlib import Path

import pdfplumber
import pytest

from core.errors import BuildError
from report.templating.templates import BUILT_IN
from tests.report.lessons import sections, study_of

MANUAL = (BUILT_IN.parent / "docs" / "editing.md").read_text(encoding="utf-8")
LABELS = re.search(r"```toml\n(\[picture\].*?)```", MANUAL, re.DOTALL)[1]
SECTION = '## Meters\n\nSee {{ ref("meter_figure") }}.\n\n{{ show("meter_figure") }}\n'
WIDE = """<svg xmlns="http://www.w3.org/2000/svg" width="3000" height="900">
<rect width="3000" height="900" fill="#0f0"/></svg>"""


def own_folder(folder, labels=LABELS, section=SECTION, picture="meter.svg"):
    """Its section takes the place of the one on the rules, between our second and third figures."""
    (folder / "en").mkdir(parents=True)
    for name, text in {"en/labels.toml": labels, "en/rules.md": section, picture: WIDE}.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def study():
    return study_of()


@pytest.mark.parametrize("picture", ["meter.svg", "en/meter.svg"])
def test_it_is_numbered_among_our_figures(study, tmp_path, picture):
    written = sections(study, "en", templates=own_folder(tmp_path, picture=picture))
    own = written["rules"].replace("\N{NO-BREAK SPACE}", " ")
    assert '<a href="#en-meter_figure">Figure 3</a>' in own
    assert "<b>Figure 3.</b> A meter and its seal." in own
    assert re.search(r'<img [^>]*src="data:image/svg\+xml;base64,[^>]* alt="A wire seal runs', own)
    assert re.search(r"<b>Figure\s4\.", written["components"])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("meter.svg", "metre.svg", r"labels\.toml, line 2: the templates have no metre\.svg"),
        ("[alt]\nmeter", "[alt]\nother", r"labels\.toml, line 2: meter_figure needs a line in \[alt\]"),
        ("[caption]\nmeter", "[caption]\nother", r"rules\.md, line 3: .* a line in \[caption\]"),
        ("meter_figure", "meter", r"rules\.md, line 3: .* a name that ends in _figure"),
        ("meter_figure", "meter_chart", r"rules\.md, line 3: .* a name that ends in _figure"),
        ("[picture]\nmeter", "[picture]\nother", r"rules\.md, line 3: .* a line in \[picture\]"),
    ],
)
def test_a_mistake_is_named_with_its_place(study, tmp_path, old, new, message):
    folder = own_folder(tmp_path, LABELS.replace(old, new), SECTION.replace(old, new))
    with pytest.raises(BuildError, match=message):
        sections(study, "en", templates=folder)


def test_a_wide_one_fits_the_handout_which_still_passes_verapdf(run_main, tool):
    done = run_main("--templates", own_folder(Path("mine")), "--lang", "en", "--format", "pdf", "--quiet")
    assert (done.returncode, done.stderr) == (0, "")
    with pdfplumber.open("site/lesson-en.pdf") as pdf:
        (page,) = (page for page in pdf.pages[:5] if "A meter and" in page.extract_text())
        (drawn,) = (rect for rect in page.rects if rect["non_stroking_color"] == (0, 1, 0))
        assert drawn["x1"] < page.width - 50
        assert drawn["width"] / drawn["height"] == pytest.approx(3000 / 900, rel=0.01)
    command = [tool("verapdf"), "--flavour", "ua1", "--format", "text", "site/lesson-en.pdf"]
    assert subprocess.run(command, capture_output=True, text=True).stdout.startswith("PASS")
