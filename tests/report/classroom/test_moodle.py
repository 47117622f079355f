"""The question bank, and the traps of Moodle's cloze questions."""

import html
import re
import subprocess
import sys
from base64 import b64decode
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markupsafe import Markup

from report.classroom.cloze import cloze, gap
from report.templating.exercises import Answer
from tests.report.classroom.classes import one_exercise, override, roster, sheet
from tests.report.lessons import noise, save

GAPS = re.compile(r"\{(\d+):([A-Z]+):(.*?)\}")
TRAPS = [
    "{#1}",
    "{1:NM:=2}",
    "a~b#c}",
    "]]>",
    "(y) (n) 8-) :-)",
    "$$x$$ \\(y\\)",
    "@@PLUGINFILE@@/x",
    "<b>&amp;",
]


@pytest.fixture
def bank(run_main, no_pdfs):
    """Builds, and returns a language's questions and what was said."""

    def build(*flags, language="en"):
        done = run_main(
            "--format", "moodle", "--variants", 2, "--private", "keys", "--lang", language, *flags
        )
        assert done.returncode == 0, done.stderr
        return ElementTree.parse(f"keys/moodle-{language}.xml").findall("*[@type='cloze']"), done.stderr

    return build


def files(question):
    return {file.get("name"): b64decode(file.text) for file in question.iter("file")}


def test_the_bank_is_written_alone_with_its_size(bank):
    questions, said = bank("--variants", 3)
    assert len({question.findtext("name/text") for question in questions}) == 3
    assert f"3 questions of 25 marks, in {Path('keys/moodle-en.xml').stat().st_size / 1e6:.1f} MB" in said
    assert {path.as_posix() for path in Path().rglob("[!.]*.*")} == {"keys/moodle-en.xml", "keys/secret.txt"}


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("tr", ";")])
def test_the_gaps_are_the_key_with_points_plain_minuses_and_whole_marks(bank, run_main, language, separator):
    questions, _ = bank(language=language)
    run_main(*roster("moodle:0", "moodle:1"), "--format", "notebook", "--lang", language)
    for question, row in zip(questions, sheet(Path("keys/answers.csv").read_bytes(), separator), strict=True):
        assert row["variant"] in question.findtext("name/text")
        gaps = GAPS.findall(question.findtext("questiontext/text"))
        numbers = [item for item in gaps if item[1] == "NUMERICAL"]
        assert any("~" in accepted for *_, accepted in numbers) == (language == "tr")
        numbers = [(marks, kind, accepted.partition("~")[0]) for marks, kind, accepted in numbers]
        row = {name: value.replace(",", ".") for name, value in row.items()}
        names = [name for name in row if row.get(f"{name}_tolerance")]
        assert numbers == [
            (row[f"{name}_marks"], "NUMERICAL", f"={row[name]}:{row[f'{name}_tolerance']}") for name in names
        ]
        assert all(re.fullmatch(r"=-?[0-9.]+:[0-9.]+", number) for *_, number in numbers)
        menus = (options.split("~") for _, kind, options in gaps if kind == "MULTICHOICE")
        letters = ["ABCDEF"[[option[0] for option in menu].index("=")] for menu in menus]
        assert letters == [row[name] for name in ("9_fewer", "11_vector", "12_pair", "13_larger")]
        text = Markup(question.findtext("questiontext/text")).striptags()
        assert {"en": "as in 0.25", "tr": "(0,25 gibi)"}[language] in text
        assert text.count("basamak, virgülle;") == {"en": 0, "tr": 11}[language]
        assert question.findtext("generalfeedback/text").count('class="solution"') == 10
        assert 'class="solution"' not in question.findtext("questiontext/text")


@pytest.mark.slow
def test_the_attached_script_on_the_attached_data_gives_the_held_answer(bank):
    (question, _), _ = bank("--depth", 4)
    text = question.findtext("questiontext/text")
    for name, content in files(question).items():
        Path(name).write_bytes(content)
    command = Markup(re.search("<code>python (.*?)</code>", text)[1]).striptags().split()
    printed = subprocess.run([sys.executable, *command], capture_output=True, text=True, check=True).stdout
    accuracy = float(printed.splitlines()[1].split()[-1])
    assert f"{{2:NUMERICAL:={accuracy}:0.0005}}" in text


def test_a_users_table_is_attached_without_a_script_and_both_are_told(bank, plants_csv):
    questions, said = bank("--data", plants_csv, "--target", "kind", "--quiet")
    attached = files(questions[0])
    assert (len(sheet(attached["data.csv"])), "experiment.py" in attached) == (120, False)
    assert "No script is attached" in questions[0].findtext("questiontext/text")
    assert "attaches the rows of plants.csv" in said


