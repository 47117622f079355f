"""What a finished site holds, and what it must not."""

import json
import re
from xml.etree import ElementTree

import pdfplumber
import pytest
from markupsafe import Markup

from tests.report.lessons import ODD_NAMES, sections, study_of

CHARTS = ["share_accuracy", "alone", "scatter", "split_usage", "loadings", "resplits", "logistic"]
CHARTS += [
    "cloud",
    "turn",
    "steps",
    "copies",
    "choice",
    "tree",
    "rebuilt",
    "keep",
    "biplot",
    "contest",
    "digits",
]

pytestmark = pytest.mark.slow


def chart_words(path):
    return [item.text for item in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")]


def test_the_default_build_writes_the_promised_files(lesson, files_in):
    assert files_in(lesson / "site").keys() == {
        *("index.html", "tr.html", "en.html", "lesson-tr.pdf", "lesson-en.pdf", "lesson-tr-en.pdf"),
        *("experiment.py", "data.csv", "results.json", "SHA256SUMS", ".pca-lesson.json"),
        *(f"figures/{code}/{name}.svg" for code in ("tr", "en") for name in CHARTS),
    }
    sizes = {path.name: path.stat().st_size for path in lesson.glob("site/*.html")}
    assert sizes.pop("index.html") < 1_500_000 and max(sizes.values()) < 1_000_000


def test_with_one_language_the_index_is_its_page(run_main, tmp_path):
    assert run_main("--lang", "tr", "--format", "html").returncode == 0
    page = (tmp_path / "site" / "index.html").read_text(encoding="utf-8")
    assert page == (tmp_path / "site" / "tr.html").read_text(encoding="utf-8")
    assert "en.html" not in page and ".pdf" not in page


def test_charts_write_numbers_as_their_language_does(lesson):
    turkish, english = (
        chart_words(lesson / f"site/figures/{code}/share_accuracy.svg") for code in ("tr", "en")
    )
    assert {"%50", "0,80", "Ham sütunlar"} <= set(turkish)
    assert {"50%", "0.80", "Raw columns"} <= set(english)


def test_odd_names_stay_text_in_pages_and_charts(awkward):
    page = (awkward / "site" / "en.html").read_text(encoding="utf-8")
    names = {Markup(name).unescape() for name in re.findall(r'class="name">([^<]*)<', page)}
    assert set(ODD_NAMES) <= names
    assert page.count("</script>") == page.count("<script")
    assert "&lt;i&gt;IST 301" in page and "18 February 2027" in page
    words = {word for path in awkward.glob("site/figures/en/*") for word in chart_words(path)}
    assert set(ODD_NAMES[:5]) <= {word.removeprefix("Class ") for word in words}


def test_a_report_holds_none_of_the_users_rows_and_nothing_of_the_course(awkward):
    results = json.loads((awkward / "site" / "results.json").read_bytes())
    assert {step["value"] for side in ("raw", "components") for step in results["paths"][side]["steps"]} == {
        None
    }
    assert [path.name for path in awkward.glob("site/**/*.csv")] == ["loadings.csv"]
    page = Markup(
        (awkward / "site" / "index.html").read_text(encoding="utf-8").partition("<body")[2]
    ).striptags()
    assert re.findall(r"(?i)subscriber|\bseal|abone|mühür|şüpheli|OS2\d|power iteration|kuvvet", page) == []


def test_solutions_are_in_the_keys_and_nowhere_in_the_site(lesson, files_in):
    study = study_of()
    solved = sections(study, "en", solutions=True)["exercises"]
    solutions = [Markup(body).striptags() for body in re.findall(r"(?s)</h4>(.*?)</div>", solved)]
    assert len(solutions) == 10
    with (
        pdfplumber.open(lesson / "keys" / "key-en.pdf") as key,
        pdfplumber.open(lesson / "site/lesson-en.pdf") as pdf,
    ):
        key_text, handout = (
            "".join("".join(page.extract_text().split()) for page in item.pages) for item in (key, pdf)
        )
    site = "".join(
        body.decode() for name, body in files_in(lesson / "site").items() if not name.endswith(".pdf")
    )
    public = handout + "".join(Markup(site).striptags().split())
    for solution in solutions:
        start = "".join(solution.split())[:24]
        assert start in key_text and start not in public
    printed = Markup(
        (lesson / "site" / "en.html").read_text(encoding="utf-8").partition("<body")[2]
    ).striptags()
    answers = study.lesson.answers
    unprinted = [answers.squares.carried, answers.new_unit.share, answers.shift.change]
    assert [f"{value:.3f}" for value in unprinted if f"{value:.3f}" in printed] == []


def test_a_setting_publishes_solutions_on_the_web_alone(awkward):
    assert (awkward / "site" / "en.html").read_text(encoding="utf-8").count(
        '<details class="solution">'
    ) == 10
    with pdfplumber.open(awkward / "site" / "lesson-en.pdf") as pdf:
        assert not any("Solution" in page.extract_text() for page in pdf.pages)
