"""What --mark writes: the marks, the gradebook and each student's feedback."""

import re
import subprocess
from html import unescape
from pathlib import Path

import pytest

from tests.report.classroom.classes import one_exercise, override, pages, rows, sheet

pytestmark = pytest.mark.slow

ROSTER = "Student ID,Name,Language\n00712,Ayşe <b>Işık,Türkçe\n00348,Can Er,\n../5,Deniz Ak,\n777,Ece Su,\n"
FORM = """Email,Student ID,1_part,1_which
00712@x.org,00348,"76,9",b
pupil@x.org,00348,<script>,a
one@x.org,777,0.769,a
two@x.org,777,0.1,a
"""
BODY = """{{ answer("part", "PART", 0.769, places=3, marks=2) }}
{{ choice("which", "Which", ["no", "yes"], 1) }}
{% call solution() %}STEP {{ variant or "" }}{% endcall %}"""


@pytest.fixture
def mark(build, run_main):
    """A class in English and Turkish. Marking is given no --lang."""
    for code, prompt, step in (("en", "Part", "Divide"), ("tr", "Pay", "Bölün")):
        override(f"{code}/exercises.md", one_exercise(BODY.replace("PART", prompt).replace("STEP", step)))
    Path("class.csv").write_text(ROSTER, encoding="utf-8")
    build("--roster", "class.csv", "--private", "keys", "--format", "notebook", "--lang", "en,tr")

    def run(form=FORM):
        Path("form.csv").write_text(form, encoding="utf-8")
        done = run_main("--mark", "form.csv", "--private", "keys")
        assert done.returncode == 0, done.stderr
        return done.stderr

    return run


def text_of(start):
    (path,) = Path("keys/feedback").glob(f"{start}-V*.html")
    body = path.read_text(encoding="utf-8").partition("<body>")[2]
    return " ".join(unescape(re.sub("<[^>]*>", " ", body)).split())


def test_the_marks_the_gradebook_and_the_feedback(mark, files_in, monkeypatch, tool):
    monkeypatch.setattr("report.commands.mark.PAGES_A_JOB", 2)
    site, said = files_in(Path("site")), mark()
    assert "student 777: No total" in said and "Setting the feedback" in said and "out of 3" in said
    marks = sheet(Path("keys/marks.csv").read_bytes())
    assert [(row["name"], row["total"]) for row in marks] == [
        ("Ayşe <b>Işık", "3"),
        ("Can Er", "0"),
        ("Deniz Ak", ""),
        ("Ece Su", ""),
    ]
    assert '"<script>" is not a number' in marks[1]["notes"]
    assert Path("keys/gradebook.csv").read_bytes() == b"id,total\r\n00712,3\r\n00348,0\r\n"
    assert files_in(Path("site")) == site
    assert [name for name, content in site.items() if b"Deniz" in content] == []

    own, other = text_of("00712"), text_of("00348")
    assert "Ayşe <b>Işık" in own and f"Bölün {rows()['00712'].code}" in own
    assert "Pay 76,9 (0,769 olarak okundu) 0,769 (0,768 ile 0,770 arası) 2 / 2" in own
    assert "Part <script> (not read as a number) 0.769" in other and "Which a B (yes) 0 / 1" in other
    assert "Divide" in other and "00712" not in other and "00348" not in own
    assert "No answers were received" in text_of("___5") and "on hold" in text_of("777")
    assert not re.search("769|@|Divide", text_of("___5") + text_of("777"))
    printed = pages(Path("keys/feedback/all.pdf").read_bytes())
    assert [page.split()[0] for page in printed[::2]] == list(rows()) and "Bölün" in printed[0]
    assert printed[1::2] == [""] * 3
    command = [tool("verapdf"), "--flavour", "ua1", "--format", "text", "--verbose", "keys/feedback/all.pdf"]
    assert subprocess.run(command, capture_output=True, text=True).stdout.startswith("PASS")


def test_marking_again_sets_aside_only_what_was_edited(no_pdfs, mark, files_in):
    mark()
    mark(FORM.replace("76,9", "1"))
    assert not Path("keys/earlier").exists()
    Path("keys/marks.csv").write_text("corrected")
    mark()
    assert files_in(Path("keys/earlier")) == {"1/marks.csv": b"corrected"}
    assert sheet(Path("keys/marks.csv").read_bytes())[0]["total"] == "3"


def test_a_roster_of_bare_ids_takes_no_name_away(no_pdfs, mark, issue):
    issue(["712", "999"], "--lang", "en,tr")
    mark()
    assert [row["name"] for row in sheet(Path("keys/marks.csv").read_bytes())][:3] == [
        "Ayşe <b>Işık",
        "",
        "Can Er",
    ]


def test_the_notes_are_in_the_homeworks_language_and_an_exercise_not_asked_is_not_solved(issue, run_main):
    issue(["101", "102"], "--lang", "tr", "--exercises", "1,7")
    Path("form.csv").write_text("id,1_carried\n101,bilmem\n")
    assert run_main("--mark", "form.csv", "--private", "keys").returncode == 0
    notes = [row["notes"] for row in sheet(Path("keys/marks.csv").read_bytes(), ";")]
    assert notes == ['1_carried: "bilmem" bir sayı değil.', "Formda bu öğrenciye ait satır yok."]
    assert re.findall(r"Alıştırma (\d)", text_of("101")) == ["1"]