@pytest.mark.parametrize("trap", [" ".join(TRAPS[:4]), " ".join(TRAPS[4:])])
def test_a_users_words_stay_words(bank, trap):
    values = noise(2, 60)
    save(Path("t.csv"), {trap: values[0], "b": values[1]}, [f"{trap} {x > 0}" for x in values[0]])
    Path("c.toml").write_text(f"title = '{trap}'", encoding="utf-8")
    body = (
        '{{ names[0] }} {{ choice("x", names[0], classes, 1) }} <span title="]]>{&#35;1}">A</span>'
        "{% call solution() %}{{ names[0] }}{% endcall %}"
    )
    flags = override("en/exercises.md", one_exercise(body))
    (question, _), _ = bank("--data", "t.csv", "--target", "y", "--config", "c.toml", *flags)
    asked, solved = (question.findtext(f"{part}/text") for part in ("questiontext", "generalfeedback"))
    ((_, _, options),) = GAPS.findall(asked)
    assert [html.unescape(html.unescape(option)) for option in options.split("~")] == [
        f"{trap} False",
        f"={trap} True",
    ]
    assert not re.search("(?<!&amp;)#", options)  # which would start an option's feedback
    for text in (GAPS.sub("", asked), solved):
        assert trap in Markup(text).striptags()
        assert [part for part in TRAPS if part in text.replace('title="]]>', "")] == []
        assert "{" not in text
    category = ElementTree.parse("keys/moodle-en.xml").findtext("*/category/text")
    assert category.replace("//", "/").endswith("(English)")
    assert category.replace("//", "").count("/") == 2


def test_the_text_is_cdata_as_moodle_drops_a_space_between_escaped_tags(bank):
    bank()
    content = Path("keys/moodle-en.xml").read_text(encoding="utf-8")
    assert content.count("<text>") == content.count("<text><![CDATA[") == 7


@pytest.mark.parametrize(
    ("value", "tolerance", "places", "written"),
    [(-1234.5, 0.05, 1, "-1234.5:0.05"), (1e-7, 1e-7, 7, "0.0000001:0.0000001"), (-0.00001, 0, 0, "0:0")],
)
def test_a_number_is_written_out_plainly(value, tolerance, places, written):
    assert gap(Answer("1_x", value, tolerance, 2, places), "") == f"{{2:NUMERICAL:={written}}}"


@pytest.mark.parametrize(
    ("value", "places", "written"),
    [
        (-0.796, 3, "=-0.796:0.005~=-79.6:0.5~=-796:5~=-7960:50"),
        (0.0005, 3, "=0.0005:0.005"),
        (12.0, 0, "=12:0.005"),
    ],
)
def test_a_gap_that_asks_for_a_comma_accepts_what_english_menus_make_of_it(value, places, written):
    assert gap(Answer("1_x", value, 0.005, 2, places), "", takes_comma=True) == f"{{2:NUMERICAL:{written}}}"


def test_no_table_of_a_question_has_more_columns_than_a_phone_shows(bank):
    (question, _), _ = bank()
    rows = re.findall("(?s)<tr>.*?</tr>", question.findtext("questiontext/text"))
    assert len(rows) > 13 and max(len(re.findall("<t[hd]", row)) for row in rows) == 3


def test_an_undefined_ratio_is_answered_with_a_word():
    assert cloze("<!--gap:0-->", [Answer("1_x", None, 0.005, 1)], "undefined") == "{1:SHORTANSWER:=undefined}"


def test_a_question_tells_students_nothing_of_its_variant_and_survives_the_editor(bank):
    questions, _ = bank()
    for question in questions:
        text, code = question.findtext("questiontext/text"), question.findtext("name/text")[-8:]
        assert {"data.csv", "experiment.py"} < files(question).keys()
        assert code not in text + question.findtext("generalfeedback/text") + "".join(files(question))
        assert set(re.findall('@@PLUGINFILE@@/(.*?)"', text)) == files(question).keys()
        assert text.count("<a ") == text.count(" download>") == 2
        assert "<svg" not in text and "data:" not in text
        assert Markup(text).striptags().count(", not marked:") == 6


@pytest.mark.slow
def test_a_larger_bank_on_more_workers_starts_with_the_same_bytes_and_a_secret_changes_all(bank):
    few, _ = bank()
    many, _ = bank("--variants", 5, "--jobs", 2)
    assert list(map(ElementTree.tostring, few[:1])) == list(map(ElementTree.tostring, many[:1]))
    hidden, _ = bank("--secret", "tulip-harbour")
    assert not {files(item)["data.csv"] for item in hidden} & {files(item)["data.csv"] for item in many}
    assert b"tulip" not in Path("keys/moodle-en.xml").read_bytes()
