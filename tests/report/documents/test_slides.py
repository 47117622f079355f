"""The lecture: what the back row sees, what the lecturer reads, and what an author is told."""

import io
import re
import subprocess
import sys
from dataclasses import replace
from itertools import combinations
from zipfile import ZipFile

import pdfplumber
import pytest
from PIL import Image
from pptx import Presentation
from pptx.enum.shapes import MSO_SHAPE_TYPE
from pptx.util import Pt

from core.errors import BuildError
from report.charts import Chart
from report.charts.slides import draw_slide_charts
from report.documents.powerpoint import render_pptx
from report.documents.slides import parse, shown_charts, write_slides
from report.settings import Settings
from report.templating.edition import chart_inputs, make_edition
from report.templating.templates import BUILT_IN
from tests.builds import BUILD
from tests.report.lessons import hashed, language, study_of

TITLE = "*Principal* <b>Components</b> & $x^2$ {{ r }} # and a title that goes on about trees, turns and luck"
CONFIG = f"""title = '{TITLE}'
course = "IST <i>301"
instructor = "_Stats_ & Co"
logo = "crest.svg"
accent = "#7a1f5c"
[columns]
ort_tuketim = "Mean | consumption <b>over all of the billing periods"
"""
CREST = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20">
<rect width="20" height="20" fill="#0f0"/>
<text x="22" y="18" font-size="20" fill="#f00">U</text></svg>"""
CODES = "tr", "en"


def build(folder, *flags):
    command = [
        sys.executable,
        "-W",
        "error",
        BUILD,
        "--quiet",
        "--config",
        "lesson.toml",
        "--format",
        "slides",
    ]
    done = subprocess.run([*command, "--repeats", "10", *flags], cwd=folder, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.fixture(scope="module")
def site(once):
    def fill(folder):
        (folder / "lesson.toml").write_text(CONFIG)
        (folder / "crest.svg").write_text(CREST)
        build(folder)

    return once("slides", fill) / "site"


@pytest.fixture(scope="module")
def full():
    return study_of(repeats=10)


def deck(study, code="en", templates=None, **facts):
    edition = make_edition(study, Settings(), language(code, templates))
    edition.context["f"] = replace(edition.context["f"], **facts)
    return write_slides(edition, dict.fromkeys(edition.language.labels.group("alt"), Chart("<svg/>")))


def words(slide):
    return " ".join(" ".join(parse(part.html).get_text(" ") for part in slide.parts).split())


def titles(slides):
    return [slide.parts[0].html.striptags() for slide in slides]


def minutes(slides):
    return [int(re.search(r"\d+", slide.notes)[0]) for slide in slides]


def pictures(page):
    return [shape for shape in page.shapes if shape.shape_type == MSO_SHAPE_TYPE.PICTURE]


def faults(path):
    """Words under 18 pt, off the slide, or on top of each other."""
    with pdfplumber.open(path) as pdf:
        for page in pdf.pages:
            found = page.extract_words(extra_attrs=["size"])
            for word in found:
                if word["size"] < 17.9 or word["x0"] < 40 or word["x1"] > 920 or word["bottom"] > 535:
                    yield page.page_number, word["text"]
            for a, b in combinations(found, 2):
                across = min(a["x1"], b["x1"]) - max(a["x0"], b["x0"])
                if across > 2 and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > 4:
                    yield page.page_number, a["text"], b["text"]


def check_lectures(slides, code):
    say, guess, answer, remember = {
        "en": ("Say:", "Usual wrong guess:", "Answer:", "Remember:"),
        "tr": ("Anlatım:", "Sık yapılan yanlış:", "Yanıt:", "Unutmayın:"),
    }[code]
    _, first, second = (i for i, slide in enumerate(slides) if slide.kind == "cover")
    assert words(slides[first]).endswith("?") and words(slides[second]).endswith("?")
    for lecture in (slides[:second], slides[second:]):
        assert sum(minutes(lecture)) == 45 and len(lecture) <= 17
        assert re.search(r"\(\w+ 0\D", lecture[0].notes) and "45)" in lecture[-1].notes
        assert [answer in slide.notes for slide in lecture if slide.kind == "question"] == [True, True]
        assert titles(lecture)[-1].startswith(remember)
    assert all(slide.notes.count(label) == 1 for slide in slides for label in (say, guess))
    assert all(part.fits for slide in slides for part in slide.parts)


@pytest.mark.parametrize("code", CODES)
def test_each_of_two_lectures_takes_45_minutes_and_asks_the_room_twice(full, code):
    check_lectures(slides := deck(full, code), code)
    assert max(minutes(slides)) <= 4


def test_the_matrix_has_a_cell_for_each_correlation(full):
    table = next(slide.parts[1].html for slide in deck(full) if "correlation matrix" in words(slide))
    assert [cell.text for cell in parse(table)("td")][:4] == ["Total phenols", "1.00", "0.86", "0.29"]


def test_the_turkish_has_a_teachers_terms(full):
    text = " ".join(words(slide) + slide.notes for slide in deck(full, "tr")).lower()
    assert re.findall(r"harman|taban çizgisi|(?<!varyans )\bpay(?:ı|lar\w*)?\b", " ".join(text.split())) == []


@pytest.mark.parametrize(
    ("code", "terms"),
    [
        (
            "en",
            "standardise,score,share,loading,correlation,eigenvector,eigenvalue,scree plot,biplot,"
            "held-out,baseline,raw tree,fresh table,re-split,leak,interval",
        ),
        (
            "tr",
            "standart,skor,varyans payı,yükler,korelasyon,özvektör,özdeğer,yamaç grafiği,taban model,"
            "bölme,yeni tablo,ilişki gücü,sızıntı,aralığı",
        ),
    ],
)
def test_the_first_slide_to_use_a_term_defines_it(full, code, terms):
    slides = deck(full, code)
    for term in terms.split(","):
        first = next(slide for slide in slides if term in words(slide).lower())
        assert any(
            term in bold.text.lower() for part in first.parts for bold in parse(part.html)("strong")
        ), term


def test_slides_without_their_study_are_left_out_and_the_rest_fit(full):
    everything_but_one = tuple(name for name in full.lesson.results.columns if name != "hane")
    studies = (
        study_of(seed=hashed(1), depth=1),
        study_of(drop=("a_muhur",)),
        study_of(drop=everything_but_one),
    )
    for study in studies:
        turkish, english = (deck(study, code) for code in CODES)
        assert minutes(turkish) == minutes(english)
        check_lectures(turkish, "tr")
        check_lectures(english, "en")
        text = " ".join(words(slide) + slide.notes for slide in english)
        assert "fresh" not in text and "digit" not in text and " wins" not in " ".join(titles(english))
        assert ("seal" in text) == ("a_muhur" in study.lesson.results.columns)


def test_a_title_claims_only_the_outcome_that_was_found(full):
    facts = make_edition(full, Settings(), language("en")).context["f"]
    outcomes = [
        ("mixing costs", {"winner": "below"}),
        ("mixing gains", {"winner": "above"}),
        ("at every k", {"keep": replace(facts.keep, same_k="always", direction="equal")}),
        ("mixing wins", {"keep": replace(facts.keep, same_k="behind", direction="equal")}),
        ("beats the raw", {"keep": replace(facts.keep, same_k="unclear", direction="above")}),
        ("the higher mean", {"real_mixes": True}),
    ]
    nothing = {
        "winner": "equal",
        "keep": replace(facts.keep, same_k="unclear", direction="equal"),
        "real_mixes": False,
    }
    turkish = set()
    for claim, found in outcomes:
        text = " ".join(titles(deck(full, **nothing | found)))
        assert [other for other, _ in outcomes if other in text] == [claim]
        turkish.add(tuple(titles(deck(full, "tr", **nothing | found))))
    assert len(turkish) == len(outcomes)


@pytest.mark.parametrize(
    ("side", "english", "turkish"),
    [
        ("above", ["on average, the second", "the components"], ["Ortalamada ikincisi", "Bileşenler"]),
        (
            "below",
            ["on average, the first", "the kept pixels"],
            ["Ortalamada birincisi", "Seçilen pikseller"],
        ),
        ("equal", ["neither is shown to win"] * 2, ["Kazanan belli değil"] * 2),
    ],
)
def test_a_votes_answer_follows_the_results(full, side, english, turkish):
    facts = make_edition(full, Settings(), language("en")).context["f"]
    found = {
        "keep": replace(facts.keep, against_mixed=side),
        "digits": replace(facts.digits, kept=replace(facts.digits.kept, side=side)),
    }
    for code, answers in (("en", english), ("tr", turkish)):
        notes = "".join(slide.notes for slide in deck(full, code, **found))
        assert re.findall(r"(?:Answer|Yanıt): (.*?)\.", notes)[2:] == answers


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("## One\n{{ a.reach.k }}", "line 2: 'a' is undefined"),
        ('## One\n{{ show("pie_chart") }}', "line 2: pie_chart is not among"),
        ("## One\n$\\frac{1$", "line 2: the formula"),
        ("Words first\n\n## One", "starts with its title"),
        ("", "starts with its title"),
        ('## One\n{{ show("tree_chart") }}{{ show("axes_chart") }}', '"One" has more than one picture'),
    ],
)
def test_a_mistake_in_the_source_says_where(full, tmp_path, source, message):
    (tmp_path / "en").mkdir()
    (tmp_path / "en" / "slides.md").write_text(source)
    with pytest.raises(BuildError, match=rf"slides\.md.*{message}"):
        deck(full, templates=tmp_path)


def test_only_the_charts_shown_are_drawn_and_every_documented_one_can_be(full):
    edition = make_edition(full, Settings(), language("en"))
    shown, inputs = shown_charts(edition), chart_inputs(edition)
    documented = set(re.findall(r"`(\w+_chart)`", (BUILD.parent / "docs" / "slides.md").read_text("utf-8")))
    assert set(shown) < documented
    # A language that was added before the wines has no words for them.
    words = {name: word for name, word in inputs.words.items() if not name.startswith("wine")}
    others = documented - set(shown)
    assert draw_slide_charts(replace(inputs, only=tuple(others), words=words)).keys() == others


@pytest.mark.slow
def test_an_authors_own_deck_reaches_both_files_and_a_full_slide_is_named(build_with, tmp_path):
    source = "## Mine\n\n- a **b** $x^2$\n  1. c\n\n{% call notes(1.5) %}\nSay d.\n{% endcall %}\n"
    source += "## Full\n\n" + "- line\n" * 40 + "\n## Crest\n\n![Our crest](crest.svg)"
    done = build_with({"en/slides.md": source, "crest.svg": CREST}, "--format", "slides", "--lang", "en")
    assert (done.returncode, done.stderr) == (
        0,
        "Warning: slide 2 of en/slides.md is too full. Shorten it.\n",
    )
    mine, _, crest = Presentation(tmp_path / "site" / "slides-en.pptx").slides
    lines = mine.placeholders[1].text_frame.paragraphs
    assert [(line.text.strip(), line.level) for line in lines] == [("a b x^2", 0), ("c", 1)]
    assert [run.text for run in lines[0].runs if run.font.bold] == ["b"]
    assert mine.notes_slide.notes_text_frame.text == "Time: 1.5 min (minute 0 to 1.5).\nSay d."
    assert 'descr="Our crest"' in pictures(crest)[0].element.xml
    with pdfplumber.open(tmp_path / "site" / "slides-en.pdf") as pdf:
        assert [page.extract_text().split()[0] for page in pdf.pages] == ["Mine", "Full", "Crest"]


@pytest.mark.parametrize("code", CODES)
def test_both_files_hold_the_same_slides_in_large_type(site, code):
    slides = Presentation(site / f"slides-{code}.pptx").slides
    with pdfplumber.open(site / f"slides-{code}.pdf") as pdf:
        assert {(page.width, page.height) for page in pdf.pages} == {(960, 540)}
        for page, slide in zip(pdf.pages, slides, strict=True):
            assert "".join(slide.shapes.title.text.split()) in "".join(page.extract_text().split())
            assert slide.notes_slide.notes_text_frame.text
            assert all(re.search('descr="[^"]{4}', shape.element.xml) for shape in pictures(slide))
            assert all(shape.is_placeholder and shape.text for shape in slide.shapes if shape.has_text_frame)
    assert (
        sum(shape.has_table for slide in slides for shape in slide.shapes if hasattr(shape, "has_table")) == 7
    )
    assert list(faults(site / f"slides-{code}.pdf")) == []


def test_the_config_reaches_both_files_as_text(site):
    presentation = Presentation(site / "slides-en.pptx")
    cover, byline = presentation.slides[0], "IST <i>301 · _Stats_ & Co"
    assert cover.shapes.title.text == presentation.core_properties.title == TITLE
    assert byline in cover.placeholders[1].text and presentation.core_properties.author == "_Stats_ & Co"
    logo = Image.open(io.BytesIO(pictures(cover)[0].image.blob)).convert("RGB")
    assert {(0, 255, 0), (255, 0, 0)} <= {colour for _, colour in logo.getcolors(10**6)}
    with ZipFile(site / "slides-en.pptx") as packed:
        assert b'<a:accent1><a:srgbClr val="7A1F5C"' in packed.read("ppt/theme/theme1.xml")
    with pdfplumber.open(site / "slides-en.pdf") as pdf:
        text = " ".join(pdf.pages[0].extract_text().split())
        assert TITLE in text and byline in text
        star = next(letter for letter in pdf.pages[0].chars if letter["text"] == "*")
        assert bytes(round(255 * part) for part in star["non_stroking_color"]).hex() == "7a1f5c"


def test_impress_shows_nothing_cut_off_or_overlapping(site, tool, tmp_path):
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [tool("soffice"), profile, "--headless", "--convert-to", "pdf", *site.glob("*.pptx")]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    for code in CODES:
        assert list(faults(tmp_path / f"slides-{code}.pdf")) == []
        with pdfplumber.open(tmp_path / f"slides-{code}.pdf") as pdf:
            assert len(pdf.pages) == len(Presentation(site / f"slides-{code}.pptx").slides)
            for page in pdf.pages:
                boxes = [
                    (item["x0"], item["top"] + 2, item["x1"], item["bottom"] - 2) for item in page.images
                ]
                assert not any(page.crop(box).chars for box in boxes)


@pytest.mark.parametrize("size", [(720, 540), (720, 405)], ids=["4:3", "small 16:9"])
def test_the_content_fits_an_authors_master_of_another_size(site, full, size):
    master = Presentation(BUILT_IN / "layout" / "slides.pptx")
    master.slide_width, master.slide_height = map(Pt, size)
    for number in master.slide_master.placeholders:
        number.left, number.top, number.width, number.height = map(Pt, (0, 0, 60, 20))
    master.save(saved := io.BytesIO())
    pdf = (site / "slides-en.pdf").read_bytes()
    made = render_pptx(pdf, deck(full), saved.getvalue(), {"language": "en"}, None)

    ours, theirs = Presentation(site / "slides-en.pptx").slides, Presentation(io.BytesIO(made)).slides
    for slide in theirs:
        for shape in slide.shapes:
            assert 0 <= shape.left < shape.left + shape.width <= Pt(size[0])
            assert 0 <= shape.top < shape.top + shape.height <= Pt(size[1])
        for picture in pictures(slide):
            across, down = picture.image.size
            assert picture.width / picture.height == pytest.approx(across / down, rel=0.01)
    was, now = (
        slides[2].shapes.title.text_frame.paragraphs[0].runs[0].font.size for slides in (ours, theirs)
    )
    assert now == was * 0.75


def test_verapdf_passes_the_slides(site, tool):
    command = [tool("verapdf"), "--flavour", "ua1", "--format", "text", "--verbose", *site.glob("*.pdf")]
    report = subprocess.run(command, capture_output=True, text=True).stdout
    assert [line.split()[0] for line in report.splitlines()] == ["PASS"] * 2, report


def test_another_build_gives_the_same_bytes(site, tmp_path):
    build(site.parent, "--lang", "tr", "--jobs", "1", "--no-cache", "--out", tmp_path / "again")
    for name in ("slides-tr.pdf", "slides-tr.pptx"):
        assert (tmp_path / "again" / name).read_bytes() == (site / name).read_bytes()


@pytest.mark.slow
def test_a_build_without_slides_loads_nothing_of_theirs(tmp_path):
    flags = "--format", "html", "--lang", "en", "--repeats", "0", "--jobs", "1"
    command = [sys.executable, "-v", BUILD, *flags]
    told = subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, text=True).stderr
    loaded = " ".join(re.findall(r"(?m)^import '([\w.]+)'", told))
    assert "report.formats.lesson" in loaded and not re.search("slides|powerpoint|pptx|pdfium", loaded)
